// The expansions that rows of both languages name.
#pragma once

#include "frontend/builtins/call.h"
#include "middle/ast/ids.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::builtins {

// Of two scalars or vectors of any kind of number.
ast::ExprId Dot(Call& call, Operands operands);
ast::ExprId Determinant(Call& call, Operands operands);
// SPIR-V has derivatives of 32-bit floats alone.
ast::ExprId Derivative(Call& call, Operands operands, spv::Op op);
// OpAny or OpAll, of a bool or a vector of them.
ast::ExprId Join(Call& call, Operands operands, spv::Op op);
// The highest significant bit of 64-bit integers.
ast::ExprId HighestOfWide(Call& call, Operands operands);

}  // namespace shale::builtins
