#include "frontend/glsl/builtins/textures.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/builtins/call.h"
#include "frontend/builtins/image.h"
#include "frontend/glsl/builtins/call.h"
#include "frontend/glsl/builtins/features.h"
#include "frontend/glsl/builtins/variables.h"
#include "frontend/glsl/modes.h"
#include "frontend/sema/constants.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::ImageDim;
using ast::ImageShape;
using ast::TypeId;
using builtins::ImageAction;
using feature::kComputeDerivatives;
using feature::Since;
using feature::With;
using enum Extension;
using enum TextureFeature;

constexpr TextureFeatures kNamedDims = {k1D, k2D, k3D, kCube, kRect};

// Whether the type is a combined sampler, or else a texture that a function needing no sampler
// takes.
bool IsTexture(const ast::Type& type) {
  return type.kind == ast::TypeKind::kSampledImage ||
         (type.kind == ast::TypeKind::kImage && !type.image().storage &&
          type.image().dim != ImageDim::kSubpass && type.image().dim != ImageDim::kTile);
}

bool CheckSamplerless(Call& call, const ast::Type& type) {
  return type.kind == ast::TypeKind::kSampledImage ||
         call.Require(With(EXT_samplerless_texture_functions), "without a sampler");
}

bool IsNamedBy(TextureFeatures features, const ast::Type& sampler) {
  const ImageShape shape = sampler.image();
  constexpr TextureFeature kByDim[] = {k1D, k2D, k3D, kCube, kRect};
  const bool external = shape.dim == ImageDim::kExternal;
  if (shape.dim > ImageDim::kRect && !external) return false;
  return features.Has(external ? k2D : kByDim[Raw(shape.dim)]) &&
         features.Has(kArray) == shape.arrayed && features.Has(kShadow) == shape.depth &&
         IsFloat(sampler.scalar);
}

// The features that no function has for a sampler of this shape.
TextureFeatures FeaturesLackedBy(ImageShape shape) {
  TextureFeatures lacked;
  if (shape.arrayed) lacked.Add({kProj, kFootprint});
  if (shape.depth) lacked.Add({kFetch, kFootprint});
  if (shape.multisampled) lacked.Add(kOffset);
  switch (shape.dim) {
    case ImageDim::k1D:
      return lacked | TextureFeatures{kGather, kSparse, kFootprint};
    case ImageDim::k2D:
      return lacked;
    case ImageDim::k3D:
      return lacked | kGather;
    case ImageDim::kCube:
      if (shape.arrayed && shape.depth) lacked.Add(kGrad);
      return lacked | TextureFeatures{kProj, kOffset, kOffsets, kFetch, kFootprint};
    case ImageDim::kRect:
      return lacked | TextureFeatures{kLod, kClamp, kFootprint};
    case ImageDim::kBuffer:
      return {kOffset, kSparse};
    default:
      return {kLod, kGrad, kOffset, kOffsets, kGather, kSparse, kClamp, kFootprint};
  }
}

bool Takes(TextureFeatures features, const ast::Type& sampler) {
  if (!IsTexture(sampler)) return false;
  const ImageShape shape = sampler.image();
  const bool only_fetches =
      sampler.kind == ast::TypeKind::kImage || shape.multisampled || shape.dim == ImageDim::kBuffer;
  if (only_fetches && !features.Has(kFetch)) return false;
  if (features.HasAll({kGather, kLod}) && shape.depth) return false;
  return !features.Has(FeaturesLackedBy(shape)) &&
         (!features.Has(kNamedDims) || IsNamedBy(features, sampler));
}

// One call. Its parameters come in the same order whatever its features.
class TextureCall {
 public:
  TextureCall(Call& call, Operands operands, TextureFeatures features)
      : call_(call),
        b_(call.b),
        features_(features),
        sampler_(call.tree.TypeOf(operands[0])),
        shape_(sampler_.image()),
        arguments_(call, builtins::Sequenced(call.b, operands, OutputIndex(operands))) {}

  ExprId Build() {
    access_ = {.action = Action(),
               .name = call_.name,
               .image = arguments_.TakeAny(),
               .projective = Has(kProj),
               .sparse = Has(kSparse)};
    ReadCoordinate();
    ReadLevelAndOffsets();
    ReadOutputAndOptions();
    if (!arguments_.Finish() || !CheckAvailability() || !CheckOffsets() || !CheckComponent())
      return ExprId::kNone;
    SplitCoordinate();
    if (access_.action == ImageAction::kGather && !shape_.depth &&
        access_.component == ExprId::kNone)
      access_.component = b_.Int(0);
    if (HasImplicitForm() && !Has(kGather) && !HasDerivatives(call_.context)) {
      access_.lod =
          access_.min_lod != ExprId::kNone ? access_.min_lod : b_.Number(ast::kFloatType, 0);
      access_.min_lod = access_.bias = ExprId::kNone;
    }
    if (Has(kFootprint)) return Footprint();
    const ExprId result = builtins::Access(b_, access_, TexelType());
    if (Has(kSparse)) return builtins::SplitPair(b_, result, 1, output_);
    return Has(kShadow) && !call_.context.dialect.es
               ? b_.Splat(result, ast::VectorType(sampler_.scalar, 4))
               : result;
  }

 private:
  bool Has(TextureFeatures any) const { return features_.Has(any); }
  bool HasImplicitForm() const { return !Has({kLod, kGrad, kFetch}); }
  TypeId Real(uint32_t size = 1) const { return ast::ScalarOrVectorType(real_, size); }
  TypeId TexelType() const {
    return ast::ScalarOrVectorType(sampler_.scalar, shape_.depth && !Has(kGather) ? 1 : 4);
  }

  ImageAction Action() const {
    if (Has(kFetch)) return ImageAction::kFetch;
    if (Has(kGather)) return ImageAction::kGather;
    return Has(kFootprint) ? ImageAction::kFootprint : ImageAction::kSample;
  }

  // Only a bias or a component, which are scalars, can follow the output.
  size_t OutputIndex(Operands operands) const {
    if (!Has({kSparse, kFootprint})) return operands.size();
    const size_t required = 2 + (Has(kFootprint) ? 2 : 0) + (Has(kGrad) ? 2 : 0) +
                            Has({kOffset, kOffsets}) + Has(kClamp) + Has(kLod) +
                            (Has(kFetch) && shape_.dim != ImageDim::kRect);
    return required +
           (shape_.depth && (Has(kGather) || builtins::CoordinateComponents(shape_) == 4));
  }

  void ReadCoordinate() {
    const ast::Type& given = call_.tree.TypeOf(arguments_.Peek());
    uint32_t size = builtins::CoordinateComponents(shape_);
    if (Has(kFetch)) {
      access_.coordinate = arguments_.Take(ast::ScalarOrVectorType(ScalarKind::kInt, size));
      return;
    }
    // GL_AMD_gpu_shader_half_float_fetch: coordinates may be halves, but a reference may not.
    if (sampler_.scalar == ScalarKind::kFloat16 && given.scalar == ScalarKind::kFloat16)
      real_ = ScalarKind::kFloat16;
    holds_reference_ = shape_.depth && !Has(kGather) && size < 4 && real_ == ScalarKind::kFloat;
    if (shape_.depth) size = std::max(size, 2u) + (holds_reference_ ? 1 : 0);
    if (Has(kProj)) size = given.count == 4 && !shape_.depth ? 4 : size + 1;
    access_.coordinate = arguments_.Take(Real(size));
    if (shape_.depth && !holds_reference_) access_.reference = arguments_.Take(ast::kFloatType);
  }

  void ReadLevelAndOffsets() {
    const uint32_t spatial = builtins::SpatialComponents(shape_);
    if (Has(kLod)) access_.lod = arguments_.Take(Real());
    if (Has(kFetch) && shape_.multisampled) access_.sample = arguments_.Take(ast::kIntType);
    if (Has(kFetch) && builtins::HasLevels(shape_)) access_.lod = arguments_.Take(ast::kIntType);
    if (Has(kGrad)) {
      access_.dx = arguments_.Take(Real(spatial));
      access_.dy = arguments_.Take(Real(spatial));
    }
    const TypeId offset = ast::ScalarOrVectorType(ScalarKind::kInt, spatial);
    if (Has(kOffset)) access_.offset = arguments_.Take(offset);
    if (Has(kOffsets)) access_.offsets = arguments_.Take(call_.tree.types.Array(offset, 4));
    if (Has(kClamp)) access_.min_lod = arguments_.Take(Real());
  }

  void ReadOutputAndOptions() {
    if (Has(kFootprint)) {
      access_.granularity = arguments_.Take(ast::kIntType);
      access_.coarse = arguments_.Take(ast::kBoolType);
      output_ = arguments_.TakeOutput(FootprintType(call_.context, shape_.dim == ImageDim::k3D));
    }
    if (Has(kSparse)) output_ = arguments_.TakeOutput(TexelType());
    if (Has(kGather) && shape_.depth) return;
    if (Has(kGather)) access_.component = arguments_.TakeOptional(ast::kIntType);
    if (HasImplicitForm() && shape_.dim != ImageDim::kRect)
      access_.bias = arguments_.TakeOptional(Real());
  }

  bool CheckAvailability() {
    const bool biased = access_.bias != ExprId::kNone;
    if (biased && !HasDerivatives(call_.context) &&
        !Tolerate(call_.context, kComputeDerivatives.In(feature::kWorkgroupStages), call_.loc,
                  "sampling with a bias"))
      return false;
    if (Has(kGather)) return CheckGatherAvailability();
    if (Has(kVertexLod) && call_.context.stage() != Stage::kVertex &&
        !call_.Require(Since(130, builtins::kNever).Or(ARB_shader_texture_lod), "in this stage"))
      return false;
    const bool is_wide_shadow = shape_.depth && builtins::CoordinateComponents(shape_) >= 3;
    const bool needs_shadow_lod =
        is_wide_shadow && (Has(kLod) || (biased && shape_.arrayed) ||
                           (Has(kOffset) && !Has(kGrad) && call_.context.dialect.es));
    if (needs_shadow_lod &&
        !call_.Require(With(EXT_texture_shadow_lod), "with this shadow sampler"))
      return false;
    if (shape_.dim == ImageDim::kExternal && !Has(kNamedDims) &&
        !call_.Require(With(OES_EGL_image_external_essl3), "with an external sampler"))
      return false;
    return shape_.dim == ImageDim::kBuffer || CheckSamplerless(call_, sampler_);
  }

  bool CheckGatherAvailability() {
    if (access_.bias != ExprId::kNone &&
        !call_.Require(With(AMD_texture_gather_bias_lod), "with a bias"))
      return false;

    const bool is_basic =
        access_.component == ExprId::kNone && !shape_.depth && shape_.dim != ImageDim::kRect;
    return is_basic || call_.Require(Since(400, 310).Or(ARB_gpu_shader5, NV_gpu_shader5),
                                     "with these arguments");
  }

  bool CheckOffsets() {
    constexpr Error<int64_t, int32_t, int32_t> kOutOfRange{
        "texel-offset-out-of-range", "the texel offset {0} is outside the range from {1} to {2}"};
    if (Has(kOffsets) && !IsConstantExpression(call_.tree[access_.offsets]))
      return call_.Require(With(NV_gpu_shader5), "with offsets that are not constant");
    if (!Has(kOffset)) return true;
    const ast::Expr& offset = call_.tree[access_.offset];
    if (!IsConstantExpression(offset))
      return call_.Require(
          Has(kGather) ? feature::kGpuShader5 : With(EXT_texture_offset_non_const, NV_gpu_shader5),
          "with an offset that is not constant");
    if (Has(kGather) || !offset.is_constant()) return true;
    const int32_t least = call_.context.limit(Resource::kMinProgramTexelOffset);
    const int32_t most = call_.context.limit(Resource::kMaxProgramTexelOffset);
    for (ScalarBits bits : call_.tree.Scalars(access_.offset)) {
      const auto value = static_cast<int64_t>(bits);
      if (value >= least && value <= most) continue;
      call_.context.Report(call_.loc, kOutOfRange, value, least, most);
      return false;
    }
    return true;
  }

  bool CheckComponent() {
    if (access_.component == ExprId::kNone || call_.tree[access_.component].is_spec_constant())
      return true;
    const int64_t component = sema::IntegerValue(call_.tree, access_.component).value_or(-1);
    if (component >= 0 && component <= 3) return true;
    call_.Reject("the component", "a constant from 0 to 3");
    return false;
  }

  // SPIR-V takes the reference apart, and the divisor straight after the components that it uses.
  void SplitCoordinate() {
    if (!holds_reference_ && !Has(kProj)) return;
    const uint32_t used = builtins::CoordinateComponents(shape_);
    const uint32_t given = call_.tree.TypeOf(access_.coordinate).count;
    if (holds_reference_) {
      access_.coordinate = b_.Bind(access_.coordinate);
      access_.reference = b_.Part(access_.coordinate, std::max(used, 2u));
    }
    if (!Has(kProj) || given == used + 1) return;
    ast::Swizzle swizzle;
    for (uint32_t lane = 0; lane < used; ++lane) swizzle.Append(lane);
    swizzle.Append(given - 1);
    access_.coordinate = b_.Swizzle(access_.coordinate, swizzle);
  }

  // The instruction gives a bool, and then the members of the output.
  ExprId Footprint() {
    ast::Types& types = call_.tree.types;
    const TypeId output_type = call_.tree[output_].type;
    const std::span<const ast::Member> fields = types.Members(output_type);
    const std::span<ast::Member> members =
        call_.context.arena.NewArray<ast::Member>(fields.size() + 1);
    members[0].type = ast::kBoolType;
    std::ranges::copy(fields, members.begin() + 1);
    const TypeId whole_type = types.NewStruct({});
    types.Define(whole_type, members);
    const ExprId whole = b_.Bind(builtins::Access(b_, access_, whole_type));
    List<ExprId> parts(call_.context.arena, fields.size());
    for (uint32_t i = 1; i < members.size(); ++i) parts.push_back(b_.Member(whole, i));
    return b_.Comma(
        {b_.Assign(output_, b_.Construct(output_type, parts.span())), b_.Member(whole, 0)});
  }

  Call& call_;
  sema::Builder& b_;
  TextureFeatures features_;
  ast::Type sampler_;
  ImageShape shape_;
  ArgumentReader arguments_;
  ScalarKind real_ = ScalarKind::kFloat;  // Of coordinates, levels and gradients.
  bool holds_reference_ = false;          // The coordinate does.
  builtins::ImageAccess access_;
  ExprId output_ = ExprId::kNone;
};

}  // namespace

ExprId Texture(Call& call, Operands operands, TextureFeatures features) {
  if (!Takes(features, call.tree.TypeOf(operands[0]))) return call.NoOverload();
  return TextureCall(call, operands, features).Build();
}

ExprId TextureSize(Call& call, Operands operands) {
  const ast::Type type = call.tree.TypeOf(operands[0]);
  if (!IsTexture(type)) return call.NoOverload();
  ArgumentReader arguments(call, operands.subspan(1));
  const ExprId lod =
      builtins::HasLevels(type.image()) ? arguments.Take(ast::kIntType) : ExprId::kNone;
  if (!arguments.Finish() || !CheckSamplerless(call, type)) return ExprId::kNone;
  return builtins::QuerySize(call.b, operands[0], lod, ScalarKind::kInt, call.name);
}

ExprId TextureQueryLod(Call& call, Operands operands) {
  const ast::Type type = call.tree.TypeOf(operands[0]);
  if (type.kind != ast::TypeKind::kSampledImage || !builtins::HasLevels(type.image()))
    return call.NoOverload();
  const bool takes_halves =
      type.scalar == ScalarKind::kFloat16 && call.tree.TypeOf(operands[1]).scalar == type.scalar;
  ArgumentReader arguments(call, operands.subspan(1));
  const ExprId coordinate = arguments.Take(ast::ScalarOrVectorType(
      takes_halves ? type.scalar : ScalarKind::kFloat, builtins::SpatialComponents(type.image())));
  if (!arguments.Finish()) return ExprId::kNone;
  return call.Op(spv::Op::OpImageQueryLod, ast::VectorType(ScalarKind::kFloat, 2),
                 {operands[0], coordinate});
}

ExprId TextureQueryLevels(Call& call, Operands operands) {
  const ast::Type type = call.tree.TypeOf(operands[0]);
  if (!IsTexture(type) || !builtins::HasLevels(type.image())) return call.NoOverload();
  return CheckSamplerless(call, type)
             ? builtins::QueryLevels(call.b, operands[0], ScalarKind::kInt, call.name)
             : ExprId::kNone;
}

ExprId Samples(Call& call, Operands operands, bool of_storage_image) {
  const ast::Type type = call.tree.TypeOf(operands[0]);
  const bool fits = of_storage_image ? type.kind == ast::TypeKind::kImage && type.image().storage
                                     : IsTexture(type);
  if (!fits || !type.image().multisampled) return call.NoOverload();
  if (!of_storage_image && !CheckSamplerless(call, type)) return ExprId::kNone;
  return builtins::QuerySamples(call.b, operands[0], ScalarKind::kInt, call.name);
}

// Without a layout for them, GL_NV_compute_shader_derivatives has derivatives of 0.
ExprId WithoutDerivatives(Call& call, ExprId result) {
  constexpr Error<std::string_view> kNoGroups{
      "no-derivative-groups",
      "'{0}' needs the layout 'derivative_group_quadsKHR' or 'derivative_group_linearKHR' to be "
      "declared first"};
  if (result == ExprId::kNone ||
      !call.Require(call.context.stage() == Stage::kCompute ? kComputeDerivatives
                                                            : With(KHR_compute_shader_derivatives),
                    "in this stage"))
    return ExprId::kNone;
  if (!call.context.Has(NV_compute_shader_derivatives))
    return call.context.Fail(call.loc, kNoGroups, call.name);
  return call.b.Comma({call.arguments.back(), call.b.Zero(call.tree[result].type)});
}

bool HasDerivatives(const Context& context) {
  if (context.stage() == Stage::kFragment) return true;
  if (context.stage() != Stage::kCompute && !context.Has(KHR_compute_shader_derivatives))
    return false;
  return HasMode(context, spv::ExecutionMode::DerivativeGroupQuadsKHR) ||
         HasMode(context, spv::ExecutionMode::DerivativeGroupLinearKHR);
}

}  // namespace shale::glsl
