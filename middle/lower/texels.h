// The places that a kTexel names.
#pragma once

#include "middle/ast/expr.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"
#include "middle/lower/place.h"

namespace shale::lower {

// Narrows the place of an image to one of its texels, and evaluates the coordinates of `expr`.
void SelectTexel(Context& context, Place& place, const ast::Expr& expr);

// Each is of the whole texel.
ir::Id ReadTexel(Context& context, const Place& place);
void WriteTexel(Context& context, const Place& place, ir::Id value);
ir::Id TexelPointer(Context& context, const Place& place);

}  // namespace shale::lower
