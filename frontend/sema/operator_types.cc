#include "frontend/sema/operator_types.h"

#include <algorithm>
#include <optional>

#include "frontend/sema/conversions.h"

namespace shale::sema {
namespace {

using ast::Holds;
using ast::Operator;
using ast::Type;
using ast::TypeId;
using ast::TypeKind;

bool IsLogical(Operator op) { return op >= Operator::kLogicalAnd && op <= Operator::kLogicalXor; }
bool IsEquality(Operator op) { return op == Operator::kEqual || op == Operator::kNotEqual; }

Operator WholeValueComparison(Operator op) {
  return op == Operator::kEqual ? Operator::kAllEqual : Operator::kAnyNotEqual;
}

std::optional<ScalarKind> CommonKind(const Context& context, const Type& a, const Type& b) {
  return a.scalar == b.scalar ? a.scalar : context.language.CommonKind(a.scalar, b.scalar);
}

// The shape in which two numbers are combined under Rules::converts_shapes.
TypeId CommonShape(Context& context, TypeId a, TypeId b) {
  const Type& x = context.types[a];
  const Type& y = context.types[b];
  if (y.is_scalar() || (y.components() == 1 && !x.is_scalar())) return a;
  if (x.components() == 1) return b;
  if (x.is_matrix() && y.is_matrix())
    return ast::MatrixType(x.scalar, std::min(x.columns, y.columns), std::min(x.count, y.count));
  const auto [smaller, larger] =
      y.components() < x.components() ? std::pair(b, a) : std::pair(a, b);
  const TypeId target = context.types.WithScalar(smaller, context.types[larger].scalar);
  return ConversionCost(context, larger, target) == kImpossible ? TypeId::kNone : smaller;
}

BinaryPlan PlanLogical(Context& context, Operator op, TypeId left, TypeId right) {
  const auto is_condition = [&](TypeId type) {
    return ConversionCost(context, type, ast::kBoolType) < kTruncationCost;
  };
  if (!is_condition(left) || !is_condition(right)) return {};
  if (op == Operator::kLogicalAnd) op = Operator::kAndThen;
  if (op == Operator::kLogicalOr) op = Operator::kOrElse;
  return {ast::kBoolType, ast::kBoolType, op};
}

// Cooperative types take a scalar only as a factor, and matrices do not convert it. A
// vector whose size is specialised (GL_EXT_long_vector) computes as other vectors do.
BinaryPlan PlanCooperative(Context& context, Operator op, TypeId left, TypeId right) {
  const bool left_is_whole = context.types[left].kind == TypeKind::kCooperative;
  const TypeId whole = left_is_whole ? left : right;
  const TypeId other = left_is_whole ? right : left;
  const Type& type = context.types[whole];
  const ast::SpirvType& details = context.types.SpirvOf(whole);
  const bool is_vector = details.name == "vector";
  if (is_vector && IsEquality(op) && left == right) return {left, right, WholeValueComparison(op)};
  if (ast::IsComparison(op) || ast::OpcodeFor(op, type.scalar) == spv::Op::OpNop ||
      (op == Operator::kModulo && IsFloat(type.scalar))) {
    return {};
  }
  if (left == right) {
    const bool lacks_product = details.opcode == spv::Op::OpTypeCooperativeMatrixNV;
    return op == Operator::kMultiply && lacks_product ? BinaryPlan() : BinaryPlan{left, right, op};
  }
  const bool converts = details.opcode == spv::Op::OpTypeCooperativeVectorNV;
  const bool fits = converts ? ConversionCost(context, other, type.element) != kImpossible
                             : other == type.element;
  if (!fits || (!is_vector && op != Operator::kMultiply)) return {};
  return left_is_whole ? BinaryPlan{whole, type.element, op} : BinaryPlan{type.element, whole, op};
}

// Arrays and structs can only be compared (GLSL 4.60, 5.9).
BinaryPlan PlanNonNumeric(Context& context, Operator op, TypeId left, TypeId right) {
  const Type& a = context.types[left];
  if (a.kind == TypeKind::kCooperative || context.types[right].kind == TypeKind::kCooperative)
    return PlanCooperative(context, op, left, right);
  const bool comparable = (a.is_array() || a.is_struct()) && context.rules.compares_aggregates &&
                          !a.contents.Has({Holds::kOpaque, Holds::kUnsizedArray,
                                           Holds::kSpecSizedArray, Holds::kPointer});
  if (!IsEquality(op) || left != right || !comparable) return {};
  return {left, right, WholeValueComparison(op)};
}

// HLSL's rules: every operator works on components, after the usual arithmetic conversions.
BinaryPlan PlanComponentwise(Context& context, Operator op, TypeId left, TypeId right) {
  const Type& a = context.types[left];
  const Type& b = context.types[right];
  const TypeId shape = CommonShape(context, left, right);
  std::optional<ScalarKind> kind = IsLogical(op)      ? ScalarKind::kBool
                                   : ast::IsShift(op) ? a.scalar
                                                      : CommonKind(context, a, b);
  if (shape == TypeId::kNone || !kind || (ast::IsShift(op) && IsFloat(b.scalar))) return {};
  if (kind == ScalarKind::kBool && !IsLogical(op) && !IsEquality(op)) kind = ScalarKind::kInt;
  if (op == Operator::kModulo) op = Operator::kRemainder;
  if (ast::OpcodeFor(op, *kind) == spv::Op::OpNop) return {};
  const auto operand = [&](const Type& type) {
    return type.is_scalar() ? ast::ScalarType(*kind) : context.types.WithScalar(shape, *kind);
  };
  return {operand(a), operand(b), op};
}

// GLSL 4.60, 5.9 and 5.10.
BinaryPlan PlanAlgebraic(Context& context, Operator op, TypeId left, TypeId right) {
  const Type& a = context.types[left];
  const Type& b = context.types[right];
  const bool same_shape = a.kind == b.kind && a.count == b.count && a.columns == b.columns;
  if (ast::IsShift(op)) {
    if (!IsInteger(a.scalar) || !IsInteger(b.scalar) || !(same_shape || b.is_scalar())) return {};
    return {left, right, op};
  }
  const std::optional<ScalarKind> kind = CommonKind(context, a, b);
  if (!kind || ast::OpcodeFor(op, *kind) == spv::Op::OpNop ||
      (op == Operator::kModulo && IsFloat(*kind)))
    return {};

  bool fits = same_shape || a.is_scalar() || b.is_scalar();
  if (IsEquality(op)) {
    fits = same_shape;
    if (!a.is_scalar()) op = WholeValueComparison(op);
  } else if (ast::IsComparison(op)) {
    fits = a.is_scalar() && b.is_scalar();
  } else if (op == Operator::kMultiply && (a.is_matrix() || b.is_matrix()) && !a.is_scalar() &&
             !b.is_scalar()) {
    fits = (a.is_matrix() ? a.columns : a.count) == b.count;
    op = Operator::kMatrixProduct;
  }
  if (!fits) return {};
  return {context.types.WithScalar(left, *kind), context.types.WithScalar(right, *kind), op};
}

}  // namespace

BinaryPlan PlanByRules(Context& context, Operator op, TypeId left, TypeId right) {
  if (IsLogical(op) && context.rules.short_circuits) return PlanLogical(context, op, left, right);
  if (!context.types[left].is_numeric() || !context.types[right].is_numeric())
    return PlanNonNumeric(context, op, left, right);
  if (context.rules.componentwise_operators) return PlanComponentwise(context, op, left, right);
  return PlanAlgebraic(context, op, left, right);
}

TypeId CommonType(Context& context, TypeId a, TypeId b) {
  const Type& x = context.types[a];
  const Type& y = context.types[b];
  if (!x.is_numeric() || !y.is_numeric()) return TypeId::kNone;
  const std::optional<ScalarKind> kind = CommonKind(context, x, y);
  if (!kind) return TypeId::kNone;
  if (context.rules.converts_shapes)
    return context.types.WithScalar(CommonShape(context, a, b), *kind);
  const TypeId common = context.types.WithScalar(a, *kind);
  return common == context.types.WithScalar(b, *kind) ? common : TypeId::kNone;
}

}  // namespace shale::sema
