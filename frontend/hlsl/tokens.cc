#include "frontend/hlsl/tokens.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace shale::hlsl {
namespace {

constexpr Error<std::string_view, std::string_view> kExpected{"syntax",
                                                              "expected {0}, but found '{1}'"};
constexpr Error<std::string_view> kExpectedAtEnd{"syntax", "expected {0} at the end of the input"};

bool Opens(TokenKind kind) {
  return kind == TokenKind::kLeftParen || kind == TokenKind::kLeftBracket ||
         kind == TokenKind::kLeftBrace;
}

TokenKind PartnerOf(TokenKind open) {
  if (open == TokenKind::kLeftParen) return TokenKind::kRightParen;
  return open == TokenKind::kLeftBracket ? TokenKind::kRightBracket : TokenKind::kRightBrace;
}

}  // namespace

Tokens::Tokens(Compilation& compilation, pp::Preprocessor& source, const Options& options)
    : buffer_(compilation.arena, 256),
      keywords_(compilation.arena, 256),
      source_(source),
      compilation_(compilation),
      options_(options) {}

// Stops at the end of a statement, so that a pragma takes effect, and a fault in a directive is
// reported, where it stands.
void Tokens::Fill() {
  constexpr uint32_t kMostAtOnce = 64;
  for (uint32_t i = 0; i < kMostAtOnce; ++i) {
    const Token token = source_.Next();
    buffer_.push_back(token);
    if (token.is(TokenKind::kSemicolon) || token.is(TokenKind::kLeftBrace) ||
        token.is(TokenKind::kRightBrace) || token.is(TokenKind::kEnd)) {
      return;
    }
  }
}

Keyword Tokens::Classify(Symbol name) {
  const Keyword keyword = FindKeyword(compilation_.names, name, options_);
  keywords_[name] = static_cast<uint8_t>(Raw(keyword) + 1);
  return keyword;
}

bool Tokens::AtWord(std::string_view word) const {
  return At(TokenKind::kIdentifier) && compilation_.names.Text(current_.symbol()) == word;
}

bool Tokens::AcceptClosingAngle() {
  switch (kind()) {
    case TokenKind::kGreaterGreater:
      current_.kind = TokenKind::kGreater;
      break;
    case TokenKind::kGreaterEqual:
      current_.kind = TokenKind::kEqual;
      break;
    default:
      return Accept(TokenKind::kGreater);
  }
  current_.loc = current_.loc + 1;
  return true;
}

Symbol Tokens::ExpectName() {
  if (AtName()) return Take().symbol();
  Expected("a name");
  return Symbol::kNone;
}

bool Tokens::Missing(TokenKind kind) {
  // What is missing from the end of a line belongs to that line.
  const bool closes = kind == TokenKind::kSemicolon && index_ > 0 && !recovering_;
  if (closes && !At(TokenKind::kEnd)) {
    constexpr Error<std::string_view> kMissingSemicolon{"syntax", "expected ';' after '{0}'"};
    const Token last = buffer_[index_ - 1];
    compilation_.diagnostics.Report(last.loc, kMissingSemicolon,
                                    pp::Spelling(compilation_.names, last));
    had_syntax_error_ = true;
    // If a new line follows, the semicolon is all that is wrong.
    const Sources& sources = compilation_.sources;
    recovering_ = sources.Resolve(last.loc).line == sources.Resolve(loc()).line;
    return false;
  }
  Expected(compilation_.arena.Join({"'", pp::Spelling(kind), "'"}));
  return false;
}

void Tokens::Expected(std::string_view what) {
  if (recovering_) return;
  recovering_ = true;
  if (At(TokenKind::kEnd)) {
    compilation_.diagnostics.Report(buffer_[index_ > 0 ? index_ - 1 : 0].loc, kExpectedAtEnd, what);
  } else {
    compilation_.diagnostics.Report(loc(), kExpected, what,
                                    pp::Spelling(compilation_.names, current_));
  }
}

void Tokens::Recover(Position start) {
  if (!recovering_) return;
  had_syntax_error_ = true;
  const bool at_boundary = index_ > start.index && buffer_[index_ - 1].is(TokenKind::kSemicolon);
  while (!at_boundary && !AtEnd() && !At(TokenKind::kRightBrace)) {
    if (At(TokenKind::kLeftBrace)) {
      SkipBracketed();
      Accept(TokenKind::kSemicolon);
      break;
    }
    if (Take().is(TokenKind::kSemicolon)) break;
  }
  recovering_ = AtEnd();
}

void Tokens::SkipBracketed() {
  const TokenKind open = kind();
  if (!Opens(open)) return;
  const TokenKind close = PartnerOf(open);
  uint32_t depth = 0;
  do {
    if (At(TokenKind::kEnd)) {
      Missing(close);
      return;
    }
    const TokenKind taken = Take().kind;
    depth += static_cast<uint32_t>(taken == open) - static_cast<uint32_t>(taken == close);
  } while (depth != 0);
}

void Tokens::Release() {
  // One taken token stays, for messages.
  if (index_ <= kept_ + 1) return;
  const Token* end =
      std::copy(buffer_.begin() + index_ - 1, buffer_.end(), buffer_.begin() + kept_);
  buffer_.resize(static_cast<size_t>(end - buffer_.begin()));
  index_ = kept_ + 1;
}

}  // namespace shale::hlsl
