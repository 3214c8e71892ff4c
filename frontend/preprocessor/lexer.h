#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "frontend/preprocessor/characters.h"
#include "frontend/preprocessor/punctuation.h"
#include "frontend/preprocessor/rules.h"
#include "frontend/preprocessor/scan.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/arena.h"
#include "middle/base/compilation.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"

namespace shale::pp {

// Returns a copy of `text` that NULs follow, so that the lexer need not watch for its end.
std::string_view CopyWithPadding(Arena& arena, std::string_view text);

// Returns `symbol` as a token's payload. One that does not fit is a fatal error.
uint32_t PayloadOf(Compilation& compilation, Symbol symbol, SourceLoc loc);

// Splits one text into tokens. A `#` that starts a line is a kDirective. A copy reads on by itself.
class Lexer {
 public:
  // `text` comes from CopyWithPadding, and `start` is its location.
  Lexer(const Rules& rules, std::string_view text, SourceLoc start);

  // Inline, as the commonest tokens take only a few instructions each.
  [[gnu::always_inline]] Token Next() {
    const char* const previous_end = next_;
    const char* start = previous_end;
    if (*start == ' ') ++start;
    CharClass first = Classify(*start);
    if (first >= CharClass::kBlank) {
      for (;; ++start) {
        if (!in_directive_) start = SkipRepeats(start, '\n');
        start = SkipRepeats(start, ' ');
        first = Classify(*start);
        if (first != CharClass::kBlank && (first != CharClass::kLineEnd || in_directive_)) break;
      }
    }
    if (first == CharClass::kLetter) {
      const char* const end = SkipWord(start + 1);
      if (*end != '\\') [[likely]]
        return TakeSpelled(TokenKind::kIdentifier, start, end, start != previous_end);
    } else if (first == CharClass::kDelimiter || IsLoneOperator(first, start)) {
      next_ = start + 1;
      return {kPunctuation.single[static_cast<uint8_t>(*start)], start != previous_end, 0,
              LocOf(start)};
    }
    return first == CharClass::kDigit ? NextNumber(start) : NextInGeneral();
  }

  // From this call until EndDirective, the end of the line is a kNewline that repeats.
  void BeginDirective() { in_directive_ = true; }
  // Passes over what is left of the line.
  void EndDirective();
  // Leaves what is left of the line to SkipToDirective.
  void LeaveDirective() { in_directive_ = false; }
  // Passes over the rest of the line, and returns it as it is written, without blanks around it.
  std::string_view RestOfLine();
  // Returns the "name" or <name> that comes next, with its delimiters, or nothing if none does.
  std::string_view HeaderName();

  // Passes over all before the next line that starts with `#`, without making tokens, and then that
  // character. Returns false at the end of the text.
  bool SkipToDirective();
  // Passes over white space and comments. Expects to be at the start or the end of a line.
  void SkipEmptyLines();

  bool at_end() const { return next_ == end_; }
  SourceLoc loc() const { return LocOf(next_); }

 private:
  static constexpr size_t kLongestEsToken = 1024;  // ESSL 3.20, 3.9.

  struct Gap {
    bool spaced = false;
    bool starts_line = false;
  };

  // Whether the character at `at`, of class `first`, is surely an operator by itself.
  static bool IsLoneOperator(CharClass first, const char* at) {
    const CharClass second = Classify(at[1]);
    return first == CharClass::kOperator && *at != '#' &&
           (second == CharClass::kLetter || second == CharClass::kBlank);
  }

  SourceLoc LocOf(const char* at) const { return start_ + static_cast<uint32_t>(at - begin_); }

  [[gnu::always_inline]] Token TakeSpelled(TokenKind kind, const char* start, const char* end,
                                           bool spaced) {
    next_ = end;
    const std::string_view text(start, static_cast<size_t>(end - start));
    uint32_t symbol = Raw(names_->Intern(text));
    if (text.size() > kLongestEsToken || symbol >> Token::kPayloadBits != 0) [[unlikely]]
      symbol = CheckSizes(kind, text, symbol);
    return {kind, spaced, symbol, LocOf(start)};
  }
  uint32_t CheckSizes(TokenKind kind, std::string_view text, uint32_t symbol) const;

  Token NextNumber(const char* start);
  Token NextInGeneral();
  Token TakeOther(bool spaced);
  const char* EndOfToken(TokenKind& kind) const;
  const char* EndOfNumber(const char* at) const;
  const char* EndOfQuoted(const char* at) const;
  bool JoinLines(const char* at);

  Gap SkipGap();
  const char* EndOfComment(const char* at) const;
  const char* EndOfLineComment(const char* at) const;
  const char* EndOfBlockComment(const char* at) const;
  const char* FindAny(const char* at, const char* characters) const;

  const char* next_;
  const char* begin_;
  const char* end_;
  const char* line_start_;  // A place that is known to have no token before it on its line.
  Names* names_;
  const Rules* rules_;
  SourceLoc start_;
  bool in_directive_ = false;
  bool owns_text_ = false;
};

}  // namespace shale::pp
