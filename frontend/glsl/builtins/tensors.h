// The tensor layouts and views of GL_NV_cooperative_matrix2, and the tensors of GL_ARM_tensors.
#pragma once

#include "frontend/glsl/builtins/call.h"
#include "middle/ast/ids.h"

namespace shale::glsl {

ast::ExprId CreateTensorLayout(Call& call, Operands operands);
ast::ExprId CreateTensorView(Call& call, Operands operands);
// Gives a changed copy of a layout or a view.
ast::ExprId UpdateTensor(Call& call, Operands operands, spv::Op op);

ast::ExprId AccessTensor(Call& call, Operands operands, spv::Op op);
ast::ExprId TensorSize(Call& call, Operands operands);

}  // namespace shale::glsl
