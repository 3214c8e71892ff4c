// The one constant evaluator, for the checkers and the optimiser alike. Its operations are
// SPIR-V's.
#pragma once

#include <cstdint>
#include <span>

#include "middle/base/list.h"
#include "middle/base/scalar.h"
#include "spirv/unified1/GLSL.std.450.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::fold {

// A scalar, vector or matrix. A matrix lies column after column.
template <typename Bits>
struct Numbers {
  ScalarKind kind;
  uint8_t columns;  // 1 unless it is a matrix.
  std::span<Bits> scalars;
};
using Operand = Numbers<const ScalarBits>;
using Result = Numbers<ScalarBits>;

// Each fills `result.scalars`, and returns false for an operation that it does not know. Where an
// operation works component by component, an operand of one scalar serves every component, and
// matrices are allowed. A result that SPIR-V leaves undefined gets some value without trapping.
bool Evaluate(spv::Op op, View<Operand> operands, Result result);
bool Evaluate(GLSLstd450 op, View<Operand> operands, Result result);

}  // namespace shale::fold
