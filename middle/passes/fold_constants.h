// Runs the constant evaluator on the IR's constants.
#pragma once

#include <optional>

#include "middle/base/list.h"
#include "middle/passes/context.h"

namespace shale::passes {

// The constant that `op` gives for `operands`, which are as the instruction has them. Id::kNone if
// one is not a numeric constant, or if the result should be left to the device.
Id FoldConstants(Context& context, spv::Op op, Id type, View<Operand> operands);

// The value of a scalar constant, or of a vector constant whose components are all alike.
std::optional<ScalarBits> UniformValue(Module& module, Id constant);

// The scalar or vector constant with `value` in every component. Id::kNone for another type.
Id UniformConstant(Module& module, Id type, double value);

}  // namespace shale::passes
