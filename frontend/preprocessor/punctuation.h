// The spelling of each punctuator, and the lexer's tables that follow from it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "frontend/preprocessor/token.h"

namespace shale::pp {

struct Punctuator {
  TokenKind kind;
  char text[4];
};

inline constexpr Punctuator kPunctuators[] = {
    {TokenKind::kLeftParen, "("},
    {TokenKind::kRightParen, ")"},
    {TokenKind::kLeftBracket, "["},
    {TokenKind::kRightBracket, "]"},
    {TokenKind::kLeftBrace, "{"},
    {TokenKind::kRightBrace, "}"},
    {TokenKind::kComma, ","},
    {TokenKind::kSemicolon, ";"},
    {TokenKind::kQuestion, "?"},
    {TokenKind::kTilde, "~"},
    {TokenKind::kDot, "."},
    {TokenKind::kEllipsis, "..."},
    {TokenKind::kColon, ":"},
    {TokenKind::kColonColon, "::"},
    {TokenKind::kPlusPlus, "++"},
    {TokenKind::kMinusMinus, "--"},
    {TokenKind::kBang, "!"},
    {TokenKind::kPlus, "+"},
    {TokenKind::kMinus, "-"},
    {TokenKind::kStar, "*"},
    {TokenKind::kSlash, "/"},
    {TokenKind::kPercent, "%"},
    {TokenKind::kLessLess, "<<"},
    {TokenKind::kGreaterGreater, ">>"},
    {TokenKind::kAmp, "&"},
    {TokenKind::kPipe, "|"},
    {TokenKind::kCaret, "^"},
    {TokenKind::kLess, "<"},
    {TokenKind::kGreater, ">"},
    {TokenKind::kLessEqual, "<="},
    {TokenKind::kGreaterEqual, ">="},
    {TokenKind::kEqualEqual, "=="},
    {TokenKind::kBangEqual, "!="},
    {TokenKind::kAmpAmp, "&&"},
    {TokenKind::kPipePipe, "||"},
    {TokenKind::kCaretCaret, "^^"},
    {TokenKind::kEqual, "="},
    {TokenKind::kPlusEqual, "+="},
    {TokenKind::kMinusEqual, "-="},
    {TokenKind::kStarEqual, "*="},
    {TokenKind::kSlashEqual, "/="},
    {TokenKind::kPercentEqual, "%="},
    {TokenKind::kLessLessEqual, "<<="},
    {TokenKind::kGreaterGreaterEqual, ">>="},
    {TokenKind::kAmpEqual, "&="},
    {TokenKind::kPipeEqual, "|="},
    {TokenKind::kCaretEqual, "^="},
    {TokenKind::kHash, "#"},
    {TokenKind::kHashHash, "##"},
};

// Each entry is TokenKind::kEnd where there is no such punctuator.
struct PunctuationTables {
  consteval PunctuationTables() {
    for (const Punctuator& whole : kPunctuators) {
      const std::string_view text = whole.text;
      if (text.size() == 1) single[static_cast<uint8_t>(text[0])] = whole.kind;
      for (const Punctuator& prefix : kPunctuators) {
        if (text.substr(0, text.size() - 1) != prefix.text) continue;
        (text.back() == '=' ? with_equal : doubled)[Raw(prefix.kind)] = whole.kind;
      }
    }
  }

  std::array<TokenKind, 256> single{};                  // By character.
  std::array<TokenKind, kTokenKindCount> doubled{};     // From `<` to `<<`.
  std::array<TokenKind, kTokenKindCount> with_equal{};  // From `<<` to `<<=`.
};
inline constexpr PunctuationTables kPunctuation;

}  // namespace shale::pp
