// The expansions that hlsl.def names.
#pragma once

#include "frontend/builtins/call.h"
#include "frontend/builtins/hlsl_intrinsics.h"
#include "middle/ast/ids.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::builtins {

struct IntrinsicCall : Call {
  using Call::Call;

  IntrinsicOptions options;
};

// These check their own operands.
ast::ExprId Multiply(Call& call, Operands operands);
ast::ExprId Reduce(Call& call, Operands operands, spv::Op op);
ast::ExprId Select(Call& call, Operands operands);
ast::ExprId Match(Call& call, Operands operands);

ast::ExprId Clip(IntrinsicCall& call, Operands operands);
ast::ExprId QuadVote(IntrinsicCall& call, Operands operands, spv::Op op);
ast::ExprId QuadRead(Call& call, Operands operands);
ast::ExprId Transpose(Call& call, Operands operands);
ast::ExprId IsNormal(Call& call, Operands operands);
ast::ExprId Reinterpret(Call& call, Operands operands);
ast::ExprId MaskedSumsOfDifferences(Call& call, Operands operands);
ast::ExprId AddWithCarries(Call& call, Operands operands);
// Declares the built-in input on first use.
ast::ExprId ReadInput(Call& call, Operands operands, spv::BuiltIn builtin);

}  // namespace shale::builtins
