#include "frontend/glsl/check/resources.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "frontend/glsl/check/layout_qualifiers.h"
#include "frontend/glsl/features.h"
#include "frontend/glsl/leniency.h"
#include "middle/layout/locations.h"

namespace shale::glsl {
namespace {

using ast::ImageDim;
using ast::kUnset;
using ast::Qualifier;
using ast::Storage;
using ast::Type;
using ast::TypeId;
using ast::TypeKind;
using Format = spv::ImageFormat;
using Text = std::string_view;

constexpr uint32_t kCounterBytes = 4;

bool HasDim(const Type& type, ImageDim dim) {
  return type.kind == TypeKind::kImage && type.image().dim == dim;
}
bool IsStorageImage(const Type& type) {
  return type.kind == TypeKind::kImage && type.image().storage &&
         !HasDim(type, ImageDim::kSubpass) && !HasDim(type, ImageDim::kTile);
}
bool IsOpaqueItself(const Type& type) {
  return !type.is_array() && !type.is_struct() && type.contents.Has(ast::Holds::kOpaque);
}
bool IsPlainData(const Type& type) {
  return !type.is_array() && !type.is_struct() && !IsOpaqueItself(type) &&
         type.kind != TypeKind::kError;
}

// ESSL 3.20, 4.10, and GLSL 4.60, 4.4.7.
void CheckImageAccess(Context& context, SourceLoc loc, const DeclaredQualifiers& qualifiers) {
  constexpr Error<Text> kOneWay{"image-access",
                                "an image of format '{0}' must be 'readonly' or 'writeonly'"};
  constexpr Error<> kNeedsFormat{"image-format", "an image needs a format qualifier"};
  const Format format = qualifiers.format;
  if (format == Format::Unknown) {
    if (qualifiers.Has(Qualifier::kWriteOnly) || context.Has(feature::kBindless)) return;
    if (context.dialect.es && !context.Has(Extension::EXT_shader_image_load_formatted))
      return context.Report(loc, kNeedsFormat);
    context.Require(feature::With(Extension::EXT_shader_image_load_formatted), loc,
                    "an image that has no format and is not 'writeonly'");
  } else if (context.dialect.es && format != Format::R32f && format != Format::R32i &&
             format != Format::R32ui && format != Format::R64i && format != Format::R64ui &&
             !qualifiers.Has({Qualifier::kReadOnly, Qualifier::kWriteOnly})) {
    context.Report(loc, kOneWay, SpellingOf(format));
  }
}

bool CheckCounterBinding(Context& context, SourceLoc loc, uint32_t binding) {
  constexpr Error<> kMissing{"missing-binding", "an atomic counter needs 'layout(binding = ...)'"};
  constexpr Error<int32_t> kTooLarge{
      "limit-exceeded", "the binding must be less than gl_MaxAtomicCounterBindings, which is {0}"};
  const int32_t limit = context.limit(Resource::kMaxAtomicCounterBindings);
  if (binding == kUnset) {
    if (!context.options.automatic_bindings) context.Report(loc, kMissing);
    return false;
  }
  if (int64_t{binding} >= limit) context.Report(loc, kTooLarge, limit);
  return true;
}

// GLSL 4.60, 4.4.6.
void PlaceCounter(Context& context, const Declarator& declarator, DeclaredQualifiers& qualifiers) {
  constexpr Error<> kMisaligned{"misaligned-offset", "a counter's offset must be a multiple of 4"};
  constexpr Error<uint64_t> kOverlap{"overlapping-offset", "another counter is at offset {0}"};
  constexpr Error<> kUnsized{"array-needs-size", "an array of atomic counters needs a size"};
  const SourceLoc loc = declarator.loc;
  if (context.options.relaxed_vulkan) return;
  context.Require(feature::kOpenGl, loc, "atomic_uint");
  if (qualifiers.location != kUnset)
    context.Report(loc, kCannotQualify, "location", "an atomic counter");
  if (context.tree[declarator.type].is_unsized_array()) context.Report(loc, kUnsized);
  if (!CheckCounterBinding(context, loc, qualifiers.binding)) return;
  context.SpendOnSearch(loc, context.declarations.counters.size());
  CounterRange range{qualifiers.binding, 0, 0};
  for (const CounterRange& earlier : context.declarations.counters) {
    if (earlier.binding == range.binding) range.begin = earlier.end;
  }
  if (qualifiers.offset != kUnset) range.begin = qualifiers.offset;
  if (range.begin % kCounterBytes != 0) context.Report(loc, kMisaligned);
  range.end =
      range.begin + uint64_t{kCounterBytes} * layout::ElementCount(context.types, declarator.type);
  for (const CounterRange& earlier : context.declarations.counters) {
    const uint64_t shared = std::max(range.begin, earlier.begin);
    if (earlier.binding == range.binding && shared < std::min(range.end, earlier.end)) {
      context.Report(loc, kOverlap, shared);
      break;
    }
  }
  context.declarations.counters.push_back(range);
  qualifiers.offset = static_cast<uint32_t>(range.begin);
}

void CheckTextureUnit(Context& context, const Declarator& declarator, uint32_t binding) {
  constexpr Error<int32_t> kTooLarge{
      "limit-exceeded",
      "each binding must be less than gl_MaxCombinedTextureImageUnits, which is {0}"};
  const int32_t limit = context.limit(Resource::kMaxCombinedTextureImageUnits);
  if (int64_t{binding} + layout::ElementCount(context.types, declarator.type) > limit)
    context.Report(declarator.loc, kTooLarge, limit);
}

void CheckOneKindOfAttachment(Context& context, SourceLoc loc) {
  constexpr Error<> kBoth{"mixed-attachments",
                          "a shader cannot have both tile images and subpass inputs"};
  if (context.declarations.has_subpass_input && context.declarations.has_tile_image)
    context.Report(loc, kBoth);
}

void CheckInputAttachment(Context& context, const Declarator& declarator,
                          const DeclaredQualifiers& qualifiers) {
  constexpr Error<> kUnsized{"missing-attachment-index",
                             "an unsized array of subpass inputs needs 'input_attachment_index'"};
  const SourceLoc loc = declarator.loc;
  const Type& element = ElementOf(context, declarator.type);
  const bool has_index = qualifiers.input_attachment_index != kUnset;
  if (!HasDim(element, ImageDim::kSubpass)) {
    if (has_index) context.Report(loc, kOnlyQualifies, "input_attachment_index", "a subpass input");
    return;
  }
  context.declarations.has_subpass_input = true;
  CheckOneKindOfAttachment(context, loc);
  if (!has_index && context.tree[declarator.type].is_unsized_array()) {
    context.Report(loc, kUnsized);
  } else if (!has_index) {
    context.Require(feature::With(Extension::EXT_optional_input_attachment_index), loc,
                    "a subpass input without 'input_attachment_index'");
  }
}

// GL_KHR_vulkan_glsl and GL_ARB_gl_spirv.
void CheckPlainUniform(Context& context, const Declarator& declarator,
                       const DeclaredQualifiers& qualifiers) {
  constexpr Error<Symbol> kOutsideBlock{"uniform-outside-block",
                                        "for Vulkan, the uniform '{0}' must be in a block"};
  constexpr Error<Symbol> kNeedsLocation{"missing-location",
                                         "for SPIR-V, '{0}' needs 'layout(location = ...)'"};
  constexpr Error<> kOpaqueStruct{"misplaced-type",
                                  "for Vulkan, a uniform cannot be a struct of samplers or images"};
  if (!context.for_spirv() || context.options.relaxed_vulkan) return;
  const bool has_data = Contains(context, declarator.type, IsPlainData);
  if (context.for_vulkan()) {
    if (!has_data) return context.Report(declarator.loc, kOpaqueStruct);
    context.Report(declarator.loc, kOutsideBlock, declarator.name);
  } else if (has_data && qualifiers.location == kUnset && !context.options.automatic_locations) {
    context.Report(declarator.loc, kNeedsLocation, declarator.name);
  }
}

}  // namespace

TypeId ApplyImageFormat(Context& context, const Declarator& declarator,
                        const DeclaredQualifiers& qualifiers) {
  constexpr Error<Text, TypeId> kWrongKind{"image-format", "'{0}' is not a format for '{1}'"};
  if (qualifiers.format == Format::Unknown || declarator.type == TypeId::kNone)
    return declarator.type;
  const TypeId id = context.types.WithoutArrays(declarator.type);
  const Type image = context.tree[id];
  if (!IsStorageImage(image)) {
    context.Report(declarator.loc, kOnlyQualifies, SpellingOf(qualifiers.format), "an image");
    return declarator.type;
  }
  const ScalarKind kind = IsFloat(image.scalar) ? ScalarKind::kFloat : image.scalar;
  if (kind != TexelKindOf(qualifiers.format))
    context.Report(declarator.loc, kWrongKind, SpellingOf(qualifiers.format), id);
  if (context.options.no_storage_format) return declarator.type;
  ast::ImageShape shape = image.image();
  shape.format = static_cast<uint8_t>(qualifiers.format);
  return WithElement(context, declarator.type, context.types.Image(image.element, shape));
}

void CheckOpaqueStorage(Context& context, const Declarator& declarator,
                        const DeclaredQualifiers& qualifiers) {
  constexpr Error<TypeId, Text> kMisplaced{"misplaced-type", "a '{0}' can only be {1}"};
  const TypeId id = FindPart(context, declarator.type, IsOpaqueItself);
  if (id == TypeId::kNone) return;
  const Type& type = context.tree[id];
  const bool is_tile_image = qualifiers.storage_class == spv::StorageClass::TileImageEXT;
  if (IsRayState(context, id)) {
    if (qualifiers.has_storage() || qualifiers.Has(Qualifier::kConst))
      context.Report(declarator.loc, kMisplaced, id, "declared without a storage qualifier");
    if (ElementOf(context, declarator.type).is_struct() &&
        context.types.SpirvOf(id).opcode != spv::Op::OpTypeRayQueryKHR)
      context.Report(declarator.loc, kMisplaced, id, "declared outside a struct");
  } else if (HasDim(type, ImageDim::kTile)) {
    if (!is_tile_image)
      context.Report(declarator.loc, kMisplaced, id, "'tileImageEXT' or a parameter");
  } else if (qualifiers.storage != Storage::kUniform) {
    const bool is_handle =
        context.Has(feature::kBindless) && !Contains(context, declarator.type, IsCounter);
    const bool is_value =
        type.kind == TypeKind::kSpirv &&
        context.types.SpirvOf(id).opcode != spv::Op::OpTypeAccelerationStructureKHR &&
        context.types.SpirvOf(id).opcode != spv::Op::OpTypeTensorARM;
    if (!is_handle && !is_value)
      context.Report(declarator.loc, kMisplaced, id, "a uniform or a parameter");
  }
}

void CheckTileImage(Context& context, const Declarator& declarator,
                    const DeclaredQualifiers& qualifiers) {
  constexpr Error<> kNoLocation{"missing-location", "a tile image needs 'layout(location = ...)'"};
  constexpr Error<int32_t> kTooHigh{
      "limit-exceeded", "each location must be less than gl_MaxDrawBuffers, which is {0}"};
  const SourceLoc loc = declarator.loc;
  const int32_t limit = context.limit(Resource::kMaxDrawBuffers);
  if (declarator.type == TypeId::kNone) return;
  if (!HasDim(ElementOf(context, declarator.type), ImageDim::kTile))
    return context.Report(loc, kOnlyQualifies, "tileImageEXT", "an attachment");
  RejectLayouts(context, loc, qualifiers, "a tile image", LayoutId::kLocation);
  if (qualifiers.location == kUnset) {
    context.Report(loc, kNoLocation);
  } else if (int64_t{qualifiers.location} + layout::ElementCount(context.types, declarator.type) >
             limit) {
    context.Report(loc, kTooHigh, limit);
  }
  context.declarations.has_tile_image = true;
  CheckOneKindOfAttachment(context, loc);
}

void CheckDescriptorArray(Context& context, const Declarator& declarator) {
  constexpr Error<Symbol> kNested{
      "descriptor-array",
      "Vulkan has no arrays of arrays of descriptors; give '{0}' one dimension"};
  const Type& type = context.tree[declarator.type];
  if (context.for_vulkan() && type.is_array() && context.tree[type.element].is_array())
    context.Report(declarator.loc, kNested, declarator.name);
}

void RequireBinding(Context& context, SourceLoc loc, const DeclaredQualifiers& qualifiers) {
  constexpr Error<> kMissing{
      "missing-binding", "for SPIR-V, this needs 'layout(binding = ...)' or automatic bindings"};
  if (context.for_spirv() && qualifiers.binding == kUnset && !context.options.automatic_bindings)
    context.Report(loc, kMissing);
}

void CheckUniform(Context& context, const Declarator& declarator, DeclaredQualifiers& qualifiers) {
  if (declarator.type == TypeId::kNone) return;
  const SourceLoc loc = declarator.loc;
  const Type& element = ElementOf(context, declarator.type);
  if (qualifiers.location != kUnset)
    context.Require(feature::kUniformLocations, loc, "a location on a uniform");
  if (qualifiers.location != kUnset && context.for_vulkan() && IsOpaqueItself(element)) {
    ReportLeniently(context, loc, kCannotQualify, "location", "a descriptor");
    qualifiers.location = kUnset;
  }
  if (IsCounter(element)) return PlaceCounter(context, declarator, qualifiers);
  if (qualifiers.offset != kUnset)
    context.Report(loc, kOnlyQualifies, "offset", "an atomic counter or a member of a block");
  CheckInputAttachment(context, declarator, qualifiers);
  if (!IsOpaqueItself(element)) {
    if (qualifiers.binding != kUnset && element.kind != TypeKind::kSpirv &&
        !(context.for_vulkan() && element.contents.Has(ast::Holds::kOpaque))) {
      context.Report(loc, kOnlyQualifies, "binding", "a block or an opaque type");
    }
    if (element.kind != TypeKind::kSpirv) CheckPlainUniform(context, declarator, qualifiers);
    return;
  }
  if (IsStorageImage(element)) CheckImageAccess(context, loc, qualifiers);
  if (!context.for_vulkan()) {
    if (qualifiers.binding != kUnset) CheckTextureUnit(context, declarator, qualifiers.binding);
  } else if (!qualifiers.layouts.Has(LayoutId::kDescriptorHeap)) {
    CheckDescriptorArray(context, declarator);
    if (element.kind != TypeKind::kSpirv) RequireBinding(context, loc, qualifiers);
  }
}

void SetNextCounterOffset(Context& context, SourceLoc loc, const DeclaredQualifiers& qualifiers) {
  if (qualifiers.binding == kUnset || !CheckCounterBinding(context, loc, qualifiers.binding))
    return;
  if (qualifiers.offset != kUnset)
    context.declarations.counters.push_back(
        {qualifiers.binding, qualifiers.offset, qualifiers.offset});
}

}  // namespace shale::glsl
