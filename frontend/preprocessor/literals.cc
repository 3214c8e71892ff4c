#include "frontend/preprocessor/literals.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "frontend/preprocessor/characters.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/compilation.h"
#include "middle/base/diagnostics.h"
#include "middle/base/names.h"
#include "middle/base/scalar.h"
#include "middle/base/source_loc.h"

namespace shale::pp {
namespace {

constexpr Error<std::string_view> kMalformedNumber{"malformed-number",
                                                   "'{0}' is not a valid number"};
constexpr Error<char> kBadOctalDigit{
    "octal-digit", "a leading 0 makes this number octal, which has no digit '{0}'"};
constexpr Error<uint32_t> kIntegerTooLarge{"integer-too-large",
                                           "this number does not fit in {0} bits"};
constexpr Error<> kBadCharacter{"character-literal", "a character literal holds one character"};

struct Suffix {
  char text[4];  // In lower case.
  Language language;
  ScalarKind kind;
};
constexpr Suffix kSuffixes[] = {
    {"f", Language::kGlsl, ScalarKind::kFloat},    {"u", Language::kGlsl, ScalarKind::kUint},
    {"f", Language::kHlsl, ScalarKind::kFloat},    {"u", Language::kHlsl, ScalarKind::kUint},
    {"lf", Language::kGlsl, ScalarKind::kDouble},  {"hf", Language::kGlsl, ScalarKind::kFloat16},
    {"s", Language::kGlsl, ScalarKind::kInt16},    {"us", Language::kGlsl, ScalarKind::kUint16},
    {"l", Language::kGlsl, ScalarKind::kInt64},    {"ul", Language::kGlsl, ScalarKind::kUint64},
    {"h", Language::kHlsl, ScalarKind::kFloat16},  {"l", Language::kHlsl, ScalarKind::kDouble},
    {"lf", Language::kHlsl, ScalarKind::kDouble},  {"l", Language::kHlsl, ScalarKind::kInt64},
    {"ll", Language::kHlsl, ScalarKind::kInt64},   {"ul", Language::kHlsl, ScalarKind::kUint64},
    {"lu", Language::kHlsl, ScalarKind::kUint64},  {"ull", Language::kHlsl, ScalarKind::kUint64},
    {"llu", Language::kHlsl, ScalarKind::kUint64},
};

// All that a float holds exactly.
constexpr float kPowersOfTen[] = {1e0F, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F,
                                  1e6F, 1e7F, 1e8F, 1e9F, 1e10F};
constexpr uint64_t kExactInFloat = 1 << 24;

ScalarKind PlainKind(Language language, bool is_float) {
  if (language == Language::kGlsl) return is_float ? ScalarKind::kFloat : ScalarKind::kInt;
  return is_float ? ScalarKind::kLiteralFloat : ScalarKind::kLiteralInt;
}

std::optional<ScalarKind> KindOf(std::string_view suffix, Language language, bool is_float) {
  if (suffix.empty()) return PlainKind(language, is_float);
  for (const Suffix& row : kSuffixes) {
    if (row.language == language && IsFloat(row.kind) == is_float &&
        std::ranges::equal(suffix, std::string_view(row.text), {}, FoldCase)) {
      return row.kind;
    }
  }
  return std::nullopt;
}

// 16 for what is a digit in no base. A table, as branches on hexadecimal digits cannot be
// predicted.
constexpr std::array<uint8_t, 256> kDigitValues = [] {
  std::array<uint8_t, 256> values{};
  values.fill(16);
  for (uint8_t i = 0; i < 10; ++i) values['0' + i] = i;
  for (uint8_t i = 0; i < 6; ++i) values['a' + i] = values['A' + i] = 10 + i;
  return values;
}();

uint32_t DigitValue(char c) { return kDigitValues[static_cast<uint8_t>(c)]; }

// The start of a literal in base ten: digits, a fraction and an exponent.
struct Decimal {
  explicit Decimal(std::string_view text) {
    TakeDigits(text);
    if (size < text.size() && text[size] == '.') {
      is_float = true;
      ++size;
      fraction_digits = TakeDigits(text);
    }
    if (size + 1 >= text.size() || FoldCase(text[size]) != 'e') return;
    const size_t first = size + (IsDigit(text[size + 1]) ? 1 : 2);
    const size_t end = std::min(text.find_first_not_of("0123456789", first), text.size());
    if (end <= first || IsWordCharacter(text[first - 1]) != (first == size + 1)) return;
    has_negative_exponent = text[first - 1] == '-';
    is_float = true;
    is_short = false;
    size = end;
  }

  size_t TakeDigits(std::string_view text) {
    const size_t start = size;
    for (; size < text.size() && IsDigit(text[size]); ++size) {
      digits = digits * 10 + DigitValue(text[size]);
      is_short &= digits <= kExactInFloat;
    }
    return size - start;
  }

  size_t size = 0;
  uint64_t digits = 0;
  size_t fraction_digits = 0;
  bool is_float = false;
  bool is_short = true;  // `digits` is exact as a float, and there is no exponent.
  bool has_negative_exponent = false;
};

template <typename Real>
double ReadReal(std::string_view text, const Decimal& decimal) {
  // Both operands are exact, so the one rounding is the correct one.
  if (decimal.is_short && decimal.fraction_digits < std::size(kPowersOfTen))
    return static_cast<Real>(decimal.digits) /
           static_cast<Real>(kPowersOfTen[decimal.fraction_digits]);
  Real value = 0;
  if (std::from_chars(text.data(), text.data() + decimal.size, value).ec == std::errc())
    return value;
  const bool is_tiny =
      decimal.has_negative_exponent || (text.find_first_of("eE") == std::string_view::npos &&
                                        text.find_first_of("123456789") > text.find('.'));
  return is_tiny ? 0 : std::numeric_limits<double>::infinity();
}

class NumberParser {
 public:
  NumberParser(Compilation& compilation, Language language, Token token)
      : diagnostics_(compilation.diagnostics),
        language_(language),
        text_(compilation.names.Text(token.symbol())),
        loc_(token.loc) {}

  Number Parse() {
    if (text_.size() > 1 && text_[0] == '0') {
      if (FoldCase(text_[1]) == 'x') return Integer(16, 2);
      if (FoldCase(text_[1]) == 'b' && language_ == Language::kHlsl) return Integer(2, 2);
    }
    const Decimal decimal(text_);
    const std::string_view suffix(text_.begin() + decimal.size, text_.end());
    if (suffix.empty() && decimal.is_short && !decimal.is_float &&
        (text_[0] != '0' || decimal.size == 1)) {
      return {.kind = PlainKind(language_, /*is_float=*/false), .integer = decimal.digits};
    }
    // HLSL's compilers let a suffix alone make a float, as in `1f`.
    const bool is_float_by_suffix = language_ == Language::kHlsl && suffix.size() == 1 &&
                                    (FoldCase(suffix[0]) == 'f' || FoldCase(suffix[0]) == 'h');
    if (decimal.is_float || is_float_by_suffix) return Real(decimal, suffix);
    return Integer(text_[0] == '0' && decimal.size > 1 ? 8 : 10, 0);
  }

 private:
  Number Real(const Decimal& decimal, std::string_view suffix) {
    const bool is_infinite = suffix.starts_with("#INF");
    if (is_infinite) suffix.remove_prefix(4);
    const auto [kind, has_suffix] = ReadSuffix(suffix, /*is_float=*/true);
    const double real = is_infinite                  ? std::numeric_limits<double>::infinity()
                        : kind == ScalarKind::kFloat ? ReadReal<float>(text_, decimal)
                                                     : ReadReal<double>(text_, decimal);
    return {.kind = kind, .has_suffix = has_suffix, .real = real};
  }

  Number Integer(uint32_t base, size_t start) {
    uint64_t value = 0;
    bool overflows = false;
    size_t end = start;
    for (; end < text_.size() && DigitValue(text_[end]) < base; ++end) {
      overflows |= __builtin_mul_overflow(value, base, &value);
      overflows |= __builtin_add_overflow(value, DigitValue(text_[end]), &value);
    }
    if (base == 8 && end < text_.size() && IsDigit(text_[end])) {
      diagnostics_.Report(loc_, kBadOctalDigit, text_[end]);
      const bool is_unsigned = FoldCase(text_.back()) == 'u';
      return {.kind = is_unsigned ? ScalarKind::kUint : ScalarKind::kInt, .integer = 1};
    }
    auto [kind, has_suffix] =
        ReadSuffix(end == start ? text_ : text_.substr(end), /*is_float=*/false);
    if (language_ == Language::kHlsl && kind == ScalarKind::kUint && value >> 32 != 0)
      kind = ScalarKind::kUint64;

    // GLSL 4.60, 4.1.3: the bits must fit, even if they then make the number negative.
    const uint32_t unused = 64 - BitsOf(kind);
    if (overflows || value << unused >> unused != value)
      diagnostics_.Report(loc_, kIntegerTooLarge, BitsOf(kind));
    value = IsSigned(kind) ? static_cast<uint64_t>(static_cast<int64_t>(value << unused) >> unused)
                           : value << unused >> unused;
    return {.kind = kind, .has_suffix = has_suffix, .is_decimal = base == 10, .integer = value};
  }

  // The number's kind, and whether a suffix chose it.
  std::pair<ScalarKind, bool> ReadSuffix(std::string_view suffix, bool is_float) {
    if (const std::optional<ScalarKind> kind = KindOf(suffix, language_, is_float))
      return {*kind, !suffix.empty()};
    diagnostics_.Report(loc_, kMalformedNumber, text_);
    return {is_float ? ScalarKind::kFloat : ScalarKind::kInt, false};
  }

  Diagnostics& diagnostics_;
  Language language_;
  std::string_view text_;
  SourceLoc loc_;
};

// Takes up to `most` digits from the front of `text`, as one character.
char TakeCharacterCode(std::string_view& text, uint32_t base, size_t most) {
  uint32_t code = 0;
  for (; most > 0 && !text.empty() && DigitValue(text.front()) < base; --most) {
    code = code * base + DigitValue(text.front());
    text.remove_prefix(1);
  }
  return static_cast<char>(code);
}

// Takes what follows a backslash from the front of `text`. An unknown escape stands for itself.
char TakeEscape(std::string_view& text) {
  constexpr std::string_view kLetters = "abfnrtv";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v";
  const char first = text.front();
  if (DigitValue(first) < 8) return TakeCharacterCode(text, 8, 3);
  text.remove_prefix(1);
  if (first == 'x') return TakeCharacterCode(text, 16, text.size());
  const size_t index = kLetters.find(first);
  return index == std::string_view::npos ? first : kMeanings[index];
}

std::string Unquote(std::string_view text) {
  text = text.substr(1, text.size() - 2);
  std::string result;
  while (!text.empty()) {
    const char c = text.front();
    text.remove_prefix(1);
    if (c != '\\' || text.empty()) {
      result += c;
    } else if (IsLineEnd(text.front())) {
      text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    } else {
      result += TakeEscape(text);
    }
  }
  return result;
}

}  // namespace

Number ParseNumber(Compilation& compilation, Language language, Token token) {
  const std::string_view text = compilation.names.Text(token.symbol());
  if (!text.starts_with('\'')) return NumberParser(compilation, language, token).Parse();
  const std::string characters = Unquote(text);
  if (characters.size() != 1) compilation.diagnostics.Report(token.loc, kBadCharacter);
  return {.integer = static_cast<uint8_t>(characters[0])};
}

Symbol ParseString(Compilation& compilation, Token token) {
  return compilation.names.InternCopy(Unquote(compilation.names.Text(token.symbol())));
}

}  // namespace shale::pp
