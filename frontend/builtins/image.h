// Builds the image instructions of both languages, from operands that are already checked and
// converted. They are evaluated in SPIR-V's order: see Sequenced, in call.h, for the source's.
#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/sema/builder.h"
#include "middle/ast/ids.h"
#include "middle/ast/type.h"

namespace shale::builtins {

// How many components a direction, a gradient or an offset has: a cube has three.
uint32_t SpatialComponents(ast::ImageShape shape);
// Those, and the layer. A storage cube, arrayed or not, has three in all.
uint32_t CoordinateComponents(ast::ImageShape shape);
// How many components a size has: a cube has two, and the layers add one.
uint32_t SizeComponents(ast::ImageShape shape);
bool HasLevels(ast::ImageShape shape);

// The sampled image that pairs an image with a sampler. Its `depth` is the image's.
ast::ExprId Combine(sema::Builder& b, ast::ExprId image, ast::ExprId sampler);
// The image of a sampled image. An image is given back.
ast::ExprId ImageOf(sema::Builder& b, ast::ExprId image);

enum class ImageAction : uint8_t {
  kSample,  // With an explicit level if `lod` or the gradients are given.
  kGather,
  kFetch,  // From a sampled image or its image.
  kRead,   // From a storage image or a subpass input.
  kWrite,
  kFootprint,
};

// Whatever is not used stays kNone.
struct ImageAccess {
  ImageAction action = ImageAction::kSample;
  std::string_view name;  // For the tree dump.
  ast::ExprId image{};
  ast::ExprId coordinate{};
  bool projective = false;  // The coordinate ends with the divisor.
  bool sparse = false;      // The result is a pair: an int residency code, and the texel.

  ast::ExprId reference{};    // The depth to compare with.
  ast::ExprId component{};    // To gather, without a reference.
  ast::ExprId texel{};        // To write.
  ast::ExprId granularity{};  // These two are a footprint's.
  ast::ExprId coarse{};

  ast::ExprId bias{};
  ast::ExprId lod{};
  ast::ExprId dx{};
  ast::ExprId dy{};
  ast::ExprId offset{};   // Constant or not.
  ast::ExprId offsets{};  // An array of four, likewise.
  ast::ExprId sample{};
  ast::ExprId min_lod{};
};

// `type` is that of the texel: four components, or one from a sample with a reference. In a stage
// without derivatives the caller asks for level 0 itself. A fetch without `lod` gets level 0.
ast::ExprId Access(sema::Builder& b, const ImageAccess& access, ast::TypeId type);

// Each takes an image or a sampled image, and gives integers of `kind`. Without `lod`, the size is
// that of level 0.
ast::ExprId QuerySize(sema::Builder& b, ast::ExprId image, ast::ExprId lod, ScalarKind kind,
                      std::string_view name);
ast::ExprId QueryLevels(sema::Builder& b, ast::ExprId image, ScalarKind kind,
                        std::string_view name);
ast::ExprId QuerySamples(sema::Builder& b, ast::ExprId image, ScalarKind kind,
                         std::string_view name);

}  // namespace shale::builtins
