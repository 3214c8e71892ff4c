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
// Ends a sequence whose type is void.
ast::ExprId Nothing(Call& call, Operands operands = {});

}  // namespace shale::builtins
