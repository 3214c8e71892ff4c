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

ExprId Nothing(Call& call, Operands /*operands*/) { return call.b.Statement(ast::StmtId::kNone); }

}  // namespace shale::builtins
