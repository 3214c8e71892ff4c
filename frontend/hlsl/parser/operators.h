// Operators: a struct's own overloads if it has any, and otherwise the shared checker's.
#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

ExprId ApplyUnary(Parser& p, Token token, ast::Operator op, ExprId operand);
ExprId ApplyBinary(Parser& p, Token token, ast::Operator op, ExprId left, ExprId right);
ExprId ApplyAssignment(Parser& p, Token token, ast::Operator op, ExprId place, ExprId value);
ExprId ApplyConditional(Parser& p, SourceLoc loc, ExprId condition, ExprId if_true,
                        ExprId if_false);
ExprId ApplySubscript(Parser& p, SourceLoc loc, ExprId base, ExprId index);
ExprId ApplyCallOperator(Parser& p, SourceLoc loc, ExprId object, View<ExprId> arguments);

// `++x` and `x += y` are places, as in C++. Gives the place that `expr` stands for, and adds what
// must happen before it is used to `effects`. Any other expression comes back as it is.
ExprId SplitPlace(Parser& p, ExprId expr, List<ExprId>& effects);
// `result`, after `effects`.
ExprId After(Parser& p, List<ExprId>& effects, ExprId result);

ExprId SizeOf(Parser& p, SourceLoc loc, TypeId type);

}  // namespace shale::hlsl
