#include "frontend/glsl/builtins/tensors.h"

#include <cstddef>
#include <cstdint>
#include <optional>

#include "frontend/builtins/call.h"
#include "frontend/glsl/builtins/call.h"
#include "frontend/glsl/builtins/images.h"
#include "frontend/glsl/builtins/types.h"
#include "frontend/sema/constants.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::TypeId;
using enum spv::Op;

constexpr uint32_t kRankOperand = 1;

ExprId Create(Call& call, spv::Op op, TypeId type) {
  return type == TypeId::kNone ? ExprId::kNone : call.Op(op, type, {});
}

// How many numbers follow the layout or view.
size_t ValueCount(spv::Op op, size_t dimensions) {
  if (op == OpTensorLayoutSetClampValueNV) return 1;
  if (op == OpTensorViewSetClipNV) return 4;
  return op == OpTensorLayoutSliceNV ? 2 * dimensions : dimensions;
}

}  // namespace

ExprId CreateTensorLayout(Call& call, Operands operands) {
  return Create(call, OpCreateTensorLayoutNV,
                MakeNamedType(call.context, "tensorLayoutNV", call.loc, operands));
}

ExprId CreateTensorView(Call& call, Operands operands) {
  return Create(call, OpCreateTensorViewNV,
                MakeNamedType(call.context, "tensorViewNV", call.loc, operands));
}

ExprId UpdateTensor(Call& call, Operands operands, spv::Op op) {
  const TypeId type = call.tree[operands[0]].type;
  const std::optional<int64_t> dimensions = TypeOperand(call.tree, type, 0);
  const size_t count =
      dimensions ? ValueCount(op, static_cast<size_t>(*dimensions)) : operands.size() - 1;
  ArgumentReader arguments(call, operands);
  List<ExprId> converted(call.context.arena, count + 1);
  converted.push_back(arguments.TakeAny());
  for (size_t i = 0; i < count; ++i) converted.push_back(arguments.Take(ast::kUintType));
  return arguments.Finish() ? call.Op(op, type, converted.span()) : ExprId::kNone;
}

ExprId AccessTensor(Call& call, Operands operands, spv::Op op) {
  using Mask = spv::TensorOperandsMask;
  const bool reads = op == OpTensorReadARM;
  const TypeId tensor = call.tree[operands[0]].type;
  const TypeId scalar = call.tree[call.tree.types.SpirvOf(tensor).operands[0]].type;
  const ast::Type coordinates = call.tree.TypeOf(operands[1]);
  const TypeId data = call.tree[operands[2]].type;
  if (!coordinates.is_array() || coordinates.element != ast::kUintType ||
      TypeOperand(call.tree, tensor, kRankOperand).value_or(coordinates.count) != coordinates.count)
    return call.Reject("the coordinates",
                       "an array with a 'uint' for each dimension of the tensor");
  if (data != scalar && (!call.tree[data].is_array() || call.tree[data].element != scalar ||
                         call.tree[data].is_unsized_array()))
    return call.Reject("the data", "of the tensor's element type, or a sized array of it");
  if (!CheckMemoryAccess(call, operands[0], reads, !reads)) return ExprId::kNone;

  const std::optional<int64_t> mask =
      operands.size() > 3 ? sema::RequireInteger(call.context, operands[3], "the tensor operands")
                          : 0;
  if (!mask) return ExprId::kNone;
  const bool has_fallback = (*mask & Raw(Mask::OutOfBoundsValueARM)) != 0;
  if ((*mask & ~int64_t{Raw(reads ? Mask::NontemporalARM | Mask::OutOfBoundsValueARM
                                  : Mask::NontemporalARM)}) != 0)
    return call.Reject("the tensor operands",
                       "made of those gl_TensorOperands constants that apply to it");
  if (has_fallback && (operands.size() != 5 || call.tree[operands[4]].type != scalar ||
                       !IsConstantExpression(call.tree[operands[4]])))
    return call.Reject("the value for what is out of bounds",
                       "a constant of the tensor's element type");
  if (!has_fallback && operands.size() > 4) return call.NoOverload();

  List<ExprId> all(call.context.arena, 5);
  all.append(operands.first(reads ? 2 : 3));
  if (*mask != 0) all.push_back(call.b.Literal(static_cast<uint32_t>(*mask)));
  if (has_fallback) all.push_back(operands[4]);
  return reads ? call.b.Assign(operands[2], call.Op(op, data, all.span()))
               : call.Op(op, ast::kVoidType, all.span());
}

ExprId TensorSize(Call& call, Operands operands) {
  const std::optional<int64_t> rank =
      TypeOperand(call.tree, call.tree[operands[0]].type, kRankOperand);
  if (rank && sema::IntegerValue(call.tree, operands[1]).value_or(0) >= *rank)
    return call.Reject("the dimension", "less than the tensor's rank");
  return call.Op(OpTensorQuerySizeARM, ast::kUintType, operands);
}

}  // namespace shale::glsl
