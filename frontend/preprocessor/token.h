#pragma once

#include <cstdint>
#include <string_view>

#include "middle/base/names.h"
#include "middle/base/source_loc.h"

namespace shale::pp {

enum class Language : uint8_t { kGlsl, kHlsl };

enum class TokenKind : uint8_t {
  kEnd,  // Of all input. It repeats for ever.

  // These have a symbol, which is their spelling.
  kIdentifier,  // Keywords too.
  kNumber,      // For ParseNumber. HLSL's character literals too.
  kString,      // With its quotes, for ParseString.

  kLeftParen,
  kRightParen,
  kLeftBracket,  // An attribute starts with two of these.
  kRightBracket,
  kLeftBrace,
  kRightBrace,
  kComma,
  kSemicolon,
  kQuestion,
  kTilde,
  kDot,
  kEllipsis,
  kColon,
  kColonColon,
  kPlusPlus,
  kMinusMinus,
  kBang,

  kPlus,
  kMinus,
  kStar,
  kSlash,
  kPercent,
  kLessLess,
  kGreaterGreater,
  kAmp,
  kPipe,
  kCaret,
  kLess,
  kGreater,
  kLessEqual,
  kGreaterEqual,
  kEqualEqual,
  kBangEqual,
  kAmpAmp,
  kPipePipe,
  kCaretCaret,

  kEqual,
  kPlusEqual,
  kMinusEqual,
  kStarEqual,
  kSlashEqual,
  kPercentEqual,
  kLessLessEqual,
  kGreaterGreaterEqual,
  kAmpEqual,
  kPipeEqual,
  kCaretEqual,

  // A parser never sees the rest.
  kHash,
  kHashHash,
  kNewline,
  kStray,         // A character of neither language, or a string that lacks its end.
  kUnexpandable,  // A macro's name, met within its own expansion.
  kParameter,     // In a macro's body. The payload is its position.
  kDirective,     // A whole line that preprocessed text keeps.
};
inline constexpr uint32_t kTokenKindCount = static_cast<uint32_t>(TokenKind::kDirective) + 1;

struct Token {
  static constexpr uint32_t kPayloadBits = 23;

  TokenKind kind : 8 = TokenKind::kEnd;
  uint32_t spaced : 1 = false;  // White space comes before it.
  uint32_t payload : kPayloadBits = 0;
  SourceLoc loc = SourceLoc::kNone;

  bool is(TokenKind other) const { return kind == other; }
  Symbol symbol() const { return Symbol{payload}; }  // None for punctuation.
};
static_assert(sizeof(Token) == 8);

// Such as "+=". Empty for a kind that has no fixed spelling.
std::string_view Spelling(TokenKind kind);
std::string_view Spelling(const Names& names, Token token);

}  // namespace shale::pp
