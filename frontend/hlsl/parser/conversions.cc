#include "frontend/hlsl/parser/conversions.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "frontend/hlsl/parser/casts.h"
#include "frontend/hlsl/parser/members.h"
#include "frontend/hlsl/resources/objects.h"
#include "frontend/sema/constructors.h"
#include "frontend/sema/conversions.h"

namespace shale::hlsl {
namespace {

constexpr sema::Cost kAggregateCost = sema::kReshapeCost;

ExprId ToScalar(Parser& p, ExprId value, ScalarKind kind) {
  return sema::ConvertNumber(p, p.tree[value].loc, value, ast::ScalarType(kind));
}

// Whether two aggregates have the same shape, and numbers that differ at most in their kind.
bool AreAlike(Parser& p, TypeId a, TypeId b) {
  if (a == b) return true;
  const ast::Type& left = p.types[a];
  const ast::Type& right = p.types[b];
  if (left.is_numeric() && right.is_numeric()) {
    return left.count == right.count && left.columns == right.columns;
  }
  if (left.is_array() && right.is_array()) {
    return left.count == right.count && left.count != 0 && AreAlike(p, left.element, right.element);
  }
  // Since HLSL 2021, one struct becomes another only by a cast.
  if (!left.is_struct() || !right.is_struct() || p.options.version >= LanguageVersion::k2021) {
    return false;
  }
  return std::ranges::equal(
      p.types.Members(a), p.types.Members(b),
      [&](const ast::Member& x, const ast::Member& y) { return AreAlike(p, x.type, y.type); });
}

// An array of resources may be passed where its size is left open.
bool DropsSize(const Parser& p, TypeId from, TypeId to) {
  return p.types[to].is_unsized_array() && p.types[from].is_array() &&
         p.types[from].element == p.types[to].element &&
         p.types[to].contents.Has(ast::Holds::kOpaque);
}

}  // namespace

std::span<ExprId> DecayAll(Parser& p, std::span<ExprId> values) {
  for (ExprId& value : values) value = Decay(p, value);
  return values;
}

ExprId Contents(Parser& p, ExprId value) {
  return p.IsObject(p.TypeOf(value)) ? ObjectContents(p, value) : value;
}

ExprId AsInteger(Parser& p, ExprId value) {
  value = Decay(p, value);
  const ast::Type& type = p.tree.TypeOf(value);
  if (!type.is_numeric() || type.components() != 1 || IsFloat(type.scalar)) return value;
  if (type.scalar == ScalarKind::kBool) return ToScalar(p, value, ScalarKind::kInt);
  return type.is_scalar() ? value : ToScalar(p, value, type.scalar);
}

ExprId AsIndex(Parser& p, ExprId value) {
  const ast::Type& type = p.tree.TypeOf(value);
  const bool is_float = type.is_numeric() && type.components() == 1 && IsFloat(type.scalar);
  return is_float ? ToScalar(p, value, ScalarKind::kUint) : AsInteger(p, value);
}

sema::Cost ImplicitCost(Parser& p, TypeId from, TypeId to) {
  if (p.IsObject(from) || p.IsObject(to)) return ObjectConversionCost(p, from, to);
  if (p.IsEnum(from)) {
    const bool is_scoped = p[p.scope_of_type.Get(from)].is_scoped;
    if (is_scoped || !p.types[to].is_numeric()) return sema::kImpossible;
    return 1 + sema::ConversionCost(p, p.types[from].element, to);
  }
  if (const std::optional<uint32_t> depth = DerivationDepth(p, from, to)) return *depth;
  if (DropsSize(p, from, to)) return 1;
  const bool is_small = p.types.ScalarCount(from) <= p.compilation.limits.value_scalars;
  return is_small && AreAlike(p, from, to) ? kAggregateCost : sema::kImpossible;
}

ExprId ConvertImplicitly(Parser& p, ExprId value, TypeId to) {
  const TypeId from = p.TypeOf(value);
  const SourceLoc loc = p.tree[value].loc;
  if (p.IsObject(from) || p.IsObject(to)) return ConvertObject(p, value, to);
  if (p.IsEnum(from)) return sema::ConvertNumber(p, loc, Decay(p, value), to);
  if (DropsSize(p, from, to)) return sema::Builder(p, loc).Convert(value, to);
  if (const ExprId base = BaseOf(p, loc, value, to); base != ExprId::kNone) return base;
  return ApplyInitializer(p, loc, to, sema::InitializerList(p, loc, {value}));
}

}  // namespace shale::hlsl
