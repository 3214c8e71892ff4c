// The words that HLSL gives a meaning of its own.
#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/hlsl/options.h"
#include "middle/ast/ids.h"
#include "middle/base/names.h"
#include "middle/base/spelling.h"

namespace shale::hlsl {

enum class Keyword : uint8_t {
  kNone,

  // Modifiers that are always reserved.
  kColumnMajor,
  kConst,
  kExtern,
  kGroupShared,
  kIn,
  kInline,
  kInOut,
  kNoInterpolation,
  kOut,
  kRowMajor,
  kSnorm,
  kStatic,
  kUniform,
  kUnorm,
  kVolatile,

  // Modifiers that are ordinary names where no type follows.
  kCenter,
  kCentroid,
  kConstexpr,
  kExport,
  kGloballyCoherent,
  kIndices,
  kLine,
  kLineAdjacency,
  kLinear,
  kNoPerspective,
  kPayload,
  kPoint,
  kPrecise,
  kPrimitives,
  kReorderCoherent,
  kSample,
  kShared,
  kTriangle,
  kTriangleAdjacency,
  kVertices,

  // These start a type.
  kAuto,
  kClass,
  kDecltype,
  kEnum,
  kInterface,
  kSigned,
  kStruct,
  kTypename,
  kUnsigned,

  kBreak,
  kCase,
  kCbuffer,
  kContinue,
  kDefault,
  kDiscard,
  kDo,
  kElse,
  kFalse,
  kFor,
  kIf,
  kNamespace,
  kOperator,
  kReturn,
  kSizeof,
  kStaticAssert,
  kSwitch,
  kTbuffer,
  kTemplate,
  kThis,
  kTrue,
  kTypedef,
  kUsing,
  kWhile,
};

constexpr bool IsModifier(Keyword word) {
  return word >= Keyword::kColumnMajor && word <= Keyword::kVertices;
}
constexpr bool IsContextual(Keyword word) {
  return word >= Keyword::kCenter && word <= Keyword::kVertices;
}
constexpr bool IsTypeKeyword(Keyword word) {
  return word >= Keyword::kAuto && word <= Keyword::kUnsigned;
}

Keyword FindKeyword(const Names& names, Symbol name, const Options& options);

// The type that a name such as `void`, `uint`, `half3` or `float4x3` stands for, or none.
ast::TypeId FindBasicType(std::string_view name, const Options& options);
// Offers the commonest of those names as spellings.
void SuggestBasicTypes(NearestName& nearest);

}  // namespace shale::hlsl
