// Declarations and definitions of functions (GLSL 4.60, 6.1).
#pragma once

#include <span>

#include "frontend/glsl/check/qualifiers.h"
#include "frontend/glsl/check/type_checks.h"
#include "frontend/glsl/context.h"

namespace shale::glsl {

// The name may be none. It is not yet put in a scope.
ast::VariableId DeclareParameter(Context& context, Declarator declarator,
                                 DeclaredQualifiers qualifiers);

// `declarator.type` is the result. `parameters` must live in the arena.
ast::FunctionId DeclareFunction(Context& context, Declarator declarator,
                                const DeclaredQualifiers& qualifiers,
                                std::span<ast::VariableId> parameters, bool is_definition);

ast::StmtId CheckReturn(Context& context, SourceLoc loc, ast::ExprId value);
// To be called at the end of the body, while it is the current function.
void CheckFunctionReturnsValue(Context& context);

}  // namespace shale::glsl
