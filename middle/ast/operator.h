#pragma once

#include <cstdint>
#include <string_view>

#include "middle/base/scalar.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::ast {

enum class Operator : uint8_t {
  kNone,

  kNegate,
  kBitNot,
  kLogicalNot,
  kNonUniform,  // The operand itself, marked as varying between invocations.
  kPreIncrement,
  kPreDecrement,
  kPostIncrement,
  kPostDecrement,

  // These work component by component. The operands have one scalar kind, though a shift's count
  // may have its own, and one shape, though either may be a scalar that serves every component.
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kModulo,     // Takes the divisor's sign.
  kRemainder,  // Takes the dividend's sign.
  kShiftLeft,
  kShiftRight,
  kBitAnd,
  kBitOr,
  kBitXor,
  kEqual,
  kNotEqual,
  kLess,
  kGreater,
  kLessEqual,
  kGreaterEqual,
  kLogicalAnd,
  kLogicalOr,
  kLogicalXor,

  // Linear algebra, between a matrix and a matrix or vector.
  kMatrixProduct,
  // Compare whole values of any one type, and give one bool.
  kAllEqual,
  kAnyNotEqual,
  // On scalar bools. The right side is evaluated only if it decides the result.
  kAndThen,
  kOrElse,
};

constexpr bool IsIncrement(Operator op) {
  return op >= Operator::kPreIncrement && op <= Operator::kPostDecrement;
}
constexpr bool IsComparison(Operator op) {
  return op >= Operator::kEqual && op <= Operator::kGreaterEqual;
}
constexpr bool IsShift(Operator op) {
  return op == Operator::kShiftLeft || op == Operator::kShiftRight;
}

// As both languages write it.
std::string_view Spelling(Operator op);

// The instruction that applies `op` to one component of this kind; an increment's is its addition
// or subtraction. OpNop when there is none.
spv::Op OpcodeFor(Operator op, ScalarKind kind);

}  // namespace shale::ast
