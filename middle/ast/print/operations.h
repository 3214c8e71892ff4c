#pragma once

#include <string>

#include "middle/ast/expr.h"
#include "middle/ast/tree.h"

namespace shale::ast {

// What the tree dump calls an expression that has operands, such as "vector-scale".
std::string OperationName(const Tree& tree, const Expr& expr);

}  // namespace shale::ast
