// What follows a dot: members, methods and swizzles.
#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

ExprId ParseMemberAccess(Parser& p, ExprId base);

// The part of `object` that is of type `base`, which may be its own. Gives none, in silence, if it
// has no such part.
ExprId BaseOf(Parser& p, SourceLoc loc, ExprId object, TypeId base);
// How many derivations lie between the two, if `derived` is or derives from `base`.
std::optional<uint32_t> DerivationDepth(Parser& p, TypeId derived, TypeId base);

// A Tag::kField of `object` or of a base of it. Gives none, in silence, if it is neither's.
ExprId FieldOf(Parser& p, SourceLoc loc, ExprId object, Entity field);
ExprId FieldOf(Parser& p, SourceLoc loc, ExprId object, const Field& field);

}  // namespace shale::hlsl
