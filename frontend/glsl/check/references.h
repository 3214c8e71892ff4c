// Computing with buffer references (GL_EXT_buffer_reference, and its `2` and `uvec2` extensions).
#pragma once

#include "frontend/glsl/context.h"
#include "middle/base/list.h"

namespace shale::glsl {

// A binary operator, one of whose operands is a reference.
ast::ExprId ReferenceArithmetic(Context& context, SourceLoc loc, ast::Operator op, ast::ExprId left,
                                ast::ExprId right);
// `place += count` or `place -= count`.
ast::ExprId AdvanceReference(Context& context, SourceLoc loc, ast::Operator op, ast::ExprId place,
                             ast::ExprId count);
// A constructor whose type or one argument is a reference.
ast::ExprId ConvertReference(Context& context, SourceLoc loc, ast::TypeId type,
                             View<ast::ExprId> arguments);

}  // namespace shale::glsl
