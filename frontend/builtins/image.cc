#include "frontend/builtins/image.h"

#include <cstdint>
#include <string_view>

#include "frontend/sema/builder.h"
#include "middle/base/list.h"

namespace shale::builtins {
namespace {

using ast::ExprId;
using ast::ImageDim;
using enum spv::Op;

bool Given(ExprId operand) { return operand != ExprId::kNone; }

spv::Op SampleOpcode(const ImageAccess& access) {
  // By [sparse][projective][has a reference][has an explicit level].
  constexpr spv::Op kOpcodes[2][2][2][2] = {
      {{{OpImageSampleImplicitLod, OpImageSampleExplicitLod},
        {OpImageSampleDrefImplicitLod, OpImageSampleDrefExplicitLod}},
       {{OpImageSampleProjImplicitLod, OpImageSampleProjExplicitLod},
        {OpImageSampleProjDrefImplicitLod, OpImageSampleProjDrefExplicitLod}}},
      {{{OpImageSparseSampleImplicitLod, OpImageSparseSampleExplicitLod},
        {OpImageSparseSampleDrefImplicitLod, OpImageSparseSampleDrefExplicitLod}},
       {{OpImageSparseSampleProjImplicitLod, OpImageSparseSampleProjExplicitLod},
        {OpImageSparseSampleProjDrefImplicitLod, OpImageSparseSampleProjDrefExplicitLod}}}};
  return kOpcodes[access.sparse][access.projective][Given(access.reference)]
                 [Given(access.lod) || Given(access.dx)];
}

spv::Op OpcodeOf(const ImageAccess& access) {
  switch (access.action) {
    case ImageAction::kSample:
      return SampleOpcode(access);
    case ImageAction::kGather:
      if (Given(access.reference))
        return access.sparse ? OpImageSparseDrefGather : OpImageDrefGather;
      return access.sparse ? OpImageSparseGather : OpImageGather;
    case ImageAction::kFetch:
      return access.sparse ? OpImageSparseFetch : OpImageFetch;
    case ImageAction::kRead:
      return access.sparse ? OpImageSparseRead : OpImageRead;
    case ImageAction::kWrite:
      return OpImageWrite;
    case ImageAction::kFootprint:
      return OpImageSampleFootprintNV;
  }
  return OpNop;
}

// Appends the mask of image operands, and their values in the order of its bits.
void AppendImageOperands(sema::Builder& b, const ImageAccess& access, ExprId lod,
                         List<ExprId>& operands) {
  using Mask = spv::ImageOperandsMask;
  const auto only_if = [&](bool constant, ExprId operand) {
    const ast::Expr& expr = b.context().tree[operand];
    return (expr.is_constant() || expr.is_spec_constant()) == constant ? operand : ExprId::kNone;
  };
  const struct {
    Mask bit;
    ExprId value;
  } optional[] = {
      {Mask::Bias, access.bias},
      {Mask::Lod, lod},
      {Mask::Grad, access.dx},
      {Mask::Grad, access.dy},
      {Mask::ConstOffset, only_if(true, access.offset)},
      {Mask::Offset, only_if(false, access.offset)},
      {Mask::ConstOffsets, only_if(true, access.offsets)},
      {Mask::Sample, access.sample},
      {Mask::MinLod, access.min_lod},
      {Mask::Offsets, only_if(false, access.offsets)},
  };
  uint32_t mask = 0;
  for (const auto& [bit, value] : optional) mask |= Given(value) ? Raw(bit) : 0;
  if (mask == 0) return;
  operands.push_back(b.Literal(mask));
  for (const auto& [bit, value] : optional) {
    if (Given(value)) operands.push_back(value);
  }
}

ast::ImageShape ShapeOf(const sema::Builder& b, ExprId image) {
  return b.context().tree.TypeOf(image).image();
}

}  // namespace

uint32_t SpatialComponents(ast::ImageShape shape) {
  if (shape.dim == ImageDim::k1D || shape.dim == ImageDim::kBuffer) return 1;
  return shape.dim == ImageDim::k3D || shape.dim == ImageDim::kCube ? 3 : 2;
}

uint32_t CoordinateComponents(ast::ImageShape shape) {
  const bool layer_is_face = shape.storage && shape.dim == ImageDim::kCube;
  return SpatialComponents(shape) + (shape.arrayed && !layer_is_face ? 1 : 0);
}

uint32_t SizeComponents(ast::ImageShape shape) {
  return (shape.dim == ImageDim::kCube ? 2 : SpatialComponents(shape)) + (shape.arrayed ? 1 : 0);
}

bool HasLevels(ast::ImageShape shape) {
  return !shape.storage && !shape.multisampled && shape.dim != ImageDim::kRect &&
         shape.dim != ImageDim::kBuffer;
}

ExprId Combine(sema::Builder& b, ExprId image, ExprId sampler) {
  ast::Tree& tree = b.context().tree;
  return b.Op(OpSampledImage, tree.types.SampledImage(tree[image].type), {image, sampler},
              "Construct combined texture-sampler");
}

ExprId ImageOf(sema::Builder& b, ExprId image) {
  const ast::Type& type = b.context().tree.TypeOf(image);
  return type.kind == ast::TypeKind::kSampledImage ? b.Op(OpImage, type.element, {image}) : image;
}

ExprId Access(sema::Builder& b, const ImageAccess& access, ast::TypeId type) {
  const bool fetches = access.action == ImageAction::kFetch;
  const bool needs_level = fetches && !Given(access.lod) && HasLevels(ShapeOf(b, access.image));
  List<ExprId> operands(b.context().arena, 10);
  operands.append({fetches ? ImageOf(b, access.image) : access.image, access.coordinate});
  for (ExprId operand :
       {access.reference, access.component, access.texel, access.granularity, access.coarse}) {
    if (Given(operand)) operands.push_back(operand);
  }
  AppendImageOperands(b, access, needs_level ? b.Int(0) : access.lod, operands);
  if (access.sparse) type = b.context().types.Pair(ast::kIntType, type);
  return b.Op(OpcodeOf(access), type, operands.span(), access.name);
}

ExprId QuerySize(sema::Builder& b, ExprId image, ExprId lod, ScalarKind kind,
                 std::string_view name) {
  const ast::ImageShape shape = ShapeOf(b, image);
  const ast::TypeId type = ast::ScalarOrVectorType(kind, SizeComponents(shape));
  if (!HasLevels(shape)) return b.Op(OpImageQuerySize, type, {ImageOf(b, image)}, name);
  return b.Op(OpImageQuerySizeLod, type, {ImageOf(b, image), Given(lod) ? lod : b.Int(0)}, name);
}

ExprId QueryLevels(sema::Builder& b, ExprId image, ScalarKind kind, std::string_view name) {
  return b.Op(OpImageQueryLevels, ast::ScalarType(kind), {ImageOf(b, image)}, name);
}

ExprId QuerySamples(sema::Builder& b, ExprId image, ScalarKind kind, std::string_view name) {
  return b.Op(OpImageQuerySamples, ast::ScalarType(kind), {ImageOf(b, image)}, name);
}

}  // namespace shale::builtins
