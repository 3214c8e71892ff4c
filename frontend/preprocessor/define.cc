#include "frontend/preprocessor/define.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/directives.h"
#include "frontend/preprocessor/macro_operators.h"
#include "frontend/preprocessor/macros.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/diagnostics.h"
#include "middle/base/list.h"
#include "middle/base/names.h"

namespace shale::pp {
namespace {

constexpr Error<> kExpectedMacroName{"expected-macro-name", "expected the name of a macro"};
constexpr Error<> kBadParameters{"macro-parameters",
                                 "a macro's parameters are names between commas, closed by ')'"};
constexpr Error<Symbol> kDuplicateParameter{"duplicate-macro-parameter",
                                            "the macro already has a parameter '{0}'"};
constexpr Error<> kPasteAtEdge{"paste-position", "'##' needs a token on each side"};
constexpr Error<> kStringizeWithoutParameter{"stringize-operand",
                                             "'#' must come before a parameter of the macro"};
constexpr Error<Symbol> kRedefined{"macro-redefined", "macro '{0}' is already defined otherwise"};
constexpr Note<> kEarlierDefinition{"macro-defined-here", "the earlier definition is here"};
constexpr Error<Symbol> kReservedName{"reserved-macro-name",
                                      "'{0}' is reserved, and cannot be defined or undefined"};
constexpr Warning<Symbol> kDoubleUnderscore{
    "reserved-macro-name", "names with two underscores in a row, as in '{0}', are reserved"};

// GLSL 4.60, 3.3 and ESSL 3.20, 3.4. Returns whether the name may be given a meaning.
bool CheckNotReserved(Context& context, Token name) {
  const Rules& rules = context.rules;
  const std::string_view text = context.compilation.names.Text(name.symbol());
  bool refused = text == "defined";
  if (rules.glsl() && !context.file.is_command_line) {
    refused |= text.starts_with("GL_") && !rules.has_spirv_intrinsics;
    if (!refused && text.find("__") != std::string_view::npos) {
      const Macro* macro = context.macros.Find(name.symbol());
      refused = rules.dialect.es && macro != nullptr && macro->is_predefined();
      if (!refused) context.diagnostics.Report(name.loc, kDoubleUnderscore, name.symbol());
    }
  }
  if (refused) context.diagnostics.Report(name.loc, kReservedName, name.symbol());
  return !refused;
}

// Reads up to and including the `)`, and numbers the parameters. Returns whether all was well.
bool ReadParameters(Context& context, Macro& macro) {
  List<Symbol> parameters(context.compilation.arena);
  Token token = context.lexer.Next();
  if (token.is(TokenKind::kRightParen)) return true;
  while (token.is(TokenKind::kIdentifier) || token.is(TokenKind::kEllipsis)) {
    macro.variadic = token.is(TokenKind::kEllipsis);
    const Symbol name =
        macro.variadic ? context.compilation.names.Intern("__VA_ARGS__") : token.symbol();
    if (context.parameter_numbers.Get(name) != 0) {
      context.diagnostics.Report(token.loc, kDuplicateParameter, name);
      return false;
    }
    parameters.push_back(name);
    macro.parameters = parameters.span();
    context.parameter_numbers[name] = parameters.size();

    token = context.lexer.Next();
    if (token.is(TokenKind::kRightParen)) return true;
    if (!token.is(TokenKind::kComma) || macro.variadic) break;
    token = context.lexer.Next();
  }
  context.diagnostics.Report(token.loc, kBadParameters);
  return false;
}

void ReadBody(Context& context, Token token, Macro& macro) {
  context.line.clear();
  for (token.spaced = false; !token.is(TokenKind::kNewline); token = context.lexer.Next()) {
    if (token.is(TokenKind::kIdentifier)) {
      if (const uint32_t number = context.parameter_numbers.Get(token.symbol()))
        token = {TokenKind::kParameter, token.spaced, number - 1, token.loc};
    }
    macro.has_operators |= token.is(TokenKind::kHash) || token.is(TokenKind::kHashHash);
    context.line.push_back(token);
  }
  macro.body = context.compilation.arena.Copy(context.line.span());
}

bool CheckOperators(Context& context, const Macro& macro) {
  const std::span<const Token> body = macro.body;
  for (size_t i = 0; i < body.size(); ++i) {
    const bool is_last = i + 1 == body.size();
    if (body[i].is(TokenKind::kHashHash) && (i == 0 || is_last)) {
      context.diagnostics.Report(body[i].loc, kPasteAtEdge);
      return false;
    }
    if (!body[i].is(TokenKind::kHash) || macro.kind != MacroKind::kFunction) continue;
    if (is_last || !body[i + 1].is(TokenKind::kParameter)) {
      context.diagnostics.Report(body[i].loc, kStringizeWithoutParameter);
      return false;
    }
    CheckOperatorVersion(context.rules, "#", body[i].loc);
  }
  return true;
}

bool SameDefinition(const Macro& a, const Macro& b) {
  return a.kind == b.kind && std::ranges::equal(a.parameters, b.parameters) &&
         std::ranges::equal(a.body, b.body, [](Token x, Token y) {
           return x.kind == y.kind && x.payload == y.payload && x.spaced == y.spaced;
         });
}

void CheckRedefinition(Context& context, Token name, const Macro& macro) {
  const Macro* earlier = context.macros.Find(name.symbol());
  if (earlier == nullptr || earlier->is_predefined() || SameDefinition(*earlier, macro)) return;
  context.rules.ReportMild(name.loc, kRedefined, name.symbol());
  context.diagnostics.Report(earlier->loc, kEarlierDefinition);
}

}  // namespace

std::optional<Token> ReadMacroName(Context& context) {
  const Token name = context.lexer.Next();
  if (name.is(TokenKind::kIdentifier)) return name;
  context.diagnostics.Report(name.loc, kExpectedMacroName);
  return std::nullopt;
}

void Define(Context& context) {
  const std::optional<Token> name = ReadMacroName(context);
  if (!name || !CheckNotReserved(context, *name)) return;

  Macro macro{.kind = MacroKind::kObject, .loc = name->loc};
  Token token = context.lexer.Next();
  bool valid = true;
  if (token.is(TokenKind::kLeftParen) && !token.spaced) {
    macro.kind = MacroKind::kFunction;
    valid = ReadParameters(context, macro);
    token = context.lexer.Next();
  }
  ReadBody(context, token, macro);
  for (const Symbol parameter : macro.parameters) context.parameter_numbers[parameter] = 0;
  if (!valid) return;
  if (macro.has_operators && !CheckOperators(context, macro)) macro.body = {};

  CheckRedefinition(context, *name, macro);
  context.macros.Define(name->symbol(), macro);
}

void Undefine(Context& context) {
  const std::optional<Token> name = ReadMacroName(context);
  if (!name || !CheckNotReserved(context, *name)) return;
  context.macros.Undefine(name->symbol());
  ExpectEndOfLine(context, context.lexer.Next(), "undef");
}

}  // namespace shale::pp
