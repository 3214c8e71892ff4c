#include "frontend/preprocessor/stray.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "frontend/preprocessor/token.h"
#include "middle/base/compilation.h"
#include "middle/base/diagnostics.h"

namespace shale::pp {
namespace {

constexpr Error<std::string_view> kStray{"stray-character", "'{0}' has no meaning here"};
constexpr Error<std::string_view> kStrayBytes{"stray-character",
                                              "only a comment or a string may hold the bytes{0}"};
constexpr Error<const char*, const char*> kLookalike{"lookalike-character", "this is {0}; {1}"};
constexpr Error<> kUnterminatedString{"unterminated-string", "this string has no closing quote"};
constexpr Error<> kStrayApostrophe{"character-literal",
                                   "a single quote can only enclose a character, and only in HLSL"};

// What word processors and web pages put in place of ASCII.
struct Lookalike {
  char utf8[4];
  char name[24];
  char advice[24];
};
constexpr Lookalike kLookalikes[] = {
    {"\u00a0", "a non-breaking space", "type a plain space"},
    {"\xa0", "a non-breaking space", "type a plain space"},  // In Latin-1.
    {"\u202f", "a non-breaking space", "type a plain space"},
    {"\u2002", "an en space", "type a plain space"},
    {"\u2003", "an em space", "type a plain space"},
    {"\u2009", "a thin space", "type a plain space"},
    {"\u3000", "an ideographic space", "type a plain space"},
    {"\u200b", "a zero-width space", "delete it"},
    {"\ufeff", "a byte-order mark", "delete it"},
    {"\u2018", "a curly quote", "type a straight '"},
    {"\u2019", "a curly quote", "type a straight '"},
    {"\u201c", "a curly quote", "type a straight \""},
    {"\u201d", "a curly quote", "type a straight \""},
    {"\u2013", "an en dash", "type a hyphen"},
    {"\u2014", "an em dash", "type a hyphen"},
    {"\u2212", "a typeset minus sign", "type a hyphen"},
    {"\u00d7", "a multiplication sign", "type '*'"},
    {"\u037e", "a Greek question mark", "type ';'"},
    {"\uff1b", "a full-width semicolon", "type ';'"},
    {"\uff0c", "a full-width comma", "type ','"},
};

std::string InHexadecimal(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<uint8_t>(c);
    text += {' ', kDigits[byte >> 4], kDigits[byte & 15]};
  }
  return text;
}

}  // namespace

void ReportStray(Compilation& compilation, Token token) {
  Diagnostics& diagnostics = compilation.diagnostics;
  const std::string_view text = Spelling(compilation.names, token);
  if (text.starts_with('"')) return diagnostics.Report(token.loc, kUnterminatedString);
  if (text.starts_with('\'')) return diagnostics.Report(token.loc, kStrayApostrophe);
  if (text.size() <= 2 && text.front() > ' ' && text.front() <= '~' && text.back() == text.front())
    return diagnostics.Report(token.loc, kStray, text);
  for (const Lookalike& lookalike : kLookalikes) {
    if (text == lookalike.utf8)
      return diagnostics.Report(token.loc, kLookalike, lookalike.name, lookalike.advice);
  }
  diagnostics.Report(token.loc, kStrayBytes, InHexadecimal(text));
}

}  // namespace shale::pp
