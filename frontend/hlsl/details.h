// What an HLSL declaration says beyond its name and type.
#pragma once

#include <cstdint>
#include <span>

#include "frontend/hlsl/attributes.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/base/flags.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"

namespace shale::hlsl {

enum class Modifier : uint8_t {
  kConst,
  kStatic,
  kUniform,
  kGroupShared,
  kExport,
  kIn,  // `inout` is both.
  kOut,
  kPrecise,
  kVolatile,
  kRowMajor,
  kColumnMajor,
  kSnorm,
  kUnorm,
  kGloballyCoherent,
  kReorderCoherent,
  kLinear,
  kCentroid,
  kNoInterpolation,
  kNoPerspective,
  kSample,
  kPoint,
  kLine,
  kTriangle,
  kLineAdjacency,
  kTriangleAdjacency,
  kVertices,
  kIndices,
  kPrimitives,
  kPayload,
  kHalf,  // The type is made of `half`, which without 16-bit types is `float`.
};
using Modifiers = Flags<Modifier>;

// `: TEXCOORD3`, as written.
struct Semantic {
  Symbol name = Symbol::kNone;
  SourceLoc loc = SourceLoc::kNone;
};

// `: register(t3, space1)`. Either part may be missing.
struct Register {
  SourceLoc loc = SourceLoc::kNone;
  char register_class = 0;  // In lower case: 'b', 'c', 's', 't' or 'u'.
  uint32_t number = 0;
  uint32_t space = ast::kUnset;
};

struct Details {
  // The first attribute of this kind, or null.
  const Attribute* Find(AttributeKind kind) const {
    for (const Attribute& attribute : attributes) {
      if (attribute.kind == kind) return &attribute;
    }
    return nullptr;
  }

  Modifiers modifiers;  // With those of its typedef.
  Semantic semantic;
  uint32_t pack_offset = ast::kUnset;  // In bytes.
  // Those that hold for this shader's profile, in the order written.
  std::span<const Register> registers;
  std::span<const Attribute> attributes;  // Without the unknown and the ignored.
};
inline constexpr Details kNoDetails;

// A type, or else a constant.
struct TemplateArgument {
  ast::TypeId type = ast::TypeId::kNone;
  ast::ExprId value = ast::ExprId::kNone;  // If it is set, `type` is its type.
  Modifiers modifiers;                     // Such as `unorm` or `row_major`.
  SourceLoc loc = SourceLoc::kNone;

  bool is_type() const { return value == ast::ExprId::kNone; }
};

}  // namespace shale::hlsl
