// Calls of functions and constructors (GLSL 4.60, 5.4 and 6.1).
#pragma once

#include "frontend/glsl/context.h"
#include "middle/base/list.h"

namespace shale::glsl {

// Calls the user's or the built-in function that fits best.
ast::ExprId CheckCall(Context& context, SourceLoc loc, Symbol name, View<ast::ExprId> arguments);
ast::ExprId CheckConstructor(Context& context, SourceLoc loc, ast::TypeId type,
                             View<ast::ExprId> arguments);
// `(type)value`, of GL_NV_explicit_typecast.
ast::ExprId CheckCast(Context& context, SourceLoc loc, ast::TypeId type, ast::ExprId value);

}  // namespace shale::glsl
