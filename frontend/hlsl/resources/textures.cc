#include "frontend/hlsl/resources/textures.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/builtins/image.h"
#include "frontend/hlsl/interface/stages.h"
#include "frontend/hlsl/resources/object_types.h"
#include "frontend/hlsl/resources/texture_queries.h"
#include "frontend/sema/constructors.h"
#include "frontend/sema/conversions.h"
#include "middle/base/name_table.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using ast::ImageDim;
using ast::ImageShape;
using ast::TypeId;
using builtins::ImageAccess;
using builtins::ImageAction;

constexpr Error<std::string_view, TypeId> kIntegerSampled{
    "integer-texture-sampled", "'{0}' cannot filter the integers of a '{1}'"};
constexpr Error<TypeId> kNoSubscript{"not-indexable", "'{0}' cannot be indexed"};
constexpr Error<TypeId, uint32_t> kCoordinateSize{
    "texture-coordinate", "the subscript of a '{0}' must have {1} components"};

enum class Action : uint8_t {
  kSample,
  kGather,
  kLoad,
  kSubpassLoad,
  kLevelOfDetail,
  kDimensions,
  kSamplePosition
};

// The arguments that follow the coordinate, in their order.
enum class Feature : uint8_t { kCompare, kBias, kLevel, kLevelZero, kGradients };
using Features = Flags<Feature, uint8_t>;

struct Method {
  std::string_view name;
  Action action;
  Features features = {};
  uint8_t component = 0;
};

constexpr Method kMethods[] = {
    {"Sample", Action::kSample},
    {"SampleBias", Action::kSample, Feature::kBias},
    {"SampleGrad", Action::kSample, Feature::kGradients},
    {"SampleLevel", Action::kSample, Feature::kLevel},
    {"SampleCmp", Action::kSample, Feature::kCompare},
    {"SampleCmpBias", Action::kSample, {Feature::kCompare, Feature::kBias}},
    {"SampleCmpGrad", Action::kSample, {Feature::kCompare, Feature::kGradients}},
    {"SampleCmpLevel", Action::kSample, {Feature::kCompare, Feature::kLevel}},
    {"SampleCmpLevelZero", Action::kSample, {Feature::kCompare, Feature::kLevelZero}},
    {"Gather", Action::kGather},
    {"GatherRed", Action::kGather},
    {"GatherGreen", Action::kGather, {}, 1},
    {"GatherBlue", Action::kGather, {}, 2},
    {"GatherAlpha", Action::kGather, {}, 3},
    {"GatherCmp", Action::kGather, Feature::kCompare},
    {"GatherCmpRed", Action::kGather, Feature::kCompare},
    {"GatherCmpGreen", Action::kGather, Feature::kCompare, 1},
    {"GatherCmpBlue", Action::kGather, Feature::kCompare, 2},
    {"GatherCmpAlpha", Action::kGather, Feature::kCompare, 3},
    {"Load", Action::kLoad},
    {"SubpassLoad", Action::kSubpassLoad},
    {"CalculateLevelOfDetail", Action::kLevelOfDetail},
    {"CalculateLevelOfDetailUnclamped", Action::kLevelOfDetail, {}, 1},
    {"GetDimensions", Action::kDimensions},
    {"GetSamplePosition", Action::kSamplePosition},
};
constexpr NameTable kMethodTable(kMethods);

bool Offers(ImageShape shape, Action action) {
  if (shape.dim == ImageDim::kSubpass) return action == Action::kSubpassLoad;
  switch (action) {
    case Action::kSample:
    case Action::kLevelOfDetail:
      return builtins::HasLevels(shape);
    case Action::kGather:
      return builtins::HasLevels(shape) &&
             (shape.dim == ImageDim::k2D || shape.dim == ImageDim::kCube);
    case Action::kLoad:
      return shape.dim != ImageDim::kCube;
    case Action::kSamplePosition:
      return shape.multisampled;
    default:
      return action == Action::kDimensions;
  }
}

// The texel type of a texture, made of an instruction's four components.
ExprId Narrow(sema::Builder& b, ExprId four, TypeId texel) {
  sema::Context& context = b.context();
  if (four == ExprId::kNone) return four;
  if (context.types[texel].is_struct()) return sema::Cast(context, b.loc(), texel, four);
  return b.Convert(b.Components(four, 0, context.types[texel].count), texel);
}

void NoteOrderedAccess(Context& context, SourceLoc loc, ImageShape shape) {
  if ((shape.tag & kOrderedImageTag) != 0)
    RequireStage(context, loc, kAllStages, "an ordered view", StageNeed::kOrderedAccess);
}

// Outside the stages that have derivatives, glslang samples level 0.
void UseImplicitLevel(Call& call, ImageAccess& access) {
  Context& context = call.context;
  if (context.follows_dxc() || context.options.stage == Stage::kFragment) {
    return RequireStage(context, call.loc, kGroupStages | Stage::kFragment, call.name,
                        StageNeed::kDerivatives);
  }
  access.lod = access.bias != ExprId::kNone
                   ? access.bias
                   : context.tree.AddScalar(SourceLoc::kNone, ScalarKind::kFloat, 0);
  access.bias = ExprId::kNone;
  if (access.min_lod == ExprId::kNone) return;
  access.lod = call.b.Op(GLSLstd450FMax, ast::kFloatType, {access.lod, access.min_lod});
  access.min_lod = ExprId::kNone;
}

class TextureCall {
 public:
  TextureCall(Call& call, ExprId texture, const Method& method)
      : call_(call),
        context_(call.context),
        b_(call.b),
        method_(method),
        type_id_(context_.tree[texture].type),
        type_(context_.types[type_id_]),
        shape_(type_.image()),
        texel_(combined() ? context_.types[type_.element].element : type_.element),
        access_{.name = method.name == "Sample" ? "texture" : call.name,
                .image = call.InOrder(texture)} {}

  ExprId Build() {
    switch (method_.action) {
      case Action::kSample:
        return Sample();
      case Action::kGather:
        return Gather();
      case Action::kLoad:
        return Load();
      case Action::kSubpassLoad:
        return SubpassLoad();
      case Action::kLevelOfDetail:
        return LevelOfDetail();
      case Action::kDimensions:
        return GetTextureDimensions(call_, access_.image);
      case Action::kSamplePosition:
        return GetSamplePosition(call_, access_.image);
    }
    return ExprId::kNone;
  }

 private:
  bool combined() const { return type_.kind == ast::TypeKind::kSampledImage; }
  bool Has(Features features) const { return method_.features.Has(features); }
  bool has_offset() const { return shape_.dim != ImageDim::kCube; }
  uint32_t dimensions() const { return builtins::SpatialComponents(shape_); }
  TypeId four() const { return ast::VectorType(type_.scalar, 4); }

  // Checks the count, with `optional` arguments after those that the features ask for.
  bool TakeSamplerAndCoordinate(size_t optional, uint32_t components) {
    const size_t least = (combined() ? 1 : 2) + Has(Feature::kCompare) +
                         Has({Feature::kBias, Feature::kLevel}) + 2 * Has(Feature::kGradients);
    if (!call_.Takes(least, least + optional)) return false;
    if (!combined()) {
      // glslang, and the level of detail, take either kind where there is no comparison.
      const bool takes_either = !context_.follows_dxc() || method_.action == Action::kLevelOfDetail;
      const bool compares =
          Has(Feature::kCompare) ||
          (takes_either && context_.tree[call_.Peek()].type == ast::kComparisonSamplerType);
      access_.image =
          builtins::Combine(b_, access_.image,
                            call_.Take(compares ? ast::kComparisonSamplerType : ast::kSamplerType));
    }
    access_.coordinate = call_.Take(ScalarKind::kFloat, components);
    if (Has(Feature::kCompare)) access_.reference = call_.Take(ast::kFloatType);
    return true;
  }

  // Takes the residency status, if it is there, and makes the instruction.
  ExprId Access(TypeId type) {
    const ExprId status = call_.TakePlace();
    access_.sparse = status != ExprId::kNone;
    if (access_.image == ExprId::kNone || access_.coordinate == ExprId::kNone) return ExprId::kNone;
    const ExprId result = builtins::Access(b_, access_, type);
    if (!access_.sparse) return result;
    const ExprId pair = b_.Bind(result);
    call_.Write(status, b_.Member(pair, 0));
    return b_.Member(pair, 1);
  }

  ExprId Sample() {
    const bool has_level = Has({Feature::kLevel, Feature::kLevelZero});
    if (!TakeSamplerAndCoordinate(has_offset() + !has_level + 1,
                                  builtins::CoordinateComponents(shape_))) {
      return ExprId::kNone;
    }
    if (Has(Feature::kCompare) && shape_.dim == ImageDim::k3D)
      return call_.Refuse("is not a method of a 3D texture");
    if (!IsFloat(type_.scalar) && context_.follows_dxc() && context_.options.shader_model < 67)
      context_.Report(call_.loc, kIntegerSampled, call_.name, type_id_);
    if (Has(Feature::kBias)) access_.bias = call_.Take(ast::kFloatType);
    if (Has(Feature::kLevel)) access_.lod = call_.Take(ast::kFloatType);
    if (Has(Feature::kLevelZero)) access_.lod = b_.Zero(ast::kFloatType);
    if (Has(Feature::kGradients)) {
      access_.dx = call_.Take(ScalarKind::kFloat, dimensions());
      access_.dy = call_.Take(ScalarKind::kFloat, dimensions());
    }
    if (has_offset()) access_.offset = call_.Take(ScalarKind::kInt, dimensions());
    if (!has_level) access_.min_lod = call_.Take(ast::kFloatType);
    if (!has_level && !Has(Feature::kGradients)) UseImplicitLevel(call_, access_);
    if (!Has(Feature::kCompare)) return call_.Finish(Narrow(b_, Access(four()), texel_));
    return call_.Finish(b_.Convert(Access(ast::ScalarType(type_.scalar)), ast::kFloatType));
  }

  ExprId Gather() {
    access_.action = ImageAction::kGather;
    if (Has(Feature::kCompare) && method_.component != 0)
      return call_.Refuse("is not in Vulkan, which compares only the first component");
    if (!TakeSamplerAndCoordinate(has_offset() ? 5 : 1, builtins::CoordinateComponents(shape_)))
      return ExprId::kNone;
    if (!Has(Feature::kCompare)) access_.component = b_.Int(method_.component);
    if (call_.remaining() >= 4) return call_.Finish(GatherAtFourOffsets());
    if (!call_.Takes(0, 2)) return ExprId::kNone;
    if (has_offset()) access_.offset = call_.Take(ScalarKind::kInt, 2);
    return call_.Finish(Access(four()));
  }

  // SPIR-V takes only constant offsets. Others need a gather each.
  ExprId GatherAtFourOffsets() {
    ExprId parts[4];
    for (ExprId& offset : parts) offset = call_.Take(ScalarKind::kInt, 2);
    if (std::ranges::all_of(parts, [&](ExprId id) { return context_.tree[id].is_constant(); })) {
      access_.offsets =
          b_.Construct(context_.types.Array(ast::VectorType(ScalarKind::kInt, 2), 4), parts);
      return Access(four());
    }
    for (ExprId* operand : {&access_.image, &access_.coordinate, &access_.reference})
      *operand = b_.Bind(*operand);
    for (uint32_t i = 0; i < 4; ++i) {
      access_.offset = parts[i];
      parts[i] = b_.Components(Access(four()), i, 1);
    }
    return b_.Construct(four(), parts);
  }

  ExprId Load() {
    access_.action = shape_.storage ? ImageAction::kRead : ImageAction::kFetch;
    const bool takes_offset = !shape_.storage && shape_.dim != ImageDim::kBuffer;
    const size_t least = 1 + shape_.multisampled;
    if (!call_.Takes(least, least + takes_offset + 1)) return ExprId::kNone;
    NoteOrderedAccess(context_, call_.loc, shape_);
    const uint32_t components = builtins::CoordinateComponents(shape_);
    if (builtins::HasLevels(shape_)) {
      const ExprId location = b_.Bind(call_.Take(ScalarKind::kInt, components + 1));
      access_.coordinate = b_.Components(location, 0, components);
      access_.lod = b_.Components(location, components, 1);
    } else {
      access_.coordinate = call_.Take(ScalarKind::kInt, components);
    }
    if (shape_.multisampled) access_.sample = call_.Take(ast::kIntType);
    if (takes_offset && call_.remaining() != 0) Shift(call_.Take(ScalarKind::kInt, dimensions()));
    return call_.Finish(Narrow(b_, Access(four()), texel_));
  }

  // Vulkan lets a fetch have only a constant offset, but any other can be added to the coordinate.
  void Shift(ExprId offset) {
    if (context_.tree[offset].is_constant()) {
      access_.offset = offset;
      return;
    }
    if (shape_.arrayed)
      offset = b_.Construct(context_.tree[access_.coordinate].type, {offset, b_.Int(0)});
    access_.coordinate = b_.Binary(ast::Operator::kAdd, access_.coordinate, offset);
  }

  ExprId SubpassLoad() {
    if (!call_.Takes(shape_.multisampled ? 1 : 0)) return ExprId::kNone;
    RequireStage(context_, call_.loc, Stage::kFragment, call_.name);
    access_.action = ImageAction::kRead;
    access_.coordinate = b_.Zero(ast::VectorType(ScalarKind::kInt, 2));
    access_.sample = call_.Take(ast::kIntType);
    return call_.Finish(Narrow(b_, Access(four()), texel_));
  }

  ExprId LevelOfDetail() {
    if (!TakeSamplerAndCoordinate(0, dimensions())) return ExprId::kNone;
    RequireStage(context_, call_.loc, kGroupStages | Stage::kFragment, call_.name,
                 StageNeed::kDerivatives);
    const ExprId levels = call_.Op(spv::Op::OpImageQueryLod, ast::VectorType(ScalarKind::kFloat, 2),
                                   {access_.image, access_.coordinate});
    return call_.Finish(b_.Components(levels, method_.component, 1));
  }

  Call& call_;
  Context& context_;
  sema::Builder& b_;
  const Method& method_;
  TypeId type_id_;
  ast::Type type_;
  ImageShape shape_;
  TypeId texel_;
  ImageAccess access_;
};

// `level` is a level or a sample, or kNone for the first.
ExprId Texel(Context& context, sema::Builder& b, ExprId texture, ExprId level, ExprId index) {
  const TypeId type_id = context.tree[texture].type;
  const ast::Type type = context.types[type_id];
  const ImageShape shape = type.image();
  if (shape.dim == ImageDim::kCube || shape.dim == ImageDim::kSubpass)
    return context.Fail(b.loc(), kNoSubscript, type_id);
  const uint32_t components = builtins::CoordinateComponents(shape);
  const ast::Type given = context.tree.TypeOf(index);
  if (type.kind == ast::TypeKind::kSampledImage && given.components() != components)
    return context.Fail(b.loc(), kCoordinateSize, type_id, components);
  const ScalarKind kind = given.scalar == ScalarKind::kInt ? ScalarKind::kInt : ScalarKind::kUint;
  const ExprId coordinate = sema::Coerce(
      context, b.loc(), index, ast::ScalarOrVectorType(kind, components), "as a subscript");
  if (coordinate == ExprId::kNone) return coordinate;
  if (shape.multisampled && level == ExprId::kNone) level = b.Uint(0);
  const TypeId texel =
      type.kind == ast::TypeKind::kImage ? type.element : context.types[type.element].element;
  if (shape.storage) {
    NoteOrderedAccess(context, b.loc(), shape);
    const ExprId operands[] = {texture, coordinate, level};
    return b.Make({.kind = ast::ExprKind::kTexel, .type = texel},
                  View<ExprId>(operands, shape.multisampled ? 3 : 2));
  }
  ImageAccess access{ImageAction::kFetch, "textureFetch", texture, coordinate};
  (shape.multisampled ? access.sample : access.lod) = level;
  return Narrow(b, builtins::Access(b, access, ast::VectorType(type.scalar, 4)), texel);
}

// The parts of a name such as "tex2Dlod".
struct TextureFunction {
  ImageDim dim;
  std::string_view variant;
};

std::optional<TextureFunction> FindTextureFunction(std::string_view name) {
  constexpr std::string_view kPrefixes[] = {"tex1D", "tex2D", "tex3D", "texCUBE"};
  constexpr std::string_view kVariants[] = {"", "bias", "grad", "lod", "proj"};
  for (const std::string_view& prefix : kPrefixes) {
    if (name.starts_with(prefix) && std::ranges::count(kVariants, name.substr(prefix.size())) != 0)
      return TextureFunction{static_cast<ImageDim>(&prefix - kPrefixes),
                             name.substr(prefix.size())};
  }
  return std::nullopt;
}

}  // namespace

std::optional<ExprId> CallTextureMethod(Call& call, ExprId texture) {
  const Method* method = kMethodTable.Find(call.name);
  if (method == nullptr || !Offers(call.context.tree.TypeOf(texture).image(), method->action))
    return std::nullopt;
  return TextureCall(call, texture, *method).Build();
}

std::optional<ExprId> TextureMember(Context& context, SourceLoc loc, ExprId texture,
                                    std::string_view name) {
  const TypeId type = context.tree[texture].type;
  const ImageShape shape = context.types[type].image();
  if (!(name == "mips" && builtins::HasLevels(shape)) && !(name == "sample" && shape.multisampled))
    return std::nullopt;
  return sema::Builder(context, loc)
      .Retype(texture, WrapObject(context.types, ObjectKind::kTextureLevels, name, type, type));
}

ExprId TextureSubscript(Context& context, SourceLoc loc, ExprId object, ExprId index) {
  ast::Types& types = context.types;
  const TypeId type = context.tree[object].type;
  sema::Builder b(context, loc);
  if (Is(types, type, ObjectKind::kTexture)) return Texel(context, b, object, ExprId::kNone, index);

  const TypeId inner = types[type].element;
  const ExprId value = b.Retype(object, inner);
  if (Is(types, type, ObjectKind::kTextureLevels)) {
    const TypeId pair = types.Pair(inner, ast::kUintType);
    const ExprId level = sema::Coerce(context, loc, index, ast::kUintType, "as a subscript");
    return b.Retype(b.Construct(pair, {value, level}),
                    WrapObject(types, ObjectKind::kTextureLevel, "level", pair, inner));
  }
  const ast::Expr pair = context.tree[value];
  if (pair.kind != ast::ExprKind::kConstruct) return context.Fail(loc, kNoSubscript, type);
  return Texel(context, b, pair.operands[0], pair.operands[1], index);
}

bool IsTextureFunction(std::string_view name) { return FindTextureFunction(name).has_value(); }

ExprId CallTextureFunction(Call& call) {
  Context& context = call.context;
  sema::Builder& b = call.b;
  const auto [dim, variant] = FindTextureFunction(call.name).value_or(TextureFunction{});
  if (!context.options.dx9_compatible)
    return call.Refuse("belongs to Direct3D 9; use a texture's 'Sample' method");
  const bool has_gradients = variant == "grad" || (variant.empty() && call.remaining() == 4);
  if (!call.Takes(has_gradients ? 4 : 2)) return ExprId::kNone;
  constexpr TypeId kFloat4 = ast::VectorType(ScalarKind::kFloat, 4);
  const ImageShape shape{.dim = dim};
  const uint32_t components = builtins::SpatialComponents(shape);
  ImageAccess access{.name = call.name};
  access.image = call.Take(context.types.SampledImage(context.types.Image(kFloat4, shape)));
  if (variant.empty() || has_gradients) {
    access.coordinate = call.Take(ScalarKind::kFloat, components);
    access.dx = call.Take(ScalarKind::kFloat, components);
    access.dy = call.Take(ScalarKind::kFloat, components);
  } else {
    const ExprId all = b.Bind(call.Take(kFloat4));
    const ExprId w = b.Components(all, 3, 1);
    access.coordinate = b.Components(all, 0, components);
    if (variant == "proj")
      access.coordinate = b.Binary(ast::Operator::kDivide, access.coordinate, w);
    if (variant == "bias") access.bias = w;
    if (variant == "lod") access.lod = w;
  }
  if (variant != "lod" && !has_gradients) UseImplicitLevel(call, access);
  return call.Finish(builtins::Access(b, access, kFloat4));
}

}  // namespace shale::hlsl
