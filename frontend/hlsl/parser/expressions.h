// The grammar of expressions. Each function gives kNone after an error.
#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

ExprId ParseExpression(Parser& p);
// An expression that stands between brackets, where `>` is an operator again.
ExprId ParseEnclosed(Parser& p);
// Reads an enclosed expression that is never evaluated, for its type.
TypeId ParseTypeOfExpression(Parser& p);
ExprId ParseAssignment(Parser& p);
ExprId ParseConditional(Parser& p);
// An expression, or a list in braces.
ExprId ParseInitializer(Parser& p);

// From `(` to `)`. Returns false if any argument failed.
bool ParseArguments(Parser& p, Gathered<ExprId>& arguments);

}  // namespace shale::hlsl
