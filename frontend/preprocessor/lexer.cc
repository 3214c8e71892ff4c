#include "frontend/preprocessor/lexer.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "frontend/preprocessor/characters.h"
#include "frontend/preprocessor/punctuation.h"
#include "frontend/preprocessor/rules.h"
#include "frontend/preprocessor/scan.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/arena.h"
#include "middle/base/compilation.h"
#include "middle/base/diagnostics.h"
#include "middle/base/encoding.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"
#include "middle/base/store.h"

namespace shale::pp {
namespace {

constexpr size_t kPadding = 16;

constexpr Error<> kContinuationNotAllowed{
    "line-continuation",
    "a backslash continues a line only from GLSL 4.20 and ESSL 3.00, or with "
    "GL_ARB_shading_language_420pack"};
constexpr Warning<> kCommentNotContinued{
    "comment-continuation", "in this version a backslash does not continue the comment"};
constexpr Error<> kUnterminatedComment{"unterminated-comment", "this comment has no end"};
constexpr Error<size_t> kTokenTooLong{"token-too-long",
                                      "this is longer than the limit of {0} characters"};
constexpr Error<uint32_t> kTooManyNames{
    "limit-names", "the source has more than the limit of {0} different names and numbers"};

const char* SkipContinuations(const char* at) {
  while (const uint32_t size = ContinuationSize(at)) at += size;
  return at;
}

const char* SkipDigits(const char* at) {
  while (IsDigit(*at)) ++at;
  return at;
}

bool StartsComment(const char* at) { return at[0] == '/' && (at[1] == '/' || at[1] == '*'); }

bool MayContinueToken(char c) { return IsWordCharacter(c) || Classify(c) == CharClass::kOperator; }

bool IsComponentLetter(char c) {
  return std::string_view("xyzwrgba").find(c) != std::string_view::npos;
}

// Whether the line ending before `at` has a backslash before it.
bool FollowsContinuation(const char* begin, const char* at) {
  return (at - begin >= 2 && ContinuationSize(at - 2) == 2) ||
         (at - begin >= 3 && ContinuationSize(at - 3) == 3);
}

}  // namespace

std::string_view CopyWithPadding(Arena& arena, std::string_view text) {
  char* copy = arena.Allocate<char>(text.size() + kPadding);
  text.copy(copy, text.size());
  std::memset(copy + text.size(), 0, kPadding);
  return {copy, text.size()};
}

uint32_t PayloadOf(Compilation& compilation, Symbol symbol, SourceLoc loc) {
  constexpr uint32_t kLimit = 1u << Token::kPayloadBits;
  if (Raw(symbol) < kLimit) return Raw(symbol);
  compilation.diagnostics.ReportFatal(loc, kTooManyNames, kLimit);
  return kLimit - 1;
}

Lexer::Lexer(const Rules& rules, std::string_view text, SourceLoc start)
    : next_(text.data() + (text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0)),
      begin_(text.data()),
      end_(text.data() + text.size()),
      line_start_(next_),
      names_(&rules.compilation.names),
      rules_(&rules),
      start_(start) {}

uint32_t Lexer::CheckSizes(TokenKind kind, std::string_view text, uint32_t symbol) const {
  const SourceLoc loc = LocOf(next_ - text.size());
  if (text.size() > kLongestEsToken && rules_->dialect.es && kind != TokenKind::kString)
    rules_->compilation.diagnostics.Report(loc, kTokenTooLong, kLongestEsToken);
  return PayloadOf(rules_->compilation, Symbol{symbol}, loc);
}

Token Lexer::NextNumber(const char* start) {
  const char* const end = EndOfNumber(start);
  return *end == '\\' ? NextInGeneral()
                      : TakeSpelled(TokenKind::kNumber, start, end, start != next_);
}

Token Lexer::NextInGeneral() {
  Gap gap = SkipGap();
  while (MayContinueToken(*next_)) {
    TokenKind kind = TokenKind::kEnd;
    const char* const end = EndOfToken(kind);
    if (*end == '\\' && JoinLines(end)) [[unlikely]] {
      gap.spaced |= SkipGap().spaced;  // The joined characters may start a comment.
      continue;
    }
    if (kind <= TokenKind::kNumber) return TakeSpelled(kind, next_, end, gap.spaced);
    const SourceLoc loc = LocOf(next_);
    next_ = end;
    if (kind == TokenKind::kHash && gap.starts_line) kind = TokenKind::kDirective;
    return {kind, gap.spaced, 0, loc};
  }
  return TakeOther(gap.spaced);
}

// Expects a letter, a digit or an operator.
const char* Lexer::EndOfToken(TokenKind& kind) const {
  const char* at = next_;
  if (Classify(*at) == CharClass::kLetter) {
    kind = TokenKind::kIdentifier;
    while (IsWordCharacter(*at)) ++at;
    return at;
  }
  if (IsDigit(at[0]) || (at[0] == '.' && IsDigit(at[1]))) {
    kind = TokenKind::kNumber;
    return EndOfNumber(at);
  }
  kind = kPunctuation.single[static_cast<uint8_t>(*at++)];
  if (*at == *next_) {
    if (kind == TokenKind::kDot && at[1] == '.') {
      kind = TokenKind::kEllipsis;
      return at + 2;
    }
    if (kPunctuation.doubled[Raw(kind)] != TokenKind::kEnd) {
      kind = kPunctuation.doubled[Raw(kind)];
      ++at;
    }
  }
  if (*at == '=' && kPunctuation.with_equal[Raw(kind)] != TokenKind::kEnd) {
    kind = kPunctuation.with_equal[Raw(kind)];
    ++at;
  }
  return at;
}

// Any letters may follow, so that `2D` can be pasted. A second dot starts a swizzle, and in HLSL so
// may the first, as in `1.xxx`.
const char* Lexer::EndOfNumber(const char* at) const {
  at = SkipDigits(at);
  if (*at == '.') {
    if (!rules_->glsl() && IsComponentLetter(at[1])) return at;
    at = SkipDigits(at + 1);
    if (!rules_->glsl() && std::string_view(at, 4) == "#INF") at += 4;
  }
  if (FoldCase(*at) == 'e' && (at[1] == '+' || at[1] == '-')) at += 2;
  return SkipWord(at);
}

// Returns null if the line ends first.
const char* Lexer::EndOfQuoted(const char* at) const {
  const char quote = *at++;
  while (at < end_ && *at != quote && !IsLineEnd(*at))
    at += *at == '\\' ? (ContinuationSize(at) == 3 ? 3 : 2) : 1;
  return at < end_ && *at == quote ? at + 1 : nullptr;
}

Token Lexer::TakeOther(bool spaced) {
  const char* const start = next_;
  if (Classify(*start) == CharClass::kDelimiter) {
    ++next_;
    return {kPunctuation.single[static_cast<uint8_t>(*start)], spaced, 0, LocOf(start)};
  }
  if (at_end() || IsLineEnd(*start))
    return {in_directive_ ? TokenKind::kNewline : TokenKind::kEnd, spaced, 0, loc()};

  const char* end = start + 1;
  if (*start == '"' || *start == '\'') {
    if (const char* closed = EndOfQuoted(start)) {
      const TokenKind character = rules_->glsl() ? TokenKind::kStray : TokenKind::kNumber;
      return TakeSpelled(*start == '"' ? TokenKind::kString : character, start, closed, spaced);
    }
    end = FindAny(start, "\r\n");
  }
  while (end - start < 4 && (*end & 0xc0) == 0x80) ++end;  // The rest of a UTF-8 sequence.
  return TakeSpelled(TokenKind::kStray, start, end, spaced);
}

// Moves the continuations inside a token to after it, which keeps every later offset. Returns
// whether anything moved.
bool Lexer::JoinLines(const char* at) {
  const char* const after = SkipContinuations(at);
  if (after == at || !MayContinueToken(*after)) return false;
  const ptrdiff_t offset = at - begin_;
  if (!owns_text_) {
    const std::string_view copy =
        CopyWithPadding(rules_->compilation.arena, {begin_, static_cast<size_t>(end_ - begin_)});
    next_ = copy.data() + (next_ - begin_);
    begin_ = line_start_ = copy.data();
    end_ = copy.data() + copy.size();
    owns_text_ = true;
  }
  char* to = const_cast<char*>(begin_) + offset;
  const char* from = SkipContinuations(to);
  for (; MayContinueToken(*from); from = SkipContinuations(from + 1)) *to++ = *from;
  while (to < from) {
    const std::string_view filler = from - to == 3 ? "\\\r\n" : "\\\n";
    to += filler.copy(to, filler.size());
  }
  return true;
}

Lexer::Gap Lexer::SkipGap() {
  Gap gap{.starts_line = next_ == line_start_ && !in_directive_};
  for (const char* at = next_;;) {
    if (IsBlank(*at)) {
      ++at;
    } else if (IsLineEnd(*at) && !in_directive_) {
      ++at;
      gap.starts_line = true;
    } else if (StartsComment(at)) {
      at = EndOfComment(at);
    } else if (const uint32_t size = ContinuationSize(at)) {
      if (!rules_->AllowsContinuation()) rules_->ReportMild(LocOf(at), kContinuationNotAllowed);
      at += size;
      continue;
    } else {
      next_ = at;
      return gap;
    }
    gap.spaced = true;
  }
}

const char* Lexer::FindAny(const char* at, const char* characters) const {
  for (;; ++at) {
    at += std::strcspn(at, characters);
    if (*at != '\0' || at == end_) return at;
  }
}

const char* Lexer::EndOfComment(const char* at) const {
  return at[1] == '/' ? EndOfLineComment(at) : EndOfBlockComment(at);
}

const char* Lexer::EndOfLineComment(const char* at) const {
  while (true) {
    at = FindAny(at, "\r\n");
    if (ContinuationSize(at - 1) == 0) return at;
    if (!rules_->AllowsContinuation()) {
      rules_->compilation.diagnostics.Report(LocOf(at - 1), kCommentNotContinued);
      return at;
    }
    at += ContinuationSize(at - 1) - 1;
  }
}

const char* Lexer::EndOfBlockComment(const char* start) const {
  const char* at = start + 2;
  while (const void* star = std::memchr(at, '*', static_cast<size_t>(end_ - at))) {
    at = SkipContinuations(static_cast<const char*>(star) + 1);
    if (*at == '/') return at + 1;
  }
  rules_->compilation.diagnostics.Report(LocOf(start), kUnterminatedComment);
  return end_;
}

std::string_view Lexer::RestOfLine() {
  SkipGap();
  const char* const start = next_;
  const char* end = start;
  while (!at_end() && !IsLineEnd(*next_)) {
    if (*next_ == '"') {
      const char* const closed = EndOfQuoted(next_);
      next_ = closed != nullptr ? closed : FindAny(next_, "\r\n");
    } else {
      ++next_;
    }
    end = next_;
    SkipGap();
  }
  return {start, static_cast<size_t>(end - start)};
}

void Lexer::EndDirective() {
  if (in_directive_) RestOfLine();
  in_directive_ = false;
}

std::string_view Lexer::HeaderName() {
  SkipGap();
  if (*next_ != '"' && *next_ != '<') return {};
  const char* const close = FindAny(next_ + 1, *next_ == '"' ? "\"\r\n" : ">\r\n");
  if (close == end_ || IsLineEnd(*close)) return {};
  const std::string_view name(next_, static_cast<size_t>(close + 1 - next_));
  next_ = close + 1;
  return name;
}

bool Lexer::SkipToDirective() {
  while (true) {
    const char* const found = FindAny(next_, "#/\"");
    const char* before = found;
    while (before != next_ && IsBlank(before[-1])) --before;
    const bool starts_line = before == next_
                                 ? next_ == line_start_
                                 : IsLineEnd(before[-1]) && !FollowsContinuation(begin_, before);
    next_ = found;
    if (at_end()) return false;
    ++next_;
    if (*found == '#' && starts_line) return true;
    if (StartsComment(found)) {
      next_ = EndOfComment(found);
      if (starts_line) line_start_ = next_;
    } else if (*found == '"') {
      const char* const closed = EndOfQuoted(found);
      next_ = closed != nullptr ? closed : FindAny(found, "\r\n");
    }
  }
}

void Lexer::SkipEmptyLines() {
  SkipGap();
  line_start_ = next_;
}

}  // namespace shale::pp
