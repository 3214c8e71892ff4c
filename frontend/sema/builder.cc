#include "frontend/sema/builder.h"

#include <algorithm>
#include <span>

#include "frontend/sema/constants.h"
#include "frontend/sema/folding.h"
#include "middle/fold/numbers.h"

namespace shale::sema {
namespace {

using ast::Expr;
using ast::ExprFlag;
using ast::ExprId;
using ast::ExprKind;
using ast::Operator;
using ast::Precision;
using ast::Qualifier;
using ast::Type;
using ast::TypeId;

// The operands that decide an operation's precision (ESSL 3.20, 4.7.3).
View<ExprId> PrecisionSources(const Expr& expr, View<ExprId> operands) {
  switch (expr.kind) {
    case ExprKind::kIndex:
      return operands.first(1);
    case ExprKind::kBinary:
    case ExprKind::kAssign:
      return ast::IsShift(expr.op) ? operands.first(1) : operands;
    case ExprKind::kComma:
    case ExprKind::kLet:
      return operands.last(1);
    case ExprKind::kMember:
    case ExprKind::kCall:
      return {};
    default:
      return operands;
  }
}

Precision InferPrecision(const ast::Tree& tree, const Expr& expr, View<ExprId> operands) {
  const Type& type = tree[tree.types.WithoutArrays(expr.type)];
  if (type.is_struct() || (type.is_numeric() && type.scalar == ScalarKind::kBool))
    return Precision::kNone;
  Precision precision = Precision::kNone;
  for (ExprId operand : PrecisionSources(expr, operands))
    precision = std::max(precision, tree[operand].precision);
  return precision;
}

TypeId ProductType(const Type& left, const Type& right) {
  if (!left.is_matrix()) return ast::VectorType(left.scalar, right.columns);
  if (!right.is_matrix()) return ast::VectorType(left.scalar, left.count);
  return ast::MatrixType(left.scalar, right.columns, left.count);
}

TypeId BinaryType(ast::Types& types, Operator op, TypeId left, TypeId right) {
  if (op == Operator::kMatrixProduct) return ProductType(types[left], types[right]);
  if (op > Operator::kMatrixProduct) return ast::kBoolType;
  const TypeId shape = types[left].is_scalar() ? right : left;
  return types.WithScalar(shape, ast::IsComparison(op) ? ScalarKind::kBool : types[left].scalar);
}

// Writing only is said of an image's texels, not of the image.
Flags<ExprFlag, uint8_t> AccessFlags(const ast::Qualifiers& qualifiers, const Type& type) {
  if (qualifiers.Has(Qualifier::kWriteOnly) && !type.contents.Has(ast::Holds::kOpaque))
    return ExprFlag::kWriteOnly;
  return {};
}

void RecordDefaultValue(Context& context, ExprId id) {
  const Expr expr = context.tree[id];
  const std::span<ExprId> defaults = context.arena.Copy(expr.operands);
  for (ExprId& operand : defaults) {
    operand = DefaultValue(context, operand);
    if (operand == ExprId::kNone) return;
  }
  context.default_values[id] = Fold(context.tree, expr, defaults);
}

}  // namespace

ExprId Builder::Make(const Expr& expr, View<ExprId> operands) {
  bool all_constant = !operands.empty();
  bool all_known = all_constant;
  for (ExprId id : operands) {
    const Expr& operand = tree_[id];
    if (operand.type == TypeId::kNone) return ExprId::kNone;
    all_constant &= operand.is_constant();
    all_known &= operand.is_constant() || operand.is_spec_constant();
  }
  if (expr.type == TypeId::kNone) return ExprId::kNone;
  const Precision precision = context_.rules.has_precision && expr.precision == Precision::kNone
                                  ? InferPrecision(tree_, expr, operands)
                                  : expr.precision;

  ExprId id = ExprId::kNone;
  if (all_constant) {
    if (!context_.Spend(loc_, FoldingCost(tree_, expr, operands))) return ExprId::kNone;
    id = Fold(tree_, expr, operands);
  }
  const bool folded = id != ExprId::kNone;
  if (!folded) id = tree_.AddExpr(expr, operands);
  tree_.exprs[id].loc = loc_;
  tree_.exprs[id].precision = precision;
  if (folded || !all_known) return id;

  const bool specializes = CanSpecialize(tree_, expr, operands);
  tree_.exprs[id].flags.Set(ExprFlag::kSpecConstant, specializes);
  if (specializes && !all_constant) RecordDefaultValue(context_, id);
  return id;
}

ExprId Builder::Number(TypeId type, double value) {
  const std::span<ScalarBits> scalars =
      context_.arena.NewArray<ScalarBits>(tree_.types.ScalarCount(type));
  std::ranges::fill(scalars, fold::FromDouble(tree_[type].scalar, value));
  return tree_.AddConstant(loc_, type, scalars);
}

ExprId Builder::Variable(ast::VariableId variable) {
  ast::Variable& declaration = tree_[variable];
  declaration.qualifiers.flags.Add(Qualifier::kUsed);
  if (declaration.type == TypeId::kNone) return ExprId::kNone;
  if (declaration.storage() == ast::Storage::kConstant) {
    if (declaration.initializer == ExprId::kNone) return ExprId::kNone;
    Expr value = tree_[declaration.initializer];
    if (!value.is_constant()) return declaration.initializer;
    value.loc = loc_;
    value.precision = declaration.qualifiers.precision;
    return tree_.exprs.Add(value);
  }
  Expr expr{.kind = ExprKind::kVariable,
            .precision = declaration.qualifiers.precision,
            .flags = AccessFlags(declaration.qualifiers, tree_[declaration.type]),
            .type = declaration.type,
            .loc = loc_,
            .payload = Raw(variable)};
  if (declaration.storage() != ast::Storage::kSpecConstant) return tree_.exprs.Add(expr);
  expr.flags.Add(ExprFlag::kSpecConstant);
  const ExprId id = tree_.exprs.Add(expr);
  context_.default_values[id] = DefaultValue(context_, declaration.initializer);
  return id;
}

ExprId Builder::Temporary(TypeId type) {
  return Variable(tree_.variables.Add(
      {.type = type, .loc = loc_, .qualifiers = {.flags = Qualifier::kCompilerMade}}));
}

ExprId Builder::Member(ExprId base, uint32_t index) {
  if (context_.Failed(base)) return ExprId::kNone;
  const ast::Member& member = tree_.types.Members(tree_[base].type)[index];
  return Make({.kind = ExprKind::kMember,
               .precision = member.qualifiers.precision,
               .flags = AccessFlags(member.qualifiers, tree_[member.type]) |
                        (tree_[base].flags & ExprFlag::kWriteOnly),
               .type = member.type,
               .payload = index},
              {base});
}

ExprId Builder::Index(ExprId base, ExprId index) {
  return Make({.kind = ExprKind::kIndex,
               .flags = tree_[base].flags & ExprFlag::kWriteOnly,
               .type = tree_.TypeOf(base).element},
              {base, index});
}

ExprId Builder::Part(ExprId base, uint32_t index) {
  const Type& type = tree_.TypeOf(base);
  if (type.is_scalar()) return base;
  return type.is_struct() ? Member(base, index) : Index(base, Int(static_cast<int32_t>(index)));
}

ExprId Builder::Swizzle(ExprId base, ast::Swizzle swizzle) {
  const Type& type = tree_.TypeOf(base);
  if (type.is_scalar() && swizzle.size == 1) return base;
  return Make({.kind = ExprKind::kSwizzle,
               .flags = tree_[base].flags & ExprFlag::kWriteOnly,
               .type = ast::ScalarOrVectorType(type.scalar, swizzle.size),
               .payload = swizzle.Pack()},
              {base});
}

ExprId Builder::Components(ExprId base, uint32_t first, uint32_t count) {
  if (count > 1 && tree_.TypeOf(base).is_vector() && tree_.TypeOf(base).count == count) return base;
  ast::Swizzle swizzle;
  for (uint32_t i = 0; i < count; ++i) swizzle.Append(first + i);
  return Swizzle(base, swizzle);
}

ExprId Builder::Dereference(ExprId pointer) {
  const Expr& address = tree_[pointer];
  if (address.kind == ExprKind::kAddress) return address.operands[0];
  return Make(
      {.kind = ExprKind::kDereference, .type = tree_[tree_.types.Unwrapped(address.type)].element},
      {pointer});
}

ExprId Builder::Retype(ExprId value, TypeId type) {
  if (tree_[value].kind == ExprKind::kRetype) value = tree_[value].operands[0];
  return tree_[value].type == type ? value
                                   : Make({.kind = ExprKind::kRetype, .type = type}, {value});
}

ExprId Builder::Address(ExprId place, TypeId pointer_type) {
  return Make({.kind = ExprKind::kAddress, .type = pointer_type}, {place});
}

ExprId Builder::Unary(Operator op, ExprId operand) {
  Expr expr{.kind = ExprKind::kUnary, .op = op, .type = tree_[operand].type};
  expr.flags.Set(ExprFlag::kHasEffects, ast::IsIncrement(op));
  return Make(expr, {operand});
}

ExprId Builder::Binary(Operator op, ExprId left, ExprId right) {
  return Make({.kind = ExprKind::kBinary,
               .op = op,
               .type = BinaryType(tree_.types, op, tree_[left].type, tree_[right].type)},
              {left, right});
}

ExprId Builder::Assign(ExprId place, ExprId value) {
  return Make(
      {.kind = ExprKind::kAssign, .flags = ExprFlag::kHasEffects, .type = tree_[place].type},
      {place, value});
}

ExprId Builder::Select(ExprId condition, ExprId if_true, ExprId if_false) {
  return Make({.kind = ExprKind::kSelect, .type = tree_[if_true].type},
              {condition, if_true, if_false});
}

ExprId Builder::Comma(View<ExprId> operands) {
  if (operands.size() == 1) return operands[0];
  return Make({.kind = ExprKind::kComma, .type = tree_[operands.back()].type}, operands);
}

ExprId Builder::Convert(ExprId value, ScalarKind kind) {
  return Convert(value, tree_.types.WithScalar(tree_[value].type, kind));
}

ExprId Builder::Convert(ExprId value, TypeId type) {
  const Expr& expr = tree_[value];
  if (expr.type == type) return value;
  const Type& from = tree_[expr.type];
  const Type& to = tree_[type];
  // Most conversions are of literals, which need none of Make's generality.
  if (expr.is_constant() && from.is_scalar() && to.is_scalar() &&
      expr.precision == Precision::kNone) {
    return tree_.AddScalar(loc_, to.scalar,
                           fold::Convert(from.scalar, to.scalar, tree_.ScalarAt(value)));
  }
  return Make({.kind = ExprKind::kConvert, .type = type}, {value});
}

ExprId Builder::Splat(ExprId scalar, TypeId type) {
  return tree_[scalar].type == type ? scalar
                                    : Make({.kind = ExprKind::kSplat, .type = type}, {scalar});
}

ExprId Builder::Construct(TypeId type, View<ExprId> parts) {
  return parts.empty() ? Zero(type) : Make({.kind = ExprKind::kConstruct, .type = type}, parts);
}

ExprId Builder::Statement(ast::StmtId statement) {
  return Make({.kind = ExprKind::kStatement,
               .flags = ExprFlag::kHasEffects,
               .type = ast::kVoidType,
               .payload = Raw(statement)});
}

ExprId Builder::Op(spv::Op op, TypeId type, View<ExprId> operands, std::string_view name) {
  return Op({.opcode = Raw(op), .name = name}, type, operands);
}

ExprId Builder::Op(GLSLstd450 op, TypeId type, View<ExprId> operands, std::string_view name) {
  return Op({.opcode = Raw(op), .set = ast::InstructionSet::kGlslStd450, .name = name}, type,
            operands);
}

ExprId Builder::Op(const ast::Instruction& instruction, TypeId type, View<ExprId> operands) {
  Expr expr{.kind = ExprKind::kInstruction,
            .type = type,
            .payload = Raw(tree_.instructions.Add(instruction))};
  const bool takes_address = std::ranges::any_of(
      operands, [&](ExprId id) { return tree_[id].kind == ExprKind::kAddress; });
  expr.flags.Set(ExprFlag::kHasEffects,
                 type == ast::kVoidType || takes_address || instruction.user_written);
  return Make(expr, operands);
}

ExprId Builder::Bind(ExprId value) {
  const Expr& expr = tree_[value];
  if (expr.type == TypeId::kNone || expr.is_constant() || expr.is_spec_constant()) return value;
  bound_.push_back(value);
  if (expr.kind == ExprKind::kAddress && expr.type != ast::kVoidType) {
    // What is bound must not itself be an address, which would stand for its place.
    bound_.back() = Make({.kind = ExprKind::kRetype, .type = expr.type}, {value});
  }
  return Make({.kind = ExprKind::kBound,
               .precision = expr.precision,
               .type = expr.type,
               .payload = Raw(bound_.back())});
}

ExprId Builder::BindPlace(ExprId place) {
  const Expr& expr = tree_[place];
  if (expr.type == TypeId::kNone || expr.kind == ExprKind::kVariable || expr.is_constant())
    return place;
  bound_.push_back(Address(place));
  return Make({.kind = ExprKind::kBound,
               .precision = expr.precision,
               .type = expr.type,
               .payload = Raw(bound_.back())});
}

ExprId Builder::Finish(ExprId body) {
  if (bound_.empty()) return body;
  bound_.push_back(body);
  const ExprId let = Make({.kind = ExprKind::kLet, .type = tree_[body].type}, bound_.span());
  bound_.clear();
  return let;
}

}  // namespace shale::sema
