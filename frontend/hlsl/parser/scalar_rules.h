// How HLSL's scalar kinds convert and combine.
#pragma once

#include "frontend/sema/language.h"
#include "middle/base/scalar.h"

namespace shale::hlsl {

// Every kind converts to every other. Widening is cheaper than narrowing, and a near kind than a
// far one ([Overload.ICS.Comparing]).
sema::Cost ScalarConversionCost(ScalarKind from, ScalarKind to);

// [Expr.conv]. A literal takes the other operand's kind where that can hold it.
ScalarKind UsualArithmeticKind(ScalarKind a, ScalarKind b);

}  // namespace shale::hlsl
