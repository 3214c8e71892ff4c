// The implicit conversions that HLSL has beyond those between numbers ([Conv]).
#pragma once

#include <span>

#include "frontend/hlsl/parser/parser.h"
#include "frontend/sema/builder.h"

namespace shale::hlsl {

// An enumeration's integer, or else `value` itself.
inline ExprId Decay(Parser& p, ExprId value) {
  if (!p.IsEnum(p.TypeOf(value))) return value;
  return sema::Builder(p, p.tree[value].loc).Retype(value, p.tree.TypeOf(value).element);
}
// Decays each in place.
std::span<ExprId> DecayAll(Parser& p, std::span<ExprId> values);

// What a ConstantBuffer holds, or else `value` itself.
ExprId Contents(Parser& p, ExprId value);

// An enumeration, a bool or a vector of one as an integer scalar. Anything else is left as it is.
ExprId AsInteger(Parser& p, ExprId value);
// The same, and a float is cut down to an integer too.
ExprId AsIndex(Parser& p, ExprId value);

// As sema::Language::OtherCost and ConvertOther.
sema::Cost ImplicitCost(Parser& p, TypeId from, TypeId to);
ExprId ConvertImplicitly(Parser& p, ExprId value, TypeId to);

}  // namespace shale::hlsl
