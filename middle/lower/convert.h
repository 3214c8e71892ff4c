#pragma once

#include "middle/ast/ids.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"

namespace shale::lower {

// Does what a kConvert does.
ir::Id Convert(Context& context, ir::Id value, ast::TypeId from, ast::TypeId to);

// Copies `value` into `target`, another representation of the same `type`.
ir::Id Represent(Context& context, ir::Id value, ir::Id target, ast::TypeId type);

}  // namespace shale::lower
