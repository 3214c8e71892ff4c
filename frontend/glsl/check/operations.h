// The operators and accesses of the shared checker, with the rules that only GLSL has (GLSL 4.60,
// 5).
#pragma once

#include "frontend/glsl/context.h"
#include "frontend/preprocessor/literals.h"

namespace shale::glsl {

ast::ExprId CheckLiteral(Context& context, SourceLoc loc, const pp::Number& number);
// A name that is not being called.
ast::ExprId CheckReference(Context& context, SourceLoc loc, Symbol name, sema::Entity entity);
// Reports a name that is not declared, with the nearest that is, or with what would declare it.
ast::ExprId ReportUndeclared(Context& context, SourceLoc loc, Symbol name);

ast::ExprId CheckUnary(Context& context, SourceLoc loc, ast::Operator op, ast::ExprId operand);
ast::ExprId CheckBinary(Context& context, SourceLoc loc, ast::Operator op, ast::ExprId left,
                        ast::ExprId right);
ast::ExprId CheckAssign(Context& context, SourceLoc loc, ast::Operator op, ast::ExprId place,
                        ast::ExprId value);
ast::ExprId CheckConditional(Context& context, SourceLoc loc, ast::ExprId condition,
                             ast::ExprId if_true, ast::ExprId if_false);
ast::ExprId CheckComma(Context& context, SourceLoc loc, ast::ExprId left, ast::ExprId right);

ast::ExprId CheckField(Context& context, SourceLoc loc, ast::ExprId base, Symbol name);
ast::ExprId CheckSubscript(Context& context, SourceLoc loc, ast::ExprId base, ast::ExprId index);
// `base.name()`
ast::ExprId CheckMethod(Context& context, SourceLoc loc, ast::ExprId base, Symbol name);

// Reports `sampler2D(texture, sampler)` anywhere but as the argument of a built-in function.
void RejectSamplerConstructor(Context& context, ast::ExprId expr);

}  // namespace shale::glsl
