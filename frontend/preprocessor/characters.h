// Classes of source characters. Unlike <cctype>'s, they are inlined and know no locale.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace shale::pp {

enum class CharClass : uint8_t {
  kLetter,  // Or an underscore.
  kDigit,
  kDelimiter,  // A token by itself, whatever is around it.
  kOperator,
  kBlank,
  kLineEnd,
  kOther,  // It needs a closer look.
};

inline constexpr std::array<CharClass, 256> kCharClasses = [] {
  std::array<CharClass, 256> classes{};
  classes.fill(CharClass::kOther);
  const auto set = [&](std::string_view characters, CharClass to) {
    for (char c : characters) classes[static_cast<uint8_t>(c)] = to;
  };
  set("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", CharClass::kLetter);
  set("0123456789", CharClass::kDigit);
  set("()[]{},;?~", CharClass::kDelimiter);
  set("+-*/%<>&|^!=:.#", CharClass::kOperator);
  set(" \t\v\f", CharClass::kBlank);
  set("\n\r", CharClass::kLineEnd);
  return classes;
}();

constexpr CharClass Classify(char c) { return kCharClasses[static_cast<uint8_t>(c)]; }
constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsWordCharacter(char c) { return Classify(c) <= CharClass::kDigit; }
constexpr bool IsBlank(char c) { return Classify(c) == CharClass::kBlank; }
constexpr bool IsLineEnd(char c) { return Classify(c) == CharClass::kLineEnd; }
// For comparing with a lower-case letter.
constexpr char FoldCase(char c) { return static_cast<char>(c | 0x20); }

// The size of the backslash and line ending at `text`, or 0 if they are not there.
constexpr uint32_t ContinuationSize(const char* text) {
  if (text[0] != '\\' || !IsLineEnd(text[1])) return 0;
  return text[1] == '\r' && text[2] == '\n' ? 3 : 2;
}

}  // namespace shale::pp
