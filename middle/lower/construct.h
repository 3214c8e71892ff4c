#pragma once

#include "middle/ast/expr.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"

namespace shale::lower {

// Lowers a kConstruct.
ir::Id LowerConstruct(Context& context, const ast::Expr& expr);

}  // namespace shale::lower
