#pragma once

#include <cstdint>

#include "middle/ast/tree.h"
#include "middle/base/list.h"

namespace shale::sema {

// Returns the constant that `expr` gives for operands that are all constants, or kNone.
ast::ExprId Fold(ast::Tree& tree, const ast::Expr& expr, View<ast::ExprId> operands);

// Whether SPIR-V can compute `expr` as a specialisation constant, given constant operands.
bool CanSpecialize(const ast::Tree& tree, const ast::Expr& expr, View<ast::ExprId> operands);

// How many scalars of an array or struct Fold would copy or compare.
uint32_t FoldingCost(const ast::Tree& tree, const ast::Expr& expr, View<ast::ExprId> operands);

}  // namespace shale::sema
