#include "middle/lower/expressions.h"

#include <algorithm>
#include <cstdint>

#include "middle/ir/types.h"
#include "middle/lower/calls.h"
#include "middle/lower/constants.h"
#include "middle/lower/construct.h"
#include "middle/lower/convert.h"
#include "middle/lower/emit.h"
#include "middle/lower/instructions.h"
#include "middle/lower/memory.h"
#include "middle/lower/operators.h"
#include "middle/lower/parts.h"
#include "middle/lower/statements.h"
#include "middle/lower/texels.h"
#include "middle/lower/types.h"
#include "middle/lower/variables.h"

namespace shale::lower {
namespace {

using enum spv::Op;
using ast::Expr;
using ast::ExprId;
using ast::ExprKind;
using ast::Operator;
using ir::Id;

// A front end may make several nodes of one level of the source's nesting.
constexpr uint32_t kNodesPerLevel = 3;

// Whether evaluating `id` is harmless and costs less than branching around it.
bool IsTrivial(const Context& context, ExprId id, uint32_t depth = 2) {
  const Expr& expr = context.tree[id];
  if (expr.is_constant() || expr.is_spec_constant()) return true;
  if (expr.kind == ExprKind::kVariable) {
    const ast::Storage storage = context.tree[expr.variable()].storage();
    return storage <= ast::Storage::kInput || storage == ast::Storage::kInParameter;
  }
  const bool is_simple = expr.kind == ExprKind::kSwizzle ||
                         (expr.kind == ExprKind::kUnary && expr.op <= Operator::kLogicalNot) ||
                         (expr.kind == ExprKind::kBinary && IsComparison(expr.op));
  return is_simple && depth != 0 && std::ranges::all_of(expr.operands, [&](ExprId operand) {
           return IsTrivial(context, operand, depth - 1);
         });
}

Id ShortCircuit(Context& context, const Expr& expr, Id left) {
  ir::Builder& builder = *context.builder;
  builder.BeginIf(left);
  if (expr.op == Operator::kAndThen) {
    builder.Else({LowerValue(context, expr.operands[1])});
    builder.End({context.module.Bool(false)});
  } else {
    builder.Else({context.module.Bool(true)});
    builder.End({LowerValue(context, expr.operands[1])});
  }
  return builder.Phi(context.module.BoolType());
}

Id Binary(Context& context, const Expr& expr, Id left) {
  if (expr.op >= Operator::kAndThen && !IsTrivial(context, expr.operands[1])) {
    return ShortCircuit(context, expr, left);
  }
  const Id right = LowerValue(context, expr.operands[1]);
  const Operation operation(context, expr);
  return ApplyBinary(context, expr.op, {left, context.tree[expr.operands[0]].type},
                     {right, context.tree[expr.operands[1]].type}, expr.type);
}

bool NeedsBranches(const Context& context, const Expr& select) {
  const ast::Type& type = context.TypeOf(select.type);
  return !type.is_numeric() || HasColumns(type) || !IsTrivial(context, select.operands[1]) ||
         !IsTrivial(context, select.operands[2]);
}

Id SelectAtOnce(Context& context, const Expr& expr, Id condition) {
  const Id if_true = LowerValue(context, expr.operands[1]);
  const Id if_false = LowerValue(context, expr.operands[2]);
  ir::Module& module = context.module;
  if (context.version < SpirvVersion::k1_4 || expr.is_spec_constant()) {
    const uint32_t size = context.TypeOf(expr.type).components();
    condition = Splat(context, module.VectorType(module.BoolType(), size), condition);
  }
  const Operation operation(context, expr);
  return Emit(context, OpSelect, module[if_true].type, {condition, if_true, if_false});
}

// A chain on last operands may be long, so it is walked by a loop.
Id SelectByBranches(Context& context, const Expr& first, Id condition) {
  ir::Builder& builder = *context.builder;
  const size_t count = first.type == ast::kVoidType ? 0 : 1;
  const uint32_t outer = context.steps.size();
  Id type = Id::kNone;
  for (const Expr* expr = &first;; condition = LowerValue(context, expr->operands[0])) {
    builder.BeginIf(condition);
    const ir::Operand if_true = LowerValue(context, expr->operands[1]);
    builder.Else({&if_true, count});
    if (type == Id::kNone) type = context.module[if_true.id()].type;
    context.steps.push_back(expr);
    expr = &context.tree[expr->operands[2]];
    if (expr->kind != ExprKind::kSelect || expr->type != first.type ||
        !NeedsBranches(context, *expr))
      break;
  }
  ir::Operand value = LowerValue(context, context.steps.back()->operands[2]);
  for (; context.steps.size() > outer; context.steps.pop_back()) {
    builder.End({&value, count});
    if (count == 0) continue;
    NoteMoved(context, type);
    const Operation operation(context, *context.steps.back());
    value = builder.Phi(type, context.flags);
  }
  return count == 0 ? Id::kNone : value.id();
}

Id Select(Context& context, const Expr& expr, Id condition) {
  return NeedsBranches(context, expr) ? SelectByBranches(context, expr, condition)
                                      : SelectAtOnce(context, expr, condition);
}

Id Increment(Context& context, const Expr& expr, Place& place) {
  const Id before = Load(context, place);
  const ScalarKind kind = context.TypeOf(expr.type).scalar;
  const bool up = expr.op == Operator::kPreIncrement || expr.op == Operator::kPostIncrement;
  Id after = Id::kNone;
  {
    const Operation operation(context, expr);
    const Id one = Number(context, context.module.ScalarType(kind), kind, 1);
    after = ApplyBinary(context, up ? Operator::kAdd : Operator::kSubtract, {before, expr.type},
                        {one, ast::ScalarType(kind)}, expr.type);
  }
  Store(context, place, after);
  return expr.op <= Operator::kPreDecrement ? after : before;
}

// The result of OpSampledImage cannot be copied, so it is marked itself.
void NonUniform(Context& context, Place& place) {
  place.qualifiers.Add(ast::Qualifier::kNonUniform);
  if (!place.is_value()) return;
  const ir::Inst& value = context.module[place.base];
  if (!IsOpaque(context.module, value.type) || value.kind != ir::Kind::kOperation) {
    place.base = context.builder->Emit(OpCopyObject, value.type, {place.base});
  }
  MarkNonUniform(context, place.base);
}

Id Unary(Context& context, const Expr& expr, Place& place) {
  if (IsIncrement(expr.op)) return Increment(context, expr, place);
  const Id value = Load(context, place);
  const Operation operation(context, expr);
  return ApplyUnary(context, expr.op, {value, expr.type});
}

Id Combine(Context& context, const Expr& expr, Place& place) {
  const Id right = LowerValue(context, expr.operands[1]);
  const Id before = Load(context, place);
  const ast::TypeId type = context.tree[expr.operands[0]].type;
  const ast::TypeId computed = expr.computed_in() != ast::TypeId::kNone ? expr.computed_in() : type;
  Expr step = expr;
  step.type = computed;
  const Operation operation(context, step);
  const Id result =
      ApplyBinary(context, expr.op, {Convert(context, before, type, computed), computed},
                  {right, context.tree[expr.operands[1]].type}, computed);
  return Convert(context, result, computed, type);
}

Id Assign(Context& context, const Expr& expr, Place& place) {
  if (IsUsedInPlace(context, expr.type)) return Id::kNone;
  const Id value = expr.op != Operator::kNone ? Combine(context, expr, place)
                   : IsSmallConstant(context, expr.operands[1]) && !place.is_private()
                       ? NarrowConstant(context, context.tree[expr.operands[1]])
                       : LowerValueToStore(context, expr.operands[1]);
  MoveTo(context, expr.loc);
  Store(context, place, value);
  return place.bit_count == 0 ? value : ExtractBits(context, value, {0, place.bit_count});
}

// A vector of small numbers is widened before it is swizzled, which storage alone allows.
Id Conversion(Context& context, const Expr& expr, Place& place) {
  const ast::Type& stored = context.TypeOf(place.type);
  const ast::Type& target = context.TypeOf(expr.type);
  const ast::Swizzle swizzle = place.swizzle;
  if (swizzle.size > 1 && stored.is_vector() && BitsOf(stored.scalar) < BitsOf(target.scalar) &&
      BitsOf(stored.scalar) < 32) {
    place.swizzle = {};
    const Id whole = Load(context, place);
    const ast::TypeId widened = context.tree.types.Vector(target.scalar, stored.count);
    const Operation operation(context, expr);
    return ApplySwizzle(context, Convert(context, whole, place.type, widened), swizzle);
  }
  const Id value = Load(context, place);
  const Operation operation(context, expr);
  return Convert(context, value, context.tree[expr.operands[0]].type, expr.type);
}

void Dereference(Context& context, const Expr& expr, Place& place) {
  const ast::Type& pointer = context.TypeOf(place.type);
  const ast::QualifierSet qualifiers = place.qualifiers;
  place = PointedTo(context, Load(context, place), pointer.element);
  if (!pointer.is_buffer_reference()) {
    place.qualifiers = qualifiers & ast::kMemoryQualifiers;
    return;
  }
  place.rules = PlaceType(context, place.type, place.storage_class).representation.rules();
  place.alignment = expr.word();
  if (place.alignment == 0 && context.TypeOf(place.type).is_struct()) {
    const ast::Types& types = context.tree.types;
    place.alignment = types.StructOf(types.Unwrapped(place.type)).reference_alignment;
  }
  if (place.alignment == 0) place.alignment = context.layouts.Of(place.type, place.rules).alignment;
}

// The kinds that are lowered by applying them to the place of their first operand.
bool IsStep(const Expr& expr) {
  return expr.kind >= ExprKind::kMember && expr.kind <= ExprKind::kSplat;
}

Id Compute(Context& context, const Expr& expr, Place& operand) {
  switch (expr.kind) {
    case ExprKind::kUnary:
      return Unary(context, expr, operand);
    case ExprKind::kBinary:
      return Binary(context, expr, Load(context, operand));
    case ExprKind::kAssign:
      return Assign(context, expr, operand);
    case ExprKind::kSelect:
      return Select(context, expr, Load(context, operand));
    case ExprKind::kConvert:
      return Conversion(context, expr, operand);
    default: {
      const Id scalar = Load(context, operand);
      const Operation operation(context, expr);
      return Splat(context, ValueType(context, expr.type), scalar);
    }
  }
}

void ApplyStep(Context& context, const Expr& expr, Place& place) {
  switch (expr.kind) {
    case ExprKind::kMember:
      return SelectMember(context, place, expr.member());
    case ExprKind::kIndex:
      return SelectElement(context, place, LowerValue(context, expr.operands[1]));
    case ExprKind::kSwizzle:
      return SelectComponents(context, place, expr.swizzle());
    case ExprKind::kBitField:
      return SelectBits(context, place, expr.bit_field());
    case ExprKind::kDereference:
      return Dereference(context, expr, place);
    case ExprKind::kTexel:
      return SelectTexel(context, place, expr);
    case ExprKind::kRetype:
      // A block may be seen as a plain struct with the same members.
      if (context.TypeOf(expr.type).is_struct()) place.type = expr.type;
      return;
    case ExprKind::kComma:
      for (const ExprId operand : expr.operands.subspan(1)) place = LowerPlace(context, operand);
      return;
    default:
      break;
  }
  if (expr.op == Operator::kNonUniform) return NonUniform(context, place);
  // An image keeps the place, and so the format and qualifiers, of its variable.
  if (expr.kind == ExprKind::kConvert &&
      context.tree[place.type].contents.Has(ast::Holds::kOpaque) &&
      !context.TypeOf(expr.type).is_struct()) {
    return;
  }
  place.Become(Compute(context, expr, place), expr.type);
}

Place Let(Context& context, const Expr& expr) {
  const uint32_t outer = context.bound.size();
  for (const ExprId id : expr.operands.first(expr.operands.size() - 1)) {
    const Expr& operand = context.tree[id];
    const bool is_place = operand.kind == ExprKind::kAddress;
    Place place = LowerPlace(context, is_place ? operand.operands[0] : id);
    if (!is_place && !IsUsedInPlace(context, operand.type) &&
        place.storage_class != spv::StorageClass::UniformConstant) {
      const ast::QualifierSet qualifiers = place.qualifiers;
      place.Become(Load(context, place), operand.type);
      place.qualifiers = qualifiers;
    }
    context.bound.push_back({id, place});
  }
  const Place result = LowerPlace(context, expr.operands.back());
  while (context.bound.size() > outer) context.bound.pop_back();
  return result;
}

Place BoundPlace(Context& context, const Expr& expr) {
  for (uint32_t i = context.bound.size(); i-- > 0;) {
    if (context.bound[i].expr == expr.bound()) return context.bound[i].place;
  }
  return LowerPlace(context, expr.bound());
}

Id ComputeRoot(Context& context, const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::kConstant:
      return LowerConstant(context, expr);
    case ExprKind::kString:
      return context.module.String(expr.string());
    case ExprKind::kLiteral:
      return context.module.Uint(expr.word());
    case ExprKind::kConstruct:
      return LowerConstruct(context, expr);
    case ExprKind::kCall:
      return LowerCall(context, expr);
    case ExprKind::kInstruction:
      return LowerInstruction(context, expr, context.tree[expr.instruction()]);
    case ExprKind::kAddress:
      return LowerAddress(context, expr);
    case ExprKind::kStatement:
      LowerStatement(context, expr.statement());
      return Id::kNone;
    default:
      return context.module.Undef(ValueType(context, expr.type));
  }
}

Place RootPlace(Context& context, const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::kVariable:
      return PlaceOf(context, expr.variable());
    case ExprKind::kLet:
      return Let(context, expr);
    case ExprKind::kBound:
      return BoundPlace(context, expr);
    default:
      return Place::Of(ComputeRoot(context, expr), expr.type);
  }
}

[[gnu::cold]] Place TooDeep(Context& context, const Expr& expr) {
  NestingGuard::ReportTooDeep(context.tree.compilation, expr.loc);
  return NewTemporary(context, expr.type);
}

}  // namespace

// A chain on first operands may be of any length, so it is walked by a loop.
Place LowerPlace(Context& context, ExprId id) {
  const Expr* expr = &context.tree[id];
  const bool too_deep = ++context.depth > kNodesPerLevel * context.tree.compilation.limits.nesting;
  const uint32_t outer = context.steps.size();
  for (; !too_deep && IsStep(*expr); expr = &context.tree[expr->operands[0]])
    context.steps.push_back(expr);
  Place place = too_deep ? TooDeep(context, *expr) : RootPlace(context, *expr);
  while (context.steps.size() > outer) {
    expr = context.steps.back();
    context.steps.pop_back();
    ApplyStep(context, *expr, place);
  }
  --context.depth;
  return place;
}

Id LowerValue(Context& context, ExprId id) {
  const Expr& expr = context.tree[id];
  if (expr.is_constant()) return LowerConstant(context, expr);
  Place place = expr.kind == ExprKind::kVariable ? PlaceOf(context, expr.variable())
                                                 : LowerPlace(context, id);
  return Load(context, place);
}

Id LowerValueToStore(Context& context, ExprId id) {
  Place place = LowerPlace(context, id);
  return LoadAsStored(context, place);
}

}  // namespace shale::lower
