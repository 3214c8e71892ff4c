// The operators, on values that have been computed.
#pragma once

#include "middle/ast/ids.h"
#include "middle/ast/operator.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"

namespace shale::lower {

struct TypedValue {
  ir::Id id;
  ast::TypeId type;
};

ir::Id ApplyUnary(Context& context, ast::Operator op, TypedValue operand);

// kAndThen and kOrElse are as kLogicalAnd and kLogicalOr here.
ir::Id ApplyBinary(Context& context, ast::Operator op, TypedValue left, TypedValue right,
                   ast::TypeId result);

}  // namespace shale::lower
