#pragma once

#include <string_view>

#include "frontend/sema/context.h"

namespace shale::sema {

// Any change of shape costs more than any change of scalar kind, and losing components costs most.
inline constexpr Cost kReshapeCost = 1u << 10;
inline constexpr Cost kSplatCost = 1u << 14;
inline constexpr Cost kTruncationCost = 1u << 18;

// Images and samplers that differ only in their format cost nothing, and need no node.
Cost ConversionCost(Context& context, ast::TypeId from, ast::TypeId to);

// Checks that `expr` may be read. The functions that take values call this themselves.
ast::ExprId Read(Context& context, ast::ExprId expr);

// Converts implicitly. `purpose` completes "cannot convert 'a' to 'b' ...", as "in this assignment"
// does.
ast::ExprId Coerce(Context& context, SourceLoc loc, ast::ExprId value, ast::TypeId to,
                   std::string_view purpose);

// Converts between numeric types of any scalar kinds, whose shapes are the same or convertible as
// Rules::converts_shapes describes. Reports nothing, and gives kNone if they are not.
ast::ExprId ConvertNumber(Context& context, SourceLoc loc, ast::ExprId value, ast::TypeId to);

// Gives a literal the kind that it has without a context: int (or wider if need be) or float.
ast::ExprId Materialize(Context& context, ast::ExprId value);

// The scalar bool that an `if` or a loop tests.
ast::ExprId Condition(Context& context, SourceLoc loc, ast::ExprId value);

}  // namespace shale::sema
