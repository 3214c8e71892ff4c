#include "frontend/preprocessor/macro_operators.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "frontend/preprocessor/lexer.h"
#include "frontend/preprocessor/macros.h"
#include "frontend/preprocessor/rules.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/compilation.h"
#include "middle/base/diagnostics.h"
#include "middle/base/list.h"
#include "middle/base/source_loc.h"

namespace shale::pp {
namespace {

constexpr Error<std::string_view, std::string_view> kBadPaste{
    "bad-paste", "pasting '{0}' and '{1}' does not give one token"};
constexpr Error<char const*> kOperatorNotAllowed{"macro-operator-version",
                                                 "the '{0}' operator needs GLSL 1.30 or ESSL 3.00"};

}  // namespace

void CheckOperatorVersion(const Rules& rules, const char* spelling, SourceLoc loc) {
  if (!rules.Since(130, 300)) rules.ReportMild(loc, kOperatorNotAllowed, spelling);
}

size_t Paste(const Rules& rules, List<Token>& tokens, size_t right) {
  Compilation& compilation = rules.compilation;
  Token& left = tokens[right - 1];
  CheckOperatorVersion(rules, "##", left.loc);
  const std::string_view first = Spelling(compilation.names, left);
  const std::string_view second = Spelling(compilation.names, tokens[right]);
  const std::string_view text =
      CopyWithPadding(compilation.arena, std::string(first).append(second));

  Lexer lexer(rules, text, left.loc);
  lexer.BeginDirective();
  const Token joined = text.starts_with("/*") ? Token() : lexer.Next();
  if (lexer.at_end() && !joined.is(TokenKind::kNewline)) {
    left = {joined.kind, left.spaced, joined.payload, left.loc};
    std::copy(tokens.begin() + right + 1, tokens.end(), tokens.begin() + right);
    tokens.pop_back();
  } else if (rules.glsl()) {
    // HLSL code that was written for FXC pastes freely, as in `a ## .b`.
    compilation.diagnostics.Report(left.loc, kBadPaste, first, second);
  }
  return text.size();
}

Token Stringize(const Rules& rules, std::span<const Token> tokens, SourceLoc loc) {
  std::string text = "\"";
  for (const Token& token : tokens) {
    if (text.size() > rules.compilation.limits.macro_tokens) break;  // The caller reports it.
    if (token.spaced && &token != tokens.data()) text += ' ';
    const std::string_view spelling = Spelling(rules.compilation.names, token);
    if (token.is(TokenKind::kString) && rules.glsl()) {
      text += spelling.substr(1, spelling.size() - 2);
      continue;
    }
    for (const char c : spelling) {
      if (c == '"' || c == '\\') text += '\\';
      text += c;
    }
  }
  text += '"';
  return MakeToken(rules.compilation, TokenKind::kString, text, loc);
}

}  // namespace shale::pp
