#include "frontend/sema/operators.h"

#include "frontend/sema/access.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/conversions.h"

namespace shale::sema {
namespace {

using ast::ExprId;
using ast::Operator;
using ast::Type;
using ast::TypeId;

constexpr Error<std::string_view, TypeId> kBadOperand{"bad-operand",
                                                      "'{0}' cannot be applied to '{1}'"};
constexpr Error<std::string_view, const char*, TypeId, TypeId> kBadOperands{
    "bad-operands", "'{0}{1}' cannot be applied to '{2}' and '{3}'"};
constexpr Error<TypeId> kAssignsUnsized{"assigns-unsized",
                                        "'{0}' has no size yet, so it cannot be assigned"};
constexpr Error<TypeId, TypeId> kBadBranches{
    "bad-branches", "the two results, '{0}' and '{1}', have no common type"};
constexpr Error<TypeId, TypeId> kBadSelector{"bad-condition",
                                             "'{0}' cannot choose between values of type '{1}'"};
constexpr Error<TypeId> kChoosesOpaque{"chooses-opaque",
                                       "'?:' cannot choose between values of type '{0}'"};

constexpr std::string_view kAsOperand = "for this operator";

bool IsLiteralType(const Type& type) { return type.is_numeric() && IsLiteral(type.scalar); }

bool IsKnown(const ast::Expr& expr) { return expr.is_constant() || expr.is_spec_constant(); }

BinaryPlan PlanOperands(Context& context, Operator op, ExprId& left, ExprId& right) {
  const ast::Tree& tree = context.tree;
  const BinaryPlan plan = PlanBinary(context, op, tree[left].type, tree[right].type);
  // An operation on literal types may stand only if it folds.
  if (!plan || !IsLiteralType(tree[plan.left]) ||
      (tree[left].is_constant() && tree[right].is_constant()))
    return plan;
  left = Materialize(context, left);
  right = Materialize(context, right);
  return PlanBinary(context, op, tree[left].type, tree[right].type);
}

ExprId RightOperand(Context& context, SourceLoc loc, const BinaryPlan& plan, ExprId right) {
  right = Coerce(context, loc, right, plan.right, kAsOperand);
  if (!ast::IsShift(plan.op) || !context.rules.masks_shift_counts) return right;
  Builder build(context, loc);
  return build.Binary(Operator::kBitAnd, right,
                      build.Number(plan.right, BitsOf(context.types[plan.left].scalar) - 1));
}

ExprId Increment(Context& context, SourceLoc loc, Operator op, ExprId place) {
  const Type& type = context.tree.TypeOf(place);
  if (!CheckWritable(context, loc, place)) return ExprId::kNone;
  if ((!type.is_numeric() && type.kind != ast::TypeKind::kCooperative) ||
      type.scalar == ScalarKind::kBool)
    return context.Fail(loc, kBadOperand, ast::Spelling(op), context.tree[place].type);
  return Builder(context, loc).Unary(op, place);
}

// The place keeps its shape, and where nothing converts back, its kind too.
BinaryPlan PlanCompound(Context& context, Operator op, ExprId place, ExprId& value) {
  const TypeId target = context.tree[place].type;
  BinaryPlan plan = PlanOperands(context, op, place, value);
  if (!plan) return plan;
  const Type& right = context.types[plan.right];
  if (context.rules.converts_shapes && context.types[target].is_numeric()) {
    plan.left = context.types.WithScalar(target, context.types[plan.left].scalar);
    if (!right.is_scalar()) plan.right = plan.left;
    return plan;
  }
  const bool keeps_shape = plan.op == Operator::kMatrixProduct
                               ? right.is_matrix() && right.columns == right.count
                               : right.is_scalar() || !context.types[target].is_scalar();
  return plan.left == target && keeps_shape ? plan : BinaryPlan();
}

ExprId CompoundAssign(Context& context, SourceLoc loc, Operator op, ExprId place, ExprId value) {
  const TypeId target = context.tree[place].type;
  const BinaryPlan plan = PlanCompound(context, op, place, value);
  if (!plan)
    return context.Fail(loc, kBadOperands, ast::Spelling(op), "=", target,
                        context.tree[value].type);
  return Builder(context, loc)
      .Make({.kind = ast::ExprKind::kAssign,
             .op = plan.op,
             .flags = ast::ExprFlag::kHasEffects,
             .type = target,
             .payload = Raw(plan.left)},
            {Read(context, place), RightOperand(context, loc, plan, value)});
}

// The type of `?:` before its condition has any say in the shape.
TypeId BranchType(Context& context, SourceLoc loc, ExprId condition, ExprId& if_true,
                  ExprId& if_false) {
  const ast::Tree& tree = context.tree;
  if (context.Failed(if_true) || context.Failed(if_false)) return TypeId::kNone;
  const TypeId a = tree[if_true].type;
  const TypeId b = tree[if_false].type;
  TypeId common = a == b ? a : CommonType(context, a, b);
  if (IsLiteralType(tree[common]) &&
      !(tree[condition].is_constant() && tree[if_true].is_constant() &&
        tree[if_false].is_constant())) {
    if_true = Materialize(context, if_true);
    if_false = Materialize(context, if_false);
    return CommonType(context, tree[if_true].type, tree[if_false].type);
  }
  if (common == TypeId::kNone && ConversionCost(context, b, a) != kImpossible) common = a;
  if (common == TypeId::kNone && ConversionCost(context, a, b) != kImpossible) common = b;
  if (common == TypeId::kNone) context.Report(loc, kBadBranches, a, b);
  return common;
}

// The operands have one shape. OpSelect takes no matrices.
ExprId SelectEach(Builder& build, ExprId condition, ExprId if_true, ExprId if_false) {
  const TypeId id = build.context().tree[if_true].type;
  const Type& type = build.context().types[id];
  if (!type.is_matrix())
    return build.Op(spv::Op::OpSelect, id, {condition, if_true, if_false}, "select");
  condition = build.Bind(condition);
  if_true = build.Bind(if_true);
  if_false = build.Bind(if_false);
  ExprId columns[4];
  for (uint32_t i = 0; i < type.columns; ++i) {
    columns[i] = SelectEach(build, build.Part(condition, i), build.Part(if_true, i),
                            build.Part(if_false, i));
  }
  return build.Finish(build.Construct(id, {columns, type.columns}));
}

}  // namespace

ExprId Unary(Context& context, SourceLoc loc, Operator op, ExprId operand) {
  operand = Read(context, operand);
  if (context.Failed(operand)) return ExprId::kNone;
  if (ast::IsIncrement(op)) return Increment(context, loc, op, operand);
  Builder build(context, loc);
  if (op == Operator::kNonUniform) return build.Unary(op, Materialize(context, operand));

  const TypeId id = context.tree[operand].type;
  const Type& type = context.types[id];
  ScalarKind kind = type.scalar;
  bool fits = type.is_numeric() || type.kind == ast::TypeKind::kCooperative;
  if (!context.rules.componentwise_operators) {
    fits = fits && (op != Operator::kLogicalNot || type.is_scalar());
  } else if (op == Operator::kLogicalNot) {
    kind = ScalarKind::kBool;
  } else if (kind == ScalarKind::kBool) {
    kind = ScalarKind::kInt;
  }
  const bool is_plus = op == Operator::kNone;
  if (!fits || ast::OpcodeFor(is_plus ? Operator::kNegate : op, kind) == spv::Op::OpNop) {
    return context.Fail(loc, kBadOperand, is_plus ? "+" : ast::Spelling(op), id);
  }
  if (kind != type.scalar) operand = build.Convert(operand, kind);
  return is_plus ? operand : build.Unary(op, operand);
}

ExprId Binary(Context& context, SourceLoc loc, Operator op, ExprId left, ExprId right) {
  if (context.Failed(left) || context.Failed(right)) return ExprId::kNone;
  const BinaryPlan plan = PlanOperands(context, op, left, right);
  if (!plan)
    return context.Fail(loc, kBadOperands, ast::Spelling(op), "", context.tree[left].type,
                        context.tree[right].type);
  left = Coerce(context, loc, left, plan.left, kAsOperand);
  right = RightOperand(context, loc, plan, right);
  return Builder(context, loc).Binary(plan.op, left, right);
}

ExprId Assign(Context& context, SourceLoc loc, Operator op, ExprId place, ExprId value) {
  if (!CheckWritable(context, loc, place) || context.Failed(value)) return ExprId::kNone;
  if (op != Operator::kNone) return CompoundAssign(context, loc, op, place, value);
  const TypeId type = context.tree[place].type;
  if (context.types[type].contents.Has(ast::Holds::kUnsizedArray))
    return context.Fail(loc, kAssignsUnsized, type);
  return Builder(context, loc)
      .Assign(place, Coerce(context, loc, value, type, "in this assignment"));
}

ExprId Conditional(Context& context, SourceLoc loc, ExprId condition, ExprId if_true,
                   ExprId if_false) {
  if (!context.rules.short_circuits)
    return SelectComponents(context, loc, condition, if_true, if_false);
  condition = Condition(context, loc, condition);
  const TypeId type = BranchType(context, loc, condition, if_true, if_false);
  const ast::Contents contents = context.types[type].contents;
  if (contents.Has(ast::Holds::kUnsizedArray) || type == ast::kStringType ||
      (contents.Has(ast::Holds::kOpaque) && !context.rules.assigns_opaque_values)) {
    return context.Fail(loc, kChoosesOpaque, type);
  }
  if_true = Coerce(context, loc, if_true, type, kAsOperand);
  return Builder(context, loc)
      .Select(condition, if_true, Coerce(context, loc, if_false, type, kAsOperand));
}

ExprId SelectComponents(Context& context, SourceLoc loc, ExprId condition, ExprId if_true,
                        ExprId if_false) {
  const ast::Tree& tree = context.tree;
  TypeId type = BranchType(context, loc, condition, if_true, if_false);
  if (type == TypeId::kNone || context.Failed(condition)) return ExprId::kNone;
  if (type == ast::kStringType) return context.Fail(loc, kChoosesOpaque, type);
  Builder build(context, loc);
  const bool one_condition =
      !tree.TypeOf(condition).is_numeric() || tree.TypeOf(condition).components() == 1;
  const bool all_known =
      IsKnown(tree[condition]) && IsKnown(tree[if_true]) && IsKnown(tree[if_false]);
  if (one_condition && (all_known || !(tree[type].is_scalar() || tree[type].is_vector()))) {
    condition = build.Bind(Condition(context, loc, condition));
    if (type == ast::kVoidType) return build.Finish(build.Comma({if_true, if_false}));
    if_true = build.Bind(Coerce(context, loc, if_true, type, kAsOperand));
    if_false = build.Bind(Coerce(context, loc, if_false, type, kAsOperand));
    return build.Finish(build.Select(condition, if_true, if_false));
  }
  if (!one_condition) {
    const TypeId shaped = CommonType(
        context, type, context.types.WithScalar(tree[condition].type, tree[type].scalar));
    if (shaped == TypeId::kNone) return context.Fail(loc, kBadSelector, tree[condition].type, type);
    type = shaped;
  }
  condition = Coerce(context, loc, condition, context.types.WithScalar(type, ScalarKind::kBool),
                     "as a condition");
  if_true = Coerce(context, loc, if_true, type, kAsOperand);
  return SelectEach(build, condition, if_true, Coerce(context, loc, if_false, type, kAsOperand));
}

ExprId Comma(Context& context, SourceLoc loc, ExprId left, ExprId right) {
  left = Materialize(context, left);
  return Builder(context, loc).Comma({left, Materialize(context, Read(context, right))});
}

}  // namespace shale::sema
