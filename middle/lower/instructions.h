#pragma once

#include <span>

#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"

namespace shale::lower {

// Lowers a kInstruction, or the call of a function that stands for one and has `parameters`.
ir::Id LowerInstruction(Context& context, const ast::Expr& expr,
                        const ast::Instruction& instruction,
                        std::span<const ast::VariableId> parameters = {});

// Lowers a kAddress that is a value.
ir::Id LowerAddress(Context& context, const ast::Expr& expr);

}  // namespace shale::lower
