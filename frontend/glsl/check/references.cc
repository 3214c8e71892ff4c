#include "frontend/glsl/check/references.h"

#include <cstdint>
#include <string_view>

#include "frontend/glsl/features.h"
#include "frontend/sema/access.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/conversions.h"
#include "middle/layout/layout.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::Operator;
using ast::TypeId;

constexpr TypeId kAddressType = ast::ScalarType(ScalarKind::kUint64);
constexpr TypeId kAddressPairType = ast::VectorType(ScalarKind::kUint, 2);

// The distance in bytes between neighbouring blocks, as a constant of this kind.
ExprId Stride(Context& context, SourceLoc loc, TypeId reference, ScalarKind kind) {
  constexpr Error<TypeId> kNoSize{
      "reference-arithmetic", "'{0}' has no fixed size, so its references cannot be computed with"};
  const TypeId block = context.tree[reference].element;
  const ast::Struct& declaration = context.types.StructOf(block);
  if (declaration.members.empty() || context.tree[block].contents.Has(ast::Holds::kUnsizedArray))
    return context.Fail(loc, kNoSize, reference);
  layout::Layouts& layouts = context.layouts;
  const layout::Rules rules{declaration.packing};
  const ast::Member& last = declaration.members.back();
  const uint64_t end = uint64_t{layouts.Of(block, rules).offsets.back()} +
                       layouts.Of(last.type, rules.For(last.qualifiers)).size;
  const uint64_t alignment = declaration.reference_alignment;
  return context.tree.AddScalar(loc, kind, (end + alignment - 1) / alignment * alignment);
}

// Looks through the conversion that made a reference, so that constant addresses fold.
ExprId ConvertAddress(sema::Builder& build, ExprId value, TypeId type) {
  const ast::Tree& tree = build.context().tree;
  const ast::Expr& expr = tree[value];
  const bool from_constant =
      expr.kind == ast::ExprKind::kConvert && tree[expr.type].is_buffer_reference() &&
      tree[expr.operands[0]].is_constant() && tree[expr.operands[0]].type == kAddressType &&
      type != kAddressPairType;
  return build.Convert(from_constant ? expr.operands[0] : value, type);
}

bool IsCount(const ast::Type& type) { return type.is_scalar() && IsInteger(type.scalar); }

}  // namespace

ExprId ReferenceArithmetic(Context& context, SourceLoc loc, Operator op, ExprId left,
                           ExprId right) {
  constexpr Error<std::string_view, TypeId, TypeId> kBadOperands{
      "bad-operands", "'{0}' cannot be applied to '{1}' and '{2}'"};
  left = sema::Read(context, left);
  right = sema::Read(context, right);
  if (context.Failed(left) || context.Failed(right)) return ExprId::kNone;
  const TypeId a = context.tree[left].type;
  const TypeId b = context.tree[right].type;
  const bool is_distance = op == Operator::kSubtract && a == b;
  const bool count_first = op == Operator::kAdd && IsCount(context.tree[a]);
  const bool count_last =
      (op == Operator::kAdd || op == Operator::kSubtract) && IsCount(context.tree[b]);
  if (!is_distance && !count_first && !count_last)
    return context.Fail(loc, kBadOperands, ast::Spelling(op), a, b);
  if (!context.Require(feature::kReferenceArithmetic, loc, "arithmetic on a buffer reference"))
    return ExprId::kNone;

  sema::Builder build(context, loc);
  const auto address = [&](ExprId reference) {
    return ConvertAddress(build, reference, kAddressType);
  };
  if (is_distance) {
    const ExprId bytes = build.Binary(Operator::kSubtract, address(left), address(right));
    return build.Binary(Operator::kDivide, build.Convert(bytes, ScalarKind::kInt64),
                        Stride(context, loc, a, ScalarKind::kInt64));
  }
  const TypeId type = count_first ? b : a;
  const auto bytes = [&](ExprId count) {
    const bool is_signed = IsSigned(context.tree.TypeOf(count).scalar);
    if (is_signed) count = build.Convert(count, ScalarKind::kInt64);
    return build.Binary(Operator::kMultiply, build.Convert(count, kAddressType),
                        Stride(context, loc, type, ScalarKind::kUint64));
  };
  return build.Convert(count_first ? build.Binary(op, bytes(left), address(right))
                                   : build.Binary(op, address(left), bytes(right)),
                       type);
}

ExprId AdvanceReference(Context& context, SourceLoc loc, Operator op, ExprId place, ExprId count) {
  if (!sema::CheckWritable(context, loc, place)) return ExprId::kNone;
  sema::Builder build(context, loc);
  const TypeId type = context.tree[place].type;
  place = build.BindPlace(place);
  const ExprId moved = ReferenceArithmetic(context, loc, op, place, count);
  return build.Finish(
      build.Assign(place, sema::Coerce(context, loc, moved, type, "in this assignment")));
}

ExprId ConvertReference(Context& context, SourceLoc loc, TypeId type, View<ExprId> arguments) {
  constexpr Error<> kWrongType{
      "bad-constructor",
      "a buffer reference converts only to and from another, a 'uint64_t' or a 'uvec2'"};
  if (arguments.size() != 1) return context.Fail(loc, kWrongType);
  const ExprId value = sema::Read(context, arguments[0]);
  if (context.Failed(value)) return ExprId::kNone;
  const TypeId other = context.tree[type].is_buffer_reference() ? context.tree[value].type : type;
  if (other == kAddressPairType) {
    context.Require(feature::With(Extension::EXT_buffer_reference_uvec2), loc,
                    "converting between a buffer reference and a 'uvec2'");
  } else if (other != kAddressType && !context.tree[other].is_buffer_reference()) {
    return context.Fail(loc, kWrongType);
  }
  sema::Builder build(context, loc);
  return ConvertAddress(build, value, type);
}

}  // namespace shale::glsl
