// The operators as the source writes them. `op` is the component-wise Operator with that spelling
// (kMultiply, kModulo, kEqual, kLogicalAnd), and Rules decide what it means.
#pragma once

#include "frontend/sema/context.h"
#include "frontend/sema/operator_types.h"

namespace shale::sema {

// Operator::kNone is unary plus.
ast::ExprId Unary(Context& context, SourceLoc loc, ast::Operator op, ast::ExprId operand);
ast::ExprId Binary(Context& context, SourceLoc loc, ast::Operator op, ast::ExprId left,
                   ast::ExprId right);
// Operator::kNone is plain assignment.
ast::ExprId Assign(Context& context, SourceLoc loc, ast::Operator op, ast::ExprId place,
                   ast::ExprId value);
ast::ExprId Conditional(Context& context, SourceLoc loc, ast::ExprId condition, ast::ExprId if_true,
                        ast::ExprId if_false);
// Evaluates all three, and chooses component by component.
ast::ExprId SelectComponents(Context& context, SourceLoc loc, ast::ExprId condition,
                             ast::ExprId if_true, ast::ExprId if_false);
ast::ExprId Comma(Context& context, SourceLoc loc, ast::ExprId left, ast::ExprId right);

}  // namespace shale::sema
