#include "frontend/glsl/builtins/cooperative.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "frontend/builtins/call.h"
#include "frontend/glsl/builtins/call.h"
#include "frontend/glsl/builtins/types.h"
#include "frontend/glsl/features.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/requirements.h"
#include "middle/ast/queries.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::TypeId;
using Mask = spv::CooperativeMatrixOperandsMask;
using Use = spv::CooperativeMatrixUse;

uint32_t IfSigned(const Call& call, TypeId type, Mask bit) {
  return IsSigned(call.tree[type].scalar) ? Raw(bit) : 0;
}

bool MayHaveUse(const Call& call, TypeId matrix, Use use) {
  return TypeOperand(call.tree, matrix, kMatrixUse).value_or(Raw(use)) == Raw(use);
}

// Two specialisation constants are taken to differ unless they are written alike.
bool SizesDiffer(const ast::Tree& tree, TypeId a, uint32_t a_index, TypeId b, uint32_t b_index) {
  const ExprId first = tree.types.SpirvOf(a).operands[a_index];
  const ExprId second = tree.types.SpirvOf(b).operands[b_index];
  return tree[first].is_constant() == tree[second].is_constant() &&
         !ast::SameConstantExpression(tree, first, second);
}

// Whether `operand` names a function that gives `result` and takes these as `const in` parameters.
// The error type stands for any.
bool IsCallback(const Call& call, ExprId operand, TypeId result, View<TypeId> parameters) {
  if (call.tree[operand].kind != ast::ExprKind::kFunctionName) return false;
  const ast::Function& function = call.tree[call.tree[operand].function()];
  if (function.result != result || function.parameters.size() != parameters.size()) return false;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const ast::Variable& parameter = call.tree[function.parameters[i]];
    if (parameter.storage() != ast::Storage::kInParameter ||
        !parameter.qualifiers.Has(ast::Qualifier::kConst))
      return false;
    if (parameters[i] != TypeId::kNone && parameter.type != parameters[i]) return false;
  }
  return true;
}

bool IsDecoder(Call& call, ExprId operand, TypeId matrix, TypeId layout) {
  const std::optional<int64_t> dimensions = TypeOperand(call.tree, layout, 0);
  const TypeId coordinates =
      dimensions ? call.tree.types.Array(ast::kUintType, static_cast<uint32_t>(*dimensions))
                 : TypeId::kNone;
  if (!IsCallback(call, operand, call.tree[matrix].element,
                  {TypeId::kNone, coordinates, coordinates}))
    return false;
  return call.tree[call.tree[call.tree[call.tree[operand].function()].parameters[0]].type]
      .is_buffer_reference();
}

int64_t BitsIn(const ast::Tree& tree, TypeId array) {
  return int64_t{tree[array].count} * BitsOf(tree[tree[array].element].scalar);
}

// GL_QCOM_cooperative_matrix_conversion.
bool IsConvertibleArray(const ast::Tree& tree, TypeId type) {
  const ast::Type& element = tree[tree[type].element];
  return tree[type].is_array() && element.is_scalar() && element.scalar != ScalarKind::kBool &&
         (BitsOf(element.scalar) == 32 || element.scalar == ScalarKind::kFloat16);
}

// A packed interpretation has four of the matrix's columns in each component.
bool IsPacked(int64_t interpretation) {
  return interpretation == Raw(spv::ComponentType::SignedInt8PackedNV) ||
         interpretation == Raw(spv::ComponentType::UnsignedInt8PackedNV);
}

bool IsHalfOf(const ast::Tree& tree, TypeId half, TypeId whole, uint32_t operand) {
  const std::optional<int64_t> small = TypeOperand(tree, half, operand);
  const std::optional<int64_t> large = TypeOperand(tree, whole, operand);
  return !small || !large || *small * 2 == *large;
}

}  // namespace

ExprId Buffer(Call& call, Operands operands) {
  const ast::Access access = ast::TraceAccess(call.tree, operands[0]);
  const bool by_reference = call.tree[access.root].kind == ast::ExprKind::kDereference;
  const ast::Storage storage = access.variable == ast::VariableId::kNone
                                   ? ast::Storage::kLocal
                                   : call.tree[access.variable].storage();
  if (!call.tree.TypeOf(operands[0]).is_array() ||
      (!by_reference && storage != ast::Storage::kBuffer && storage != ast::Storage::kShared))
    return call.Reject("the memory", "an array in a buffer or in shared memory");
  // A decoder reads elements of any type.
  const ast::Type& element = call.tree[call.tree.TypeOf(operands[0]).element];
  if (!call.name.ends_with("TensorNV") &&
      (element.scalar == ScalarKind::kBool || !(element.is_scalar() || element.is_vector())))
    return call.Reject("the memory", "an array of numbers or of vectors");
  if (call.binding.kind == ScalarKind::kUint64 &&
      !call.Require(feature::With(Extension::EXT_shader_64bit_indexing), "with a 64-bit offset"))
    return ExprId::kNone;
  return call.b.Address(operands[0]);
}

ExprId Element(Call& call, Operands operands) {
  if (Buffer(call, operands) == ExprId::kNone) return ExprId::kNone;
  return call.b.Address(call.b.Index(operands[0], operands[1]));
}

ExprId MatrixLayout(Call& call, Operands operands) {
  using enum spv::CooperativeMatrixLayout;
  constexpr size_t kStrideIndex = 3;
  const int64_t layout = sema::IntegerValue(call.tree, operands[0]).value_or(0);
  if (layout == Raw(RowMajorKHR) || layout == Raw(ColumnMajorKHR)) return operands[0];
  if (layout != Raw(RowBlockedInterleavedARM) && layout != Raw(ColumnBlockedInterleavedARM))
    return call.Reject("the layout", "one of the gl_CooperativeMatrixLayout constants");
  const int64_t stride = sema::IntegerValue(call.tree, call.arguments[kStrideIndex]).value_or(1);
  if (stride != 1 && stride != 2 && stride != 4)
    return call.Reject("the stride", "1, 2 or 4 with this layout");
  // A block is 4 rows of 128 bits, and the stride counts the blocks that are interleaved.
  const TypeId matrix = call.tree[call.arguments[0]].type;
  const bool by_rows = layout == Raw(RowBlockedInterleavedARM);
  const int64_t rows = 4 * (by_rows ? 1 : stride);
  const int64_t columns =
      128 / BitsOf(call.tree[call.tree[matrix].element].scalar) * (by_rows ? stride : 1);
  if (TypeOperand(call.tree, matrix, kMatrixRows).value_or(0) % rows != 0 ||
      TypeOperand(call.tree, matrix, kMatrixColumns).value_or(0) % columns != 0)
    return call.Reject("the matrix", "a whole number of this layout's blocks");
  sema::AddCapability(call.context, spv::Capability::CooperativeMatrixLayoutsARM);
  return operands[0];
}

// The arguments end with M, K, a layout, whether to transpose, and a stride.
ExprId MultipliedVector(Call& call, Operands operands) {
  const auto constant = [&](size_t index) {
    return sema::IntegerValue(call.tree, call.arguments[index]);
  };
  const auto differ = [](std::optional<int64_t> a, std::optional<int64_t> b) {
    return a && b && *a != *b;
  };
  const ScalarKind kind = call.tree[call.type].scalar;
  if (kind != ScalarKind::kFloat16 && BitsOf(kind) != 32)
    return call.Reject("the result", "a vector of 'float16_t' or of 32-bit numbers");
  const size_t rows = call.arguments.size() - 5;
  if (differ(TypeOperand(call.tree, call.type, 1), constant(rows)))
    return call.Reject("the result", "a vector of M components");
  const std::optional<int64_t> interpretation = constant(2);
  if (interpretation && !IsPacked(*interpretation) &&
      differ(TypeOperand(call.tree, call.tree[operands[0]].type, 1), constant(rows + 1)))
    return call.Reject("the input", "a vector of K components");
  return operands[0];
}

ExprId SecondFactor(Call& call, Operands operands) {
  const bool is_alike =
      call.tree.TypeOf(operands[0]).scalar == call.tree.TypeOf(call.arguments[0]).scalar;
  return is_alike ? operands[0] : call.Reject("the vectors", "of one type of component");
}

ExprId MatrixMulAdd(Call& call, Operands operands) {
  const ast::Tree& tree = call.tree;
  const TypeId a = tree[operands[0]].type;
  const TypeId b = tree[operands[1]].type;
  const TypeId c = tree[operands[2]].type;
  if (SizesDiffer(tree, a, kMatrixColumns, b, kMatrixRows) ||
      SizesDiffer(tree, a, kMatrixRows, c, kMatrixRows) ||
      SizesDiffer(tree, b, kMatrixColumns, c, kMatrixColumns))
    return call.Reject("the sizes of the matrices", "M by K, K by N, and M by N");
  if (OperandsDiffer(tree, a, kMatrixScope, b, kMatrixScope) ||
      OperandsDiffer(tree, a, kMatrixScope, c, kMatrixScope))
    return call.Reject("the scopes of the matrices", "the same");
  if (IsSpirvType(tree.types, c, spv::Op::OpTypeCooperativeMatrixNV))
    return call.Op(spv::Op::OpCooperativeMatrixMulAddNV, c, operands);
  if (!MayHaveUse(call, a, Use::MatrixAKHR) || !MayHaveUse(call, b, Use::MatrixBKHR) ||
      !MayHaveUse(call, c, Use::MatrixAccumulatorKHR))
    return call.Reject("the uses of the matrices", "A, B and accumulator");
  const std::optional<int64_t> options =
      operands.size() == 4 ? sema::RequireInteger(call.context, operands[3], "the matrix operands")
                           : 0;
  if (!options) return ExprId::kNone;
  if (*options < 0 || *options >= 2 * Raw(Mask::SaturatingAccumulationKHR))
    return call.Reject("the matrix operands", "made of gl_MatrixOperands constants");
  const uint32_t mask =
      static_cast<uint32_t>(*options) | IfSigned(call, a, Mask::MatrixASignedComponentsKHR) |
      IfSigned(call, b, Mask::MatrixBSignedComponentsKHR) |
      IfSigned(call, c, Mask::MatrixCSignedComponentsKHR | Mask::MatrixResultSignedComponentsKHR);
  return call.Op(spv::Op::OpCooperativeMatrixMulAddKHR, c,
                 {operands[0], operands[1], operands[2], call.b.Literal(mask)});
}

// The elements that a view clips keep their values, so the matrix is read as well as written.
ExprId LoadTensor(Call& call, Operands operands) {
  using Addressing = spv::TensorAddressingOperandsMask;
  const TypeId type = call.tree[operands[0]].type;
  Operands rest = operands.subspan(4);
  uint32_t mask = 0;
  if (!rest.empty() &&
      IsSpirvType(call.tree.types, call.tree[rest[0]].type, spv::Op::OpTypeTensorViewNV)) {
    mask |= Raw(Addressing::TensorView);
    rest = rest.subspan(1);
  }
  if (rest.size() > 1) return call.NoOverload();
  if (!rest.empty()) {
    if (!IsDecoder(call, rest[0], type, call.tree[operands[3]].type))
      return call.Reject("the decoder",
                         "a function from a buffer reference and two arrays of coordinates, all "
                         "'const in', to the matrix's component");
    mask |= Raw(Addressing::DecodeFunc);
  }
  const ExprId matrix = call.b.BindPlace(operands[0]);
  List<ExprId> all(call.context.arena, 7);
  all.append({Element(call, operands.subspan(1, 2)), matrix, operands[3], call.b.Literal(0),
              call.b.Literal(mask)});
  all.append(operands.subspan(4));
  return call.b.Assign(matrix, call.Op(spv::Op::OpCooperativeMatrixLoadTensorNV, type, all.span()));
}

ExprId ReduceMatrix(Call& call, Operands operands) {
  using Reduce = spv::CooperativeMatrixReduceMask;
  const TypeId matrix = call.tree[operands[0]].type;
  const TypeId scalar = call.tree[matrix].element;
  const int64_t mask = sema::IntegerValue(call.tree, operands[1]).value_or(0);
  if (mask < Raw(Reduce::Row) || mask > Raw(Reduce::CooperativeMatrixReduce2x2))
    return call.Reject("the mask", "one of the gl_CooperativeMatrixReduce constants");
  if (call.tree[call.type].element != scalar ||
      !MayHaveUse(call, matrix, Use::MatrixAccumulatorKHR) ||
      !MayHaveUse(call, call.type, Use::MatrixAccumulatorKHR))
    return call.Reject("the matrices", "accumulators with one type of component");
  const uint32_t kept = mask == Raw(Reduce::Row)      ? kMatrixRows
                        : mask == Raw(Reduce::Column) ? kMatrixColumns
                                                      : kMatrixScope;
  if (OperandsDiffer(call.tree, matrix, kept, call.type, kept))
    return call.Reject("the matrices", "alike in what is not reduced");
  if (mask == Raw(Reduce::CooperativeMatrixReduce2x2) &&
      !(IsHalfOf(call.tree, call.type, matrix, kMatrixRows) &&
        IsHalfOf(call.tree, call.type, matrix, kMatrixColumns)))
    return call.Reject("the result", "half as high and half as wide as the matrix");
  if (!IsCallback(call, operands[2], scalar, {scalar, scalar}))
    return call.Reject("the last argument",
                       "a function of two 'const in' components that gives another");
  return call.Op(spv::Op::OpCooperativeMatrixReduceNV, call.type,
                 {operands[0], call.b.Literal(static_cast<uint32_t>(mask)), operands[2]});
}

ExprId PerElement(Call& call, Operands operands) {
  const TypeId scalar = call.tree[call.type].element;
  if (call.tree[operands[0]].type != call.type) return call.Reject("the matrices", "of one type");
  List<TypeId> parameters(call.context.arena);
  parameters.append({ast::kUintType, ast::kUintType, scalar});
  parameters.resize(operands.size() + 1);
  if (!IsCallback(call, operands[1], scalar, parameters.span()))
    return call.Reject("the third argument",
                       "a function of a row, a column, a component and the further arguments, all "
                       "'const in', that gives a component");
  const std::span<ast::VariableId> declared =
      call.tree[call.tree[operands[1]].function()].parameters;
  const std::span<ExprId> converted = call.context.arena.Copy(std::span<const ExprId>(operands));
  ArgumentReader further(call, operands.subspan(2));
  for (size_t i = 2; i < operands.size(); ++i) {
    const TypeId wanted = call.tree[declared[i + 1]].type;
    const bool is_matrix = call.tree.TypeOf(operands[i]).kind == ast::TypeKind::kCooperative &&
                           call.tree.TypeOf(operands[i]).element == wanted;
    converted[i] = is_matrix ? further.TakeAny() : further.Take(wanted);
  }
  return further.Finish()
             ? call.Op(spv::Op::OpCooperativeMatrixPerElementOpNV, call.type, converted)
             : ExprId::kNone;
}

ExprId TransposeMatrix(Call& call, Operands operands) {
  const TypeId from = call.tree[operands[0]].type;
  if (!MayHaveUse(call, from, Use::MatrixAccumulatorKHR) ||
      !MayHaveUse(call, call.type, Use::MatrixBKHR) ||
      call.tree[from].scalar != call.tree[call.type].scalar ||
      OperandsDiffer(call.tree, from, kMatrixRows, call.type, kMatrixColumns) ||
      OperandsDiffer(call.tree, from, kMatrixColumns, call.type, kMatrixRows))
    return call.Reject(
        "the arguments",
        "a B matrix, and an accumulator with its components and its size transposed");
  return call.Op(spv::Op::OpCooperativeMatrixTransposeNV, call.type, operands);
}

ExprId Signedness(Call& call, Operands operands) {
  return call.b.Literal(
      IfSigned(call, call.tree[operands[0]].type, Mask::MatrixBSignedComponentsKHR) |
      IfSigned(call, call.type, Mask::MatrixResultSignedComponentsKHR));
}

ExprId MatrixLine(Call& call, Operands operands, size_t matrix_index) {
  constexpr int64_t kBitsInAFactorsLine = 256;
  const TypeId matrix = call.tree[call.arguments[matrix_index]].type;
  const ast::Type array = call.tree.TypeOf(operands[0]);
  const ScalarKind kind = call.tree[matrix].scalar;
  if (!array.is_array() ||
      (array.element != ast::kUintType && array.element != call.tree[matrix].element))
    return call.Reject("the array", "of the matrix's components, or of 'uint'");
  const std::optional<int64_t> use = TypeOperand(call.tree, matrix, kMatrixUse);
  const bool is_factor = use && *use != Raw(Use::MatrixAccumulatorKHR);
  const bool takes_kind = kind == ScalarKind::kFloat || kind == ScalarKind::kFloat16 ||
                          (IsInteger(kind) && BitsOf(kind) == (is_factor ? 8 : 32));
  if (!use || !takes_kind ||
      TypeOperand(call.tree, matrix, kMatrixScope) != Raw(spv::Scope::Subgroup))
    return call.Reject("the matrix", "a subgroup's, of components that its use allows");
  const std::optional<int64_t> length =
      TypeOperand(call.tree, matrix, *use == Raw(Use::MatrixBKHR) ? kMatrixRows : kMatrixColumns);
  if (is_factor && length && *length * BitsOf(kind) != kBitsInAFactorsLine)
    return call.Reject("each line of the matrix", "256 bits long");
  const int64_t bits = is_factor ? kBitsInAFactorsLine : length.value_or(0) * BitsOf(kind);
  if (bits != 0 && array.length() == ExprId::kNone &&
      BitsIn(call.tree, call.tree[operands[0]].type) != bits)
    return call.Reject("the array", "as large as a line of the matrix");
  return operands[0];
}

ExprId ArraysOfOneElement(Call& call, Operands operands) {
  const TypeId from = call.tree[operands[0]].type;
  const bool fits = IsConvertibleArray(call.tree, from) && call.tree[call.type].is_array() &&
                    call.tree[call.type].element == call.tree[from].element;
  return fits ? operands[0] : call.NoOverload();
}

ExprId ArraysOfOneSize(Call& call, Operands operands) {
  const TypeId from = call.tree[operands[0]].type;
  if (!IsConvertibleArray(call.tree, from) || !IsConvertibleArray(call.tree, call.type))
    return call.NoOverload();
  const bool is_specialized =
      call.tree[from].length() != ExprId::kNone || call.tree[call.type].length() != ExprId::kNone;
  return is_specialized || BitsIn(call.tree, from) == BitsIn(call.tree, call.type)
             ? operands[0]
             : call.Reject("the arrays", "of one size in bytes");
}

}  // namespace shale::glsl
