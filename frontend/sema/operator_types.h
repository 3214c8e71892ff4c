// Decides what a binary operator means for two types.
#pragma once

#include <optional>

#include "frontend/sema/context.h"

namespace shale::sema {

// The operation, and the types to which its operands are converted first.
struct BinaryPlan {
  ast::Operator op;
  ast::TypeId left;
  ast::TypeId right;
};

// `op` is as in operators.h. Gives nothing if the operator does not apply.
std::optional<BinaryPlan> PlanBinary(Context& context, ast::Operator op, ast::TypeId left,
                                     ast::TypeId right);

// The numeric type to which both convert, or the error type.
ast::TypeId CommonType(Context& context, ast::TypeId a, ast::TypeId b);

}  // namespace shale::sema
