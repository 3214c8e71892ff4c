// Operations on values for whose type Context::IsObject holds. Operands are as builtins.h says.
#pragma once

#include "frontend/hlsl/context.h"
#include "frontend/sema/language.h"
#include "middle/base/list.h"

namespace shale::hlsl {

// The struct inside a ConstantBuffer or TextureBuffer, as a place, or else `object` itself. The
// parser applies it before it takes a member, calls a method or casts.
ast::ExprId ObjectContents(Context& context, ast::ExprId object);

// `object.name`, `object[index]` and `object.name<...>(...)`.
ast::ExprId ObjectMember(Context& context, SourceLoc loc, ast::ExprId object, Symbol name);
ast::ExprId ObjectSubscript(Context& context, SourceLoc loc, ast::ExprId object, ast::ExprId index);
ast::ExprId CallObjectMethod(Context& context, SourceLoc loc, ast::ExprId object, Symbol name,
                             View<TemplateArgument> template_arguments,
                             View<ast::ExprId> arguments);

// Implicit conversions from or to an object, as sema::Language::OtherCost and ConvertOther.
sema::Cost ObjectConversionCost(Context& context, ast::TypeId from, ast::TypeId to);
ast::ExprId ConvertObject(Context& context, ast::ExprId value, ast::TypeId to);
// `(to)value` or `to(value)`, where either is an object and no implicit conversion serves.
ast::ExprId CastObject(Context& context, SourceLoc loc, ast::TypeId to, ast::ExprId value);

// As sema::Language::CheckWrite. It is called for every place that is written.
bool CheckResourceWrite(Context& context, SourceLoc loc, ast::ExprId place);

}  // namespace shale::hlsl
