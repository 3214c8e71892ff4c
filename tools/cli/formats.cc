#include "tools/cli/formats.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace shale::cli {
namespace {

constexpr size_t kBytesInLine = 16;

template <typename Unit>
std::string HexList(std::span<const Unit> units, std::string_view indent) {
  constexpr size_t kDigits = 2 * sizeof(Unit);
  const size_t lines = units.size_bytes() / kBytesInLine + 1;
  std::string text(units.size() * (kDigits + 3) + lines * (indent.size() + 1), '\0');
  char* out = std::ranges::copy(indent, text.data()).out;
  for (size_t i = 0; i < units.size(); ++i) {
    if (i != 0) *out++ = ',';
    if (i != 0 && i * sizeof(Unit) % kBytesInLine == 0) {
      *out++ = '\n';
      out = std::ranges::copy(indent, out).out;
    }
    *out++ = '0';
    *out++ = 'x';
    for (size_t digit = kDigits; digit-- > 0;) {
      *out++ = "0123456789abcdef"[units[i] >> (4 * digit) & 0xf];
    }
  }
  text.resize(out - text.data());
  return text;
}

}  // namespace

std::string_view BytesOf(std::span<const uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

std::string Numbers(std::span<const uint32_t> words) { return HexList(words, ""); }

std::string WordArray(std::string_view name, std::span<const uint32_t> words) {
  return absl::StrCat("#pragma once\nconst uint32_t ", name, "[] = {\n", HexList(words, "  "),
                      "\n};\n");
}

std::string ByteArray(std::string_view name, std::span<const uint32_t> words) {
  return absl::StrCat("const unsigned char ", name, "[] = {\n",
                      HexList(std::span(BytesOf(words)), "  "), "\n};\n");
}

bool IsIdentifier(std::string_view name) {
  return !name.empty() && !absl::ascii_isdigit(name[0]) &&
         std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

std::string QuoteForMake(std::string_view path) {
  std::string quoted;
  size_t backslashes = 0;
  for (const char c : path) {
    // Backslashes are plain text, except that those before a quoted character are doubled.
    if (c == ' ' || c == '\t' || c == '#' || c == ':' || c == '|')
      quoted.append(backslashes + 1, '\\');
    if (c == '$') quoted += '$';
    quoted += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return quoted.append(backslashes, '\\');
}

std::optional<std::string> MakeRule(std::string_view target, std::span<const std::string> paths) {
  std::string rule = absl::StrCat(target, ":");
  // To Make, `target: a=b` and `target: a =b` set a variable. These two names, which it expands to
  // nothing and Ninja passes over, keep the line a rule.
  const auto has_equals = [](const std::string& path) { return absl::StrContains(path, '='); };
  if (std::ranges::any_of(paths.first(std::min<size_t>(paths.size(), 2)), has_equals))
    rule += " $< $^";
  for (const std::string& path : paths) absl::StrAppend(&rule, " ", QuoteForMake(path));
  // Make would run what follows any of these as a command.
  if (rule.find_first_of("\r\n;") != std::string::npos || absl::StrContains(rule, "!=")) {
    return std::nullopt;
  }
  return rule + '\n';
}

}  // namespace shale::cli
