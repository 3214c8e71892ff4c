// Steps over a template's tokens, whose meaning is not known until it has arguments.
#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

// While it lives, a pattern's parameters hide other names, and those that are templates are known
// to take arguments.
class UnboundParameters {
 public:
  UnboundParameters(Parser& p, const Pattern& pattern);

 private:
  sema::Scopes::Nested scope_;
};

// Skips one token, a whole name with its template arguments, or a bracket with all that it holds.
void SkipItem(Parser& p);
// Reads a qualified name as far as its first `<`. Reports and instantiates nothing.
Name SkimName(Parser& p);
// From `<` to `>`.
void SkipAngles(Parser& p);
void SkipAttributes(Parser& p);
// Skips attributes, modifiers and the keywords that may precede a type's name. Gives the modifiers.
Modifiers SkipTypePrefix(Parser& p);

// Whether the token ends an element of a list in parentheses or angle brackets.
bool AtSeparator(const Parser& p);
void SkipToSeparator(Parser& p);

}  // namespace shale::hlsl
