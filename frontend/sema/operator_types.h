// Decides what a binary operator means for two types.
#pragma once

#include "frontend/sema/context.h"

namespace shale::sema {

// The operation, and the types to which its operands are converted first.
struct BinaryPlan {
  // False if the operator does not apply. In a std::optional, a plan would be copied through
  // memory.
  explicit operator bool() const { return op != ast::Operator::kNone; }

  ast::TypeId left = ast::TypeId::kNone;
  ast::TypeId right = ast::TypeId::kNone;
  ast::Operator op = ast::Operator::kNone;
};

// As PlanBinary, without its short cut.
BinaryPlan PlanByRules(Context& context, ast::Operator op, ast::TypeId left, ast::TypeId right);

// `op` is as in operators.h.
inline BinaryPlan PlanBinary(Context& context, ast::Operator op, ast::TypeId left,
                             ast::TypeId right) {
  // The commonest case means the same in every language.
  if (left == right && op >= ast::Operator::kAdd && op <= ast::Operator::kDivide) {
    const ast::Type& type = context.types[left];
    if ((type.is_scalar() || type.is_vector()) && type.scalar != ScalarKind::kBool)
      return {left, right, op};
  }
  return PlanByRules(context, op, left, right);
}

// The numeric type to which both convert, or the error type.
ast::TypeId CommonType(Context& context, ast::TypeId a, ast::TypeId b);

}  // namespace shale::sema
