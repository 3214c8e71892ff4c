// The texture functions (GLSL 4.60, 8.9): a product of the sampler's shape and these features.
#pragma once

#include <cstdint>

#include "frontend/glsl/builtins/call.h"
#include "middle/ast/ids.h"
#include "middle/base/flags.h"

namespace shale::glsl {

enum class TextureFeature : uint8_t {
  kPlain,
  kProj,
  kLod,
  kGrad,
  kOffset,
  kOffsets,
  kFetch,
  kGather,
  kSparse,
  kClamp,
  kFootprint,
  // The old functions, such as shadow2D, each take one type of sampler.
  k1D,
  k2D,
  k3D,
  kCube,
  kRect,
  kArray,
  kShadow,
  kVertexLod,  // Before version 1.30, only vertex shaders choose a level.
};
using TextureFeatures = Flags<TextureFeature>;

ast::ExprId Texture(Call& call, Operands operands, TextureFeatures features);
ast::ExprId TextureSize(Call& call, Operands operands);
ast::ExprId TextureQueryLod(Call& call, Operands operands);
ast::ExprId TextureQueryLevels(Call& call, Operands operands);
ast::ExprId Samples(Call& call, Operands operands, bool of_storage_image);

// Whether neighbouring invocations are there to take derivatives with.
bool HasDerivatives(const Context& context);
// What a call that would give `result` gives where they are not.
ast::ExprId WithoutDerivatives(Call& call, ast::ExprId result);

}  // namespace shale::glsl
