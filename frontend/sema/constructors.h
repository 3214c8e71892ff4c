#pragma once

#include "frontend/sema/context.h"
#include "middle/base/list.h"

namespace shale::sema {

// `type(arguments)`, for a numeric, array or struct type. An unsized array takes its sizes from
// them.
ast::ExprId Construct(Context& context, SourceLoc loc, ast::TypeId type,
                      View<ast::ExprId> arguments);

// `{items}`, which has no type until Initialize gives it one. Items may be lists in turn.
ast::ExprId InitializerList(Context& context, SourceLoc loc, View<ast::ExprId> items);

// Converts an initialiser, list or not, to `type`. If that has unsized arrays, the type of the
// result has their sizes.
ast::ExprId Initialize(Context& context, SourceLoc loc, ast::TypeId type, ast::ExprId initializer);

// A C-style cast: a numeric conversion, a scalar into every scalar of an aggregate, or the leading
// scalars of one aggregate into another.
ast::ExprId Cast(Context& context, SourceLoc loc, ast::TypeId type, ast::ExprId value);

}  // namespace shale::sema
