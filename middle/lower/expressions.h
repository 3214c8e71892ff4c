#pragma once

#include "middle/ast/ids.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"
#include "middle/lower/place.h"

namespace shale::lower {

// Evaluates any expression, short of reading the memory that it names.
Place LowerPlace(Context& context, ast::ExprId expr);

ir::Id LowerValue(Context& context, ast::ExprId expr);

// As LowerValue, but the value keeps the representation that it was stored in.
ir::Id LowerValueToStore(Context& context, ast::ExprId expr);

}  // namespace shale::lower
