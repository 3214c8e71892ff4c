#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/sema/context.h"

namespace shale::sema {

// The constant that an expression gives when no specialisation constant is set, or kNone.
ast::ExprId DefaultValue(Context& context, ast::ExprId expr);

// The value of a constant integer scalar.
std::optional<int64_t> IntegerValue(const ast::Tree& tree, ast::ExprId expr);
// The same, but anything else is reported: "`what` must be a constant integer".
std::optional<int64_t> RequireInteger(Context& context, ast::ExprId expr, std::string_view what);

// The type `element[length]`, where the length must be a positive constant or specialisation
// constant integer. Reports anything else, and then gives an array of one.
ast::TypeId SizedArray(Context& context, SourceLoc loc, ast::TypeId element, ast::ExprId length);

}  // namespace shale::sema
