#include "frontend/hlsl/resources/type_names.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "frontend/hlsl/interface/blocks.h"
#include "frontend/hlsl/interface/state.h"
#include "frontend/hlsl/resources/addresses.h"
#include "frontend/hlsl/resources/image_formats.h"
#include "frontend/hlsl/resources/object_types.h"
#include "frontend/hlsl/resources/spirv_types.h"
#include "frontend/sema/constants.h"
#include "middle/base/name_table.h"

namespace shale::hlsl {
namespace {

using ast::ImageDim;
using ast::TypeId;
using Arguments = View<TemplateArgument>;

constexpr Error<std::string_view, std::string_view> kBadArguments{"template-arguments",
                                                                  "'{0}' takes {1}"};
constexpr Error<std::string_view> kNotInVulkan{"type-unsupported",
                                               "Vulkan has nothing like a '{0}'"};

// How a type is made of its arguments. The first few take none.
enum class Form : uint8_t {
  kSampler,
  kComparisonSampler,
  kDirect3D9Sampler,
  kByteBuffer,
  kAccelerationStructure,
  kRayDesc,
  kTriangleAttributes,
  kTrianglePositions,
  kFlags,
  kEmptyNodeObject,

  kTexture,
  kNodeObject,
  kDefinedType,
  kStructuredBuffer,
  kStructView,
  kPatch,
  kStream,
  kRayQuery,
  kUnsupported,
  kBufferPointer,
  kIntegralConstant,
  kLiteral,
  kSpirvType,
  kSpirvOpaqueType,
  kResultId,
};

enum class Trait : uint8_t { kArray, kMultisampled, kWritable, kOrdered, kCombined, kVulkan };
using Traits = Flags<Trait, uint8_t>;

struct Row {
  std::string_view name;
  Form form;
  ObjectKind kind = ObjectKind::kNone;
  Traits traits = {};
  ImageDim dim = ImageDim::k2D;
};

constexpr Row Texture(std::string_view name, ImageDim dim, Traits traits = {}) {
  return {name, Form::kTexture, ObjectKind::kTexture, traits, dim};
}
constexpr Row Vulkan(std::string_view name, Form form) { return {name, form, {}, Trait::kVulkan}; }
constexpr Row OldSampler(std::string_view name, ImageDim dim) {
  return {name, Form::kDirect3D9Sampler, {}, {}, dim};
}

constexpr Traits kArray = Trait::kArray;
constexpr Traits kMs = Trait::kMultisampled;
constexpr Traits kRw = Trait::kWritable;
constexpr Traits kOrdered = {Trait::kWritable, Trait::kOrdered};
constexpr Traits kCombined = {Trait::kCombined, Trait::kVulkan};

constexpr Row kRows[] = {
    Texture("Texture1D", ImageDim::k1D),
    Texture("Texture1DArray", ImageDim::k1D, kArray),
    Texture("Texture2D", ImageDim::k2D),
    Texture("Texture2DArray", ImageDim::k2D, kArray),
    Texture("Texture2DMS", ImageDim::k2D, kMs),
    Texture("Texture2DMSArray", ImageDim::k2D, kMs | kArray),
    Texture("Texture3D", ImageDim::k3D),
    Texture("TextureCube", ImageDim::kCube),
    Texture("TextureCubeArray", ImageDim::kCube, kArray),
    Texture("Buffer", ImageDim::kBuffer),
    Texture("RWTexture1D", ImageDim::k1D, kRw),
    Texture("RWTexture1DArray", ImageDim::k1D, kRw | kArray),
    Texture("RWTexture2D", ImageDim::k2D, kRw),
    Texture("RWTexture2DArray", ImageDim::k2D, kRw | kArray),
    Texture("RWTexture2DMS", ImageDim::k2D, kRw | kMs),
    Texture("RWTexture2DMSArray", ImageDim::k2D, kRw | kMs | kArray),
    Texture("RWTexture3D", ImageDim::k3D, kRw),
    Texture("RWBuffer", ImageDim::kBuffer, kRw),
    Texture("RasterizerOrderedTexture1D", ImageDim::k1D, kOrdered),
    Texture("RasterizerOrderedTexture1DArray", ImageDim::k1D, kOrdered | kArray),
    Texture("RasterizerOrderedTexture2D", ImageDim::k2D, kOrdered),
    Texture("RasterizerOrderedTexture2DArray", ImageDim::k2D, kOrdered | kArray),
    Texture("RasterizerOrderedTexture3D", ImageDim::k3D, kOrdered),
    Texture("RasterizerOrderedBuffer", ImageDim::kBuffer, kOrdered),
    Texture("SubpassInput", ImageDim::kSubpass),
    Texture("SubpassInputMS", ImageDim::kSubpass, kMs),
    Texture("SampledTexture1D", ImageDim::k1D, kCombined),
    Texture("SampledTexture1DArray", ImageDim::k1D, kCombined | kArray),
    Texture("SampledTexture2D", ImageDim::k2D, kCombined),
    Texture("SampledTexture2DArray", ImageDim::k2D, kCombined | kArray),
    Texture("SampledTexture2DMS", ImageDim::k2D, kCombined | kMs),
    Texture("SampledTexture2DMSArray", ImageDim::k2D, kCombined | kMs | kArray),
    Texture("SampledTexture3D", ImageDim::k3D, kCombined),
    Texture("SampledTextureCUBE", ImageDim::kCube, kCombined),
    Texture("SampledTextureCUBEArray", ImageDim::kCube, kCombined | kArray),
    {"FeedbackTexture2D", Form::kUnsupported},
    {"FeedbackTexture2DArray", Form::kUnsupported},

    {"SamplerState", Form::kSampler},
    {"SamplerComparisonState", Form::kComparisonSampler},
    OldSampler("sampler", ImageDim::k2D),
    OldSampler("sampler1D", ImageDim::k1D),
    OldSampler("sampler2D", ImageDim::k2D),
    OldSampler("sampler3D", ImageDim::k3D),
    OldSampler("samplerCUBE", ImageDim::kCube),

    {"StructuredBuffer", Form::kStructuredBuffer, ObjectKind::kStructuredBuffer},
    {"RWStructuredBuffer", Form::kStructuredBuffer, ObjectKind::kRWStructuredBuffer},
    {"RasterizerOrderedStructuredBuffer", Form::kStructuredBuffer,
     ObjectKind::kOrderedStructuredBuffer},
    {"AppendStructuredBuffer", Form::kStructuredBuffer, ObjectKind::kAppendBuffer},
    {"ConsumeStructuredBuffer", Form::kStructuredBuffer, ObjectKind::kConsumeBuffer},
    {"ByteAddressBuffer", Form::kByteBuffer, ObjectKind::kByteBuffer},
    {"RWByteAddressBuffer", Form::kByteBuffer, ObjectKind::kRWByteBuffer},
    {"RasterizerOrderedByteAddressBuffer", Form::kByteBuffer, ObjectKind::kOrderedByteBuffer},
    {"ConstantBuffer", Form::kStructView, ObjectKind::kConstantBuffer},
    {"TextureBuffer", Form::kStructView, ObjectKind::kTextureBuffer},

    {"InputPatch", Form::kPatch, ObjectKind::kInputPatch},
    {"OutputPatch", Form::kPatch, ObjectKind::kOutputPatch},
    {"PointStream", Form::kStream, ObjectKind::kPointStream},
    {"LineStream", Form::kStream, ObjectKind::kLineStream},
    {"TriangleStream", Form::kStream, ObjectKind::kTriangleStream},

    {"RaytracingAccelerationStructure", Form::kAccelerationStructure},
    {"RayQuery", Form::kRayQuery},
    {"RayDesc", Form::kRayDesc},
    {"BuiltInTriangleIntersectionAttributes", Form::kTriangleAttributes},
    {"BuiltInTrianglePositions", Form::kTrianglePositions},
    {"RAY_FLAG", Form::kFlags},
    {"RAYQUERY_FLAG", Form::kFlags},
    {"COMMITTED_STATUS", Form::kFlags},
    {"CANDIDATE_TYPE", Form::kFlags},
    {"SAMPLER_FEEDBACK_MIN_MIP", Form::kFlags},
    {"SAMPLER_FEEDBACK_MIP_REGION_USED", Form::kFlags},

    {"DispatchNodeInputRecord", Form::kNodeObject, ObjectKind::kNodeInput},
    {"RWDispatchNodeInputRecord", Form::kNodeObject, ObjectKind::kNodeInput, kRw},
    {"GroupNodeInputRecords", Form::kNodeObject, ObjectKind::kNodeInput},
    {"RWGroupNodeInputRecords", Form::kNodeObject, ObjectKind::kNodeInput, kRw},
    {"ThreadNodeInputRecord", Form::kNodeObject, ObjectKind::kNodeInput},
    {"RWThreadNodeInputRecord", Form::kNodeObject, ObjectKind::kNodeInput, kRw},
    {"NodeOutput", Form::kNodeObject, ObjectKind::kNodeOutput},
    {"NodeOutputArray", Form::kNodeObject, ObjectKind::kNodeOutputArray},
    {"GroupNodeOutputRecords", Form::kNodeObject, ObjectKind::kNodeRecords, kRw},
    {"ThreadNodeOutputRecords", Form::kNodeObject, ObjectKind::kNodeRecords, kRw},
    {"EmptyNodeInput", Form::kEmptyNodeObject, ObjectKind::kNodeInput},
    {"EmptyNodeOutput", Form::kEmptyNodeObject, ObjectKind::kNodeOutput},
    {"EmptyNodeOutputArray", Form::kEmptyNodeObject, ObjectKind::kNodeOutputArray},
    {"MEMORY_TYPE_FLAG", Form::kFlags},
    {"BARRIER_SEMANTIC_FLAG", Form::kFlags},

    Vulkan("ext_type", Form::kDefinedType),
    Vulkan("BufferPointer", Form::kBufferPointer),
    Vulkan("integral_constant", Form::kIntegralConstant),
    Vulkan("Literal", Form::kLiteral),
    Vulkan("SpirvType", Form::kSpirvType),
    Vulkan("SpirvOpaqueType", Form::kSpirvOpaqueType),
    Vulkan("ext_result_id", Form::kResultId),
};
constexpr NameTable kTable(kRows);

constexpr TypeId kFloat4 = ast::VectorType(ScalarKind::kFloat, 4);

class TypeMaker {
 public:
  TypeMaker(Context& context, SourceLoc loc, const Row& row, Arguments arguments)
      : context_(context), types_(context.types), loc_(loc), row_(row), arguments_(arguments) {}

  TypeId Make() {
    switch (row_.form) {
      case Form::kDirect3D9Sampler:
        if (!context_.options.dx9_compatible) return ast::kSamplerType;
        return types_.SampledImage(types_.Image(kFloat4, {.dim = row_.dim}));
      case Form::kSampler:
        return ast::kSamplerType;
      case Form::kComparisonSampler:
        return ast::kComparisonSamplerType;
      case Form::kByteBuffer:
        return StorageBufferType(context_, row_.kind, row_.name, ast::kUintType, {});
      case Form::kAccelerationStructure:
        return AccelerationStructureType(types_);
      case Form::kRayDesc:
        return RayDescType(context_);
      case Form::kTriangleAttributes:
        return TriangleAttributesType(context_);
      case Form::kTrianglePositions:
        return TrianglePositionsType(context_);
      case Form::kFlags:
        return ast::kUintType;
      case Form::kTexture:
        return MakeTexture();
      case Form::kStructuredBuffer:
        if (!HasPlainType(1)) return Refuse("one type, without resources in it");
        return StorageBufferType(context_, row_.kind, row_.name, arguments_[0].type,
                                 context_.OrderOf(arguments_[0].modifiers));
      case Form::kStructView:
        return HasPlainStruct() ? Wrap(arguments_[0].type)
                                : Refuse("one struct, without resources in it");
      case Form::kPatch:
        return MakePatch();
      case Form::kStream:
        return HasPlainType(1) ? Wrap(ast::kUintType) : Refuse("the type of a vertex");
      case Form::kRayQuery:
        return MakeRayQuery();
      case Form::kEmptyNodeObject:
        return MakeNodeObject(TypeId::kNone);
      case Form::kNodeObject:
        return HasPlainStruct() ? MakeNodeObject(arguments_[0].type)
                                : Refuse("the struct of a record");
      case Form::kDefinedType:
        return FindDefinedType();
      case Form::kUnsupported:
        context_.Report(loc_, kNotInVulkan, row_.name);
        return TypeId::kNone;
      case Form::kBufferPointer:
        return BufferPointerType(context_, loc_, arguments_);
      case Form::kIntegralConstant:
        return IntegralConstantType(context_, loc_, arguments_);
      case Form::kLiteral:
        return LiteralType(context_, loc_, arguments_);
      case Form::kSpirvType:
      case Form::kSpirvOpaqueType:
        return InlineSpirvType(context_, loc_, arguments_, row_.form == Form::kSpirvOpaqueType);
      case Form::kResultId:
        return arguments_.size() == 1 && arguments_[0].is_type() ? arguments_[0].type
                                                                 : Refuse("one type");
    }
    return TypeId::kNone;
  }

 private:
  TypeId Refuse(std::string_view wanted) {
    context_.Report(loc_, kBadArguments, row_.name, wanted);
    return TypeId::kNone;
  }

  TypeId Wrap(TypeId representation, uint32_t value = 0) {
    return WrapObject(types_, row_.kind, row_.name, representation, arguments_[0].type, value);
  }

  bool HasPlainType(size_t count) const {
    if (arguments_.size() != count || !arguments_[0].is_type()) return false;
    const ast::Packing packing = row_.form == Form::kStructuredBuffer
                                     ? PackingFor(context_.options, BlockUse::kStorage)
                                     : ast::Packing::kNone;
    return AcceptAsData(context_, loc_, arguments_[0].type, packing);
  }

  bool HasPlainStruct() const { return HasPlainType(1) && types_[arguments_[0].type].is_struct(); }

  int64_t IntegerAt(size_t index) const {
    return sema::IntegerValue(context_.tree, arguments_[index].value).value_or(-1);
  }

  // Under glslang's conventions, a texel that is only read may be a struct of one kind of scalar.
  bool IsTexel(TypeId id) const {
    const ast::Type& type = types_[id];
    if (types_.ScalarCount(id) == 0 || types_.ScalarCount(id) > 4) return false;
    if (!type.is_struct())
      return (type.is_scalar() || type.is_vector()) && type.scalar != ScalarKind::kDouble;
    const std::span<const ast::Member> members = types_.Members(id);
    return !context_.follows_dxc() && !row_.traits.Has(kRw) &&
           std::ranges::all_of(members, [&](const ast::Member& member) {
             const ast::Type& part = types_[member.type];
             return (part.is_scalar() || part.is_vector()) && BitsOf(part.scalar) == 32 &&
                    part.scalar != ScalarKind::kBool &&
                    part.scalar == types_[members[0].type].scalar;
           });
  }

  // Vulkan reads texels as at least 32 bits, and has none of bool.
  TypeId Widened(TypeId texel) {
    const ScalarKind kind = types_[texel].scalar;
    if (types_[texel].is_struct() || (kind != ScalarKind::kBool && BitsOf(kind) >= 32))
      return texel;
    return types_.WithScalar(texel, IsFloat(kind)    ? ScalarKind::kFloat
                                    : IsSigned(kind) ? ScalarKind::kInt
                                                     : ScalarKind::kUint);
  }

  TypeId MakeTexture() {
    const Traits traits = row_.traits;
    const TypeId texel = arguments_.empty() ? kFloat4 : arguments_[0].type;
    if (arguments_.size() > (traits.Has(kMs) ? 2 : 1) ||
        (!arguments_.empty() && !arguments_[0].is_type()) || !IsTexel(texel)) {
      return Refuse("a scalar or a vector of up to four components as its texel");
    }
    ast::ImageShape shape{.dim = row_.dim,
                          .arrayed = traits.Has(kArray),
                          .multisampled = traits.Has(kMs),
                          .unknown_depth = context_.follows_dxc(),
                          .storage = traits.Has(kRw),
                          .tag = traits.Has(Trait::kOrdered) ? kOrderedImageTag : uint8_t{0}};
    // To DXC, `half` makes another texture type, of a 16-bit format, even where it is a `float`.
    const bool is_half = context_.follows_dxc() && !arguments_.empty() &&
                         arguments_[0].modifiers.Has(Modifier::kHalf);
    if (is_half || Widened(texel) != texel) shape.tag |= kNarrowImageTag;
    if (shape.storage) {
      const ast::Type& type = types_[texel];
      shape.format = static_cast<uint8_t>(DefaultImageFormat(
          context_.options, is_half ? ScalarKind::kFloat16 : type.scalar, type.count));
    }
    const TypeId image = types_.Image(Widened(texel), shape);
    return traits.Has(Trait::kCombined) ? types_.SampledImage(image) : image;
  }

  TypeId MakePatch() {
    if (!HasPlainType(2) || IntegerAt(1) < 1 || IntegerAt(1) > kMostControlPoints)
      return Refuse("the type of a control point, and a number of them from 1 to 32");
    const auto count = static_cast<uint32_t>(IntegerAt(1));
    return Wrap(types_.Array(arguments_[0].type, count), count);
  }

  TypeId MakeNodeObject(TypeId record) {
    if (kNodeOutputs.Has(row_.kind))
      return WrapObject(types_, row_.kind, row_.name, ast::kUintType, record);
    return NodeRecordsType(context_, row_.kind, row_.name, record, row_.traits.Has(kRw));
  }

  TypeId FindDefinedType() {
    const List<DefinedType>& all = InterfaceOf(context_).defined_types;
    context_.SpendOnSearch(loc_, all.size());
    const int64_t number = arguments_.size() == 1 ? IntegerAt(0) : -1;
    for (const DefinedType& defined : all) {
      if (defined.number == number) return defined.type;
    }
    return Refuse("the number of an earlier 'vk::ext_type_def'");
  }

  TypeId MakeRayQuery() {
    if (arguments_.empty() || arguments_.size() > 2 || IntegerAt(0) < 0)
      return Refuse("the ray flags, as a constant");
    InterfaceOf(context_).has_ray_queries = true;
    const TypeId query = types_.Spirv({.opcode = spv::Op::OpTypeRayQueryKHR, .name = "RayQuery"});
    return WrapObject(types_, ObjectKind::kRayQuery, row_.name, query, TypeId::kNone,
                      static_cast<uint32_t>(IntegerAt(0)));
  }

  Context& context_;
  ast::Types& types_;
  SourceLoc loc_;
  const Row& row_;
  Arguments arguments_;
};

}  // namespace

Builtin FindObjectType(Context& context, Symbol name, bool in_vk_namespace) {
  const Row* row = kTable.Find(context.compilation.names, name);
  if (row == nullptr || row->traits.Has(Trait::kVulkan) != in_vk_namespace) return {};
  return {row->form < Form::kTexture ? BuiltinKind::kType : BuiltinKind::kTypeTemplate,
          static_cast<uint32_t>(row - kRows)};
}

bool IsFlagsType(std::string_view name) {
  const Row* row = kTable.Find(name);
  return row != nullptr && row->form == Form::kFlags;
}

void SuggestObjectTypes(NearestName& nearest) {
  for (const Row& row : kRows) {
    if (!row.traits.Has(Trait::kVulkan)) nearest.Consider(row.name);
  }
}

TypeId BuiltinType(Context& context, SourceLoc loc, uint32_t id, Arguments arguments) {
  return TypeMaker(context, loc, kRows[id], arguments).Make();
}

}  // namespace shale::hlsl
