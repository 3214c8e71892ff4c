#include "frontend/builtins/expansions.h"

#include <cstdint>

#include "frontend/builtins/call.h"

namespace shale::builtins {

using ast::ExprId;

ExprId Dot(Call& call, Operands operands) {
  const ast::Type type = call.tree.TypeOf(operands[0]);
  if (!type.is_scalar() && IsFloat(type.scalar) && !(type.is_vector() && type.count == 1))
    return call.Op(spv::Op::OpDot, ast::ScalarType(type.scalar), operands);
  sema::Builder b(call.sema, call.loc);
  const ExprId product = b.Binary(ast::Operator::kMultiply, operands[0], operands[1]);
  if (type.is_scalar()) return product;
  const ExprId terms = b.Bind(product);
  ExprId sum = b.Part(terms, 0);
  for (uint32_t i = 1; i < type.count; ++i)
    sum = b.Binary(ast::Operator::kAdd, sum, b.Part(terms, i));
  return b.Finish(sum);
}

ExprId Determinant(Call& call, Operands operands) {
  if (call.tree.TypeOf(operands[0]).count == 1) return call.b.Part(call.b.Part(operands[0], 0), 0);
  return call.b.Op(GLSLstd450Determinant, call.type, operands, call.name);
}

ExprId Derivative(Call& call, Operands operands, spv::Op op) {
  const ScalarKind kind = call.tree[call.type].scalar;
  if (BitsOf(kind) == 32) return call.Op(op, call.type, operands);
  const ExprId value = call.b.Convert(operands[0], ScalarKind::kFloat);
  return call.b.Convert(call.Op(op, call.tree[value].type, {value}), kind);
}

ExprId Join(Call& call, Operands operands, spv::Op op) {
  const ast::Type& type = call.tree.TypeOf(operands[0]);
  if (type.count == 1) return type.is_scalar() ? operands[0] : call.b.Part(operands[0], 0);
  return call.Op(op, ast::kBoolType, operands);
}

// Vulkan finds bits in 32-bit integers alone. Of a negative number, the highest 0 is wanted.
ExprId HighestOfWide(Call& call, Operands operands) {
  sema::Builder& b = call.b;
  const ast::TypeId wide = call.tree[operands[0]].type;
  ExprId value = b.Bind(operands[0]);
  if (IsSigned(call.binding.kind))
    value = b.Bind(b.Binary(ast::Operator::kBitXor, value,
                            b.Binary(ast::Operator::kShiftRight, value, b.Number(wide, 63))));
  const auto highest = [&](ExprId half) {
    return b.Op(GLSLstd450FindUMsb, call.type, {b.Convert(half, ScalarKind::kUint)}, call.name);
  };
  // "None" is -1, which stays so under the `|`, and loses to any position.
  const ExprId high = highest(b.Binary(ast::Operator::kShiftRight, value, b.Number(wide, 32)));
  return b.Op(GLSLstd450SMax, call.type,
              {highest(value), b.Binary(ast::Operator::kBitOr, high, b.Number(call.type, 32))});
}

}  // namespace shale::builtins
