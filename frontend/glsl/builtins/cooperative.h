// The expansions of cooperative matrices and vectors. `call.type` is the type of their output.
#pragma once

#include "frontend/glsl/builtins/call.h"
#include "middle/ast/ids.h"

namespace shale::glsl {

// The address of an array in a buffer or in shared memory, and of one of its elements.
ast::ExprId Buffer(Call& call, Operands operands);
ast::ExprId Element(Call& call, Operands operands);

ast::ExprId MatrixMulAdd(Call& call, Operands operands);
ast::ExprId LoadTensor(Call& call, Operands operands);
ast::ExprId ReduceMatrix(Call& call, Operands operands);
ast::ExprId PerElement(Call& call, Operands operands);
ast::ExprId TransposeMatrix(Call& call, Operands operands);

// The mask that says whether a multiplied vector and its result are signed.
ast::ExprId Signedness(Call& call, Operands operands);

// Each checks its operand, and gives it back.
ast::ExprId MatrixLayout(Call& call, Operands operands);
ast::ExprId SecondFactor(Call& call, Operands operands);
ast::ExprId NumberArray(Call& call, Operands operands);
ast::ExprId ArraysOfOneSize(Call& call, Operands operands);

}  // namespace shale::glsl
