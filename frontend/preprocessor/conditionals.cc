#include "frontend/preprocessor/conditionals.h"

#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/define.h"
#include "frontend/preprocessor/directives.h"
#include "frontend/preprocessor/expression.h"
#include "frontend/preprocessor/files.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/diagnostics.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"

namespace shale::pp {
namespace {

constexpr Error<std::string_view> kWithoutIf{"conditional-without-if", "this #{0} has no #if"};
constexpr Error<std::string_view> kAfterElse{"conditional-after-else",
                                             "this #{0} comes after the #else"};
constexpr Error<> kMissingEndif{"missing-endif", "the file ends without an #endif"};
constexpr Note<> kOpenedHere{"conditional-start", "the conditional starts here"};

// A faulty condition holds, so that its group is checked too.
bool ReadCondition(Context& context, std::string_view directive) {
  Token token = context.expander.Next();
  const std::optional<int64_t> value = Evaluate(context, token);
  if (value) ExpectEndOfLine(context, token, directive);
  return value != 0;
}

// Each of these returns whether the group that follows is taken.

bool If(Context& context, Directive directive, SourceLoc loc) {
  Conditional conditional{.loc = loc, .settled = true};
  if (directive == Directive::kIf) {
    conditional.settled = ReadCondition(context, "if");
  } else if (const std::optional<Token> name = ReadMacroName(context)) {
    const bool wanted = directive == Directive::kIfdef;
    conditional.settled = (context.macros.Find(name->symbol()) != nullptr) == wanted;
    if (!wanted && loc == context.file.first_token) conditional.guard = name->symbol();
    ExpectEndOfLine(context, context.lexer.Next(), wanted ? "ifdef" : "ifndef");
  }
  context.conditionals.push_back(conditional);
  return conditional.settled;
}

bool CheckIsOpen(Context& context, std::string_view directive, SourceLoc loc) {
  if (context.conditionals.size() > context.file.outer_conditionals) return true;
  context.diagnostics.Report(loc, kWithoutIf, directive);
  return false;
}

bool Else(Context& context, Directive directive, SourceLoc loc) {
  const std::string_view name = directive == Directive::kElse ? "else" : "elif";
  if (!CheckIsOpen(context, name, loc)) return true;
  Conditional& conditional = context.conditionals.back();
  if (conditional.has_else) context.diagnostics.Report(loc, kAfterElse, name);
  conditional.guard = Symbol::kNone;
  if (directive == Directive::kElse) {
    conditional.has_else = true;
    ExpectEndOfLine(context, context.lexer.Next(), name);
  }
  if (conditional.settled) return false;
  conditional.settled = directive == Directive::kElse || ReadCondition(context, name);
  return conditional.settled;
}

void Endif(Context& context, SourceLoc loc) {
  ExpectEndOfLine(context, context.lexer.Next(), "endif");
  EndDirective(context);
  if (!CheckIsOpen(context, "endif", loc)) return;
  const Symbol guard = context.conditionals.back().guard;
  context.conditionals.pop_back();
  if (guard == Symbol::kNone) return;
  context.lexer.SkipEmptyLines();
  if (context.lexer.at_end()) MarkGuarded(context, guard);
}

// Passes over groups until one of the innermost conditional is taken, or it ends.
void Skip(Context& context) {
  const uint32_t depth = context.conditionals.size();
  while (context.conditionals.size() >= depth && context.lexer.SkipToDirective()) {
    const SourceLoc loc = context.lexer.loc();
    context.lexer.BeginDirective();
    bool taken = false;
    switch (const Directive directive = DirectiveOf(context, context.lexer.Next())) {
      case Directive::kIf:
      case Directive::kIfdef:
      case Directive::kIfndef:
        context.conditionals.push_back({.loc = loc, .settled = true});
        break;
      case Directive::kElif:
      case Directive::kElse:
        taken = Else(context, directive, loc);
        break;
      case Directive::kEndif:
        Endif(context, loc);
        continue;
      default:
        break;
    }
    if (taken) return EndDirective(context);
    context.expander.Abandon();
    context.lexer.LeaveDirective();
  }
}

}  // namespace

void ObeyConditional(Context& context, Directive directive, SourceLoc loc) {
  if (directive == Directive::kEndif) return Endif(context, loc);
  const bool is_else = directive == Directive::kElif || directive == Directive::kElse;
  const bool taken = is_else ? Else(context, directive, loc) : If(context, directive, loc);
  EndDirective(context);
  if (!taken) Skip(context);
}

void CloseConditionals(Context& context) {
  if (context.conditionals.size() == context.file.outer_conditionals) return;
  context.diagnostics.Report(context.lexer.loc(), kMissingEndif);
  context.diagnostics.Report(context.conditionals.back().loc, kOpenedHere);
  context.conditionals.resize(context.file.outer_conditionals);
}

}  // namespace shale::pp
