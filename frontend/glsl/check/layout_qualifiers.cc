#include "frontend/glsl/check/layout_qualifiers.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string_view>

#include "absl/strings/ascii.h"
#include "frontend/builtins/fixed_name.h"
#include "frontend/glsl/check/qualifiers.h"
#include "frontend/glsl/check/shader_layouts.h"
#include "frontend/glsl/features.h"
#include "frontend/glsl/leniency.h"
#include "frontend/sema/constants.h"
#include "middle/base/name_table.h"
#include "middle/base/spelling.h"

namespace shale::glsl {
namespace {

using namespace feature;  // NOLINT(google-build-using-namespace): the table is made of its names.
using ast::Packing;
using ast::Storage;
using Format = spv::ImageFormat;
using Text = std::string_view;
using enum LayoutId;

enum class Takes : uint8_t { kNothing, kNumber, kPowerOfTwo, kExpression };

constexpr uint32_t kAnyNumber = 0x7fffffff;

struct Row {
  builtins::FixedName<25> name;  // In lower case.
  LayoutId id;
  Takes takes;
  uint32_t value;  // The highest number that it takes, or else which alternative it is.
  Availability availability;
};

template <typename Value = uint32_t>
constexpr Row Word(const char* name, LayoutId id, Availability availability, Value value = {}) {
  return {name, id, Takes::kNothing, static_cast<uint32_t>(value), availability};
}
constexpr Row Number(const char* name, LayoutId id, Availability availability,
                     uint32_t most = kAnyNumber) {
  return {name, id, Takes::kNumber, most, availability};
}
constexpr Row PowerOfTwo(const char* name, LayoutId id, Availability availability) {
  return {name, id, Takes::kPowerOfTwo, kAnyNumber, availability};
}
constexpr Row EsFormat(const char* name, Format format) {
  return Word(name, kFormat, kImages, format);
}
constexpr Row DesktopFormat(const char* name, Format format) {
  return Word(name, kFormat, Since(420, kNever).Or(ARB_shader_image_load_store), format);
}

constexpr Availability kDriverPacking = kUniformBlocks.For(Client::kNone);
constexpr Availability kFeedback = kEnhancedLayouts.In(kVertexProcessingStages);
constexpr Availability kReferences = With(EXT_buffer_reference).For(Client::kVulkan);

// clang-format off
constexpr Row kRows[] = {
    Number("location", kLocation, kAttributeLocations.Or(ARB_separate_shader_objects, ARB_explicit_uniform_location, ARB_enhanced_layouts), 4094),
    Number("component", kComponent, kEnhancedLayouts, 3),
    Number("index", kIndex, Since(330, 310).Or(ARB_explicit_attrib_location, ARB_separate_shader_objects, EXT_blend_func_extended), 255),
    Number("set", kSet, kEverywhere, 62),
    Number("binding", kBinding, k420PackOrEs.Or(ARB_shader_atomic_counters, ARB_shader_storage_buffer_object), 65534),
    Number("offset", kOffset, kEverywhere),
    PowerOfTwo("align", kAlign, kEverywhere),
    Number("constant_id", kConstantId, kSpirv),
    Number("input_attachment_index", kInputAttachmentIndex, kVulkan, 254),
    Number("stream", kStream, kDesktop.In(Stage::kGeometry), 254),
    Number("xfb_buffer", kXfbBuffer, kFeedback, 14),
    Number("xfb_offset", kXfbOffset, kFeedback),
    Number("xfb_stride", kXfbStride, kFeedback),
    Word("std140", kPacking, kUniformBlocks, Packing::kStd140),
    Word("std430", kPacking, kBufferBlocks.Or(EXT_scalar_block_layout), Packing::kStd430),
    Word("scalar", kPacking, With(EXT_scalar_block_layout).For(Client::kVulkan), Packing::kScalar),
    Word("shared", kPacking, kDriverPacking, Packing::kShared),
    Word("packed", kPacking, kDriverPacking, Packing::kPacked),
    Word("column_major", kMatrixOrder, kUniformBlocks, ast::MatrixOrder::kColumnMajor),
    Word("row_major", kMatrixOrder, kUniformBlocks, ast::MatrixOrder::kRowMajor),
    Word("push_constant", kPushConstant, kVulkan),
    Number("bank", kBank, With(NV_push_constant_bank)),
    Number("member_offset", kMemberOffset, With(NV_push_constant_bank)),
    Word("shaderrecordext", kShaderRecord, With(EXT_ray_tracing).In(kRayStages)),
    Word("shaderrecordnv", kShaderRecord, With(NV_ray_tracing).In(kRayStages)),
    Word("hitobjectshaderrecordext", kHitObjectRecord, With(EXT_shader_invocation_reorder)),
    Word("hitobjectshaderrecordnv", kHitObjectRecord, With(NV_shader_invocation_reorder)),
    Word("buffer_reference", kBufferReference, kReferences),
    PowerOfTwo("buffer_reference_align", kReferenceAlign, kReferences),
    Word("bindless_sampler", LayoutId::kBindless, feature::kBindless),
    Word("bindless_image", LayoutId::kBindless, feature::kBindless),
    Word("bound_sampler", LayoutId::kBindless, feature::kBindless),
    Word("bound_image", LayoutId::kBindless, feature::kBindless),
    Word("passthrough", kPassthrough, With(NV_geometry_shader_passthrough).In(Stage::kGeometry)),
    Word("override_coverage", kOverrideCoverage, With(NV_sample_mask_override_coverage).In(Stage::kFragment)),
    Word("viewport_relative", kViewportRelative, With(NV_viewport_array2).In(kVertexProcessingStages)),
    Number("secondary_view_offset", kSecondaryViewOffset, With(NV_stereo_view_rendering).In(kVertexProcessingStages)),
    Word("tile_attachmentqcom", kTileAttachment, With(QCOM_tile_shading).For(Client::kVulkan)),
    Word("descriptor_heap", kDescriptorHeap, kDescriptorHeaps),
    PowerOfTwo("descriptor_stride", kDescriptorStride, kDescriptorHeaps),
    Number("descriptor_size", kDescriptorSize, kStructuredHeaps),
    {"heap_offset", kHeapOffset, Takes::kExpression, 0, kStructuredHeaps},
    Word("buffer_type", kBufferType, kStructuredHeaps),
    Word("yuv", kYuv, With(EXT_YUV_target).In(Stage::kFragment)),

    EsFormat("rgba32f", Format::Rgba32f),
    EsFormat("rgba16f", Format::Rgba16f),
    EsFormat("r32f", Format::R32f),
    EsFormat("rgba8", Format::Rgba8),
    EsFormat("rgba8_snorm", Format::Rgba8Snorm),
    EsFormat("rgba32i", Format::Rgba32i),
    EsFormat("rgba16i", Format::Rgba16i),
    EsFormat("rgba8i", Format::Rgba8i),
    EsFormat("r32i", Format::R32i),
    EsFormat("rgba32ui", Format::Rgba32ui),
    EsFormat("rgba16ui", Format::Rgba16ui),
    EsFormat("rgba8ui", Format::Rgba8ui),
    EsFormat("r32ui", Format::R32ui),
    DesktopFormat("rg32f", Format::Rg32f),
    DesktopFormat("rg16f", Format::Rg16f),
    DesktopFormat("r11f_g11f_b10f", Format::R11fG11fB10f),
    DesktopFormat("r16f", Format::R16f),
    DesktopFormat("rgba16", Format::Rgba16),
    DesktopFormat("rgb10_a2", Format::Rgb10A2),
    DesktopFormat("rg16", Format::Rg16),
    DesktopFormat("rg8", Format::Rg8),
    DesktopFormat("r16", Format::R16),
    DesktopFormat("r8", Format::R8),
    DesktopFormat("rgba16_snorm", Format::Rgba16Snorm),
    DesktopFormat("rg16_snorm", Format::Rg16Snorm),
    DesktopFormat("rg8_snorm", Format::Rg8Snorm),
    DesktopFormat("r16_snorm", Format::R16Snorm),
    DesktopFormat("r8_snorm", Format::R8Snorm),
    DesktopFormat("rg32i", Format::Rg32i),
    DesktopFormat("rg16i", Format::Rg16i),
    DesktopFormat("rg8i", Format::Rg8i),
    DesktopFormat("r16i", Format::R16i),
    DesktopFormat("r8i", Format::R8i),
    DesktopFormat("rgb10_a2ui", Format::Rgb10a2ui),
    DesktopFormat("rg32ui", Format::Rg32ui),
    DesktopFormat("rg16ui", Format::Rg16ui),
    DesktopFormat("rg8ui", Format::Rg8ui),
    DesktopFormat("r16ui", Format::R16ui),
    DesktopFormat("r8ui", Format::R8ui),
    Word("r64i", kFormat, With(EXT_shader_image_int64), Format::R64i),
    Word("r64ui", kFormat, With(EXT_shader_image_int64), Format::R64ui),
};
// clang-format on
constexpr NameTable kTable(kRows);

using Sites = Flags<LayoutSite, uint8_t>;
using Storages = Flags<Storage>;

constexpr Sites kOnVariables = LayoutSite::kVariable;
constexpr Sites kOnBlocks = LayoutSite::kBlock;
constexpr Sites kOnMembers = LayoutSite::kMember;
constexpr Sites kOnObjects = kOnVariables | kOnBlocks;
constexpr Sites kOnAll = kOnObjects | kOnMembers | LayoutSite::kDefault;

constexpr Storages kInOrOut = {Storage::kInput, Storage::kOutput};
constexpr Storages kResources = {Storage::kUniform, Storage::kBuffer};
constexpr Storages kLaidOut = kResources | Storage::kShared;
constexpr Storages kLocated =
    kInOrOut | Storages{Storage::kUniform,      Storage::kRayPayload,
                        Storage::kCallableData, Storage::kIncomingRayPayload,
                        Storage::kOther,        Storage::kIncomingCallableData};

// The table in GLSL 4.60, 4.4, by LayoutId.
struct Placement {
  Sites sites;
  Storages storages;
  uint32_t ast::Qualifiers::* field = nullptr;
  spv::Decoration decoration = spv::Decoration::Max;
};
constexpr Placement kPlacements[] = {
    {kOnObjects | kOnMembers, kLocated, &ast::Qualifiers::location},
    {kOnVariables | kOnMembers, kInOrOut, &ast::Qualifiers::component},
    {kOnVariables, Storage::kOutput, &ast::Qualifiers::index},
    {kOnObjects, kResources | Storage::kOther, &ast::Qualifiers::set},
    {kOnObjects, kResources | Storage::kOther, &ast::Qualifiers::binding},
    {kOnVariables | kOnMembers, kLaidOut, &ast::Qualifiers::offset},
    {kOnBlocks | kOnMembers, kLaidOut, &ast::Qualifiers::align},
    {kOnVariables, Storage::kLocal, &ast::Qualifiers::constant_id},
    {kOnVariables, Storage::kUniform, &ast::Qualifiers::input_attachment_index},
    {kOnAll, Storage::kOutput, &ast::Qualifiers::stream},
    {kOnAll, Storage::kOutput, &ast::Qualifiers::xfb_buffer},
    {kOnObjects | kOnMembers, Storage::kOutput, &ast::Qualifiers::xfb_offset},
    {kOnAll, Storage::kOutput, &ast::Qualifiers::xfb_stride},
    {kOnBlocks | LayoutSite::kDefault, kLaidOut},          // kPacking
    {kOnAll - kOnVariables, kLaidOut},                     // kMatrixOrder
    {kOnVariables | kOnMembers, Storages::FromBits(~0u)},  // kFormat
    {kOnBlocks, Storage::kUniform},                        // kPushConstant
    {kOnBlocks, Storage::kUniform, nullptr, spv::Decoration::BankNV},
    {kOnBlocks, Storage::kUniform, nullptr, spv::Decoration::MemberOffsetNV},
    {kOnBlocks, Storage::kBuffer},    // kShaderRecord
    {kOnBlocks, Storage::kBuffer},    // kHitObjectRecord
    {kOnBlocks, Storage::kBuffer},    // kBufferReference
    {kOnBlocks, Storage::kBuffer},    // kReferenceAlign
    {kOnAll, kInOrOut | kResources},  // kBindless
    {kOnObjects | kOnMembers, Storage::kInput, nullptr, spv::Decoration::PassthroughNV},
    {kOnVariables, Storage::kOutput, nullptr, spv::Decoration::OverrideCoverageNV},
    {kOnVariables | kOnMembers, Storage::kOutput, nullptr, spv::Decoration::ViewportRelativeNV},
    {kOnVariables | kOnMembers, Storage::kOutput, nullptr,
     spv::Decoration::SecondaryViewportRelativeNV},
    {kOnVariables, Storage::kUniform},  // kTileAttachment
    {kOnObjects, kResources},           // kDescriptorHeap
    {kOnObjects, kResources},           // kDescriptorStride
    {kOnMembers, kResources},           // kDescriptorSize
    {kOnObjects, kResources},           // kHeapOffset
    {kOnBlocks, kResources},            // kBufferType
    {kOnVariables, Storage::kOutput},   // kYuv
};
static_assert(std::size(kPlacements) == Raw(kShader));

template <typename Visit>
void ForEach(LayoutIds ids, Visit visit) {
  for (uint64_t bits = ids.bits(); bits != 0; bits &= bits - 1)
    visit(static_cast<LayoutId>(std::countr_zero(bits)));
}

Text SpellingOf(LayoutId id, const DeclaredQualifiers& qualifiers) {
  if (id == kShader) return qualifiers.shader_layouts->front().name;
  const uint32_t alternative = id == kPacking       ? Raw(qualifiers.packing)
                               : id == kMatrixOrder ? Raw(qualifiers.matrix_order)
                               : id == kFormat      ? Raw(qualifiers.format)
                                                    : 0;
  return std::ranges::find_if(kRows,
                              [&](const Row& row) {
                                return row.id == id &&
                                       (alternative == 0 || row.value == alternative);
                              })
      ->name;
}

Text LowerCase(Arena& arena, Text text) {
  if (std::ranges::none_of(text, absl::ascii_isupper)) return text;
  const std::span<char> lower = arena.NewArray<char>(text.size());
  std::ranges::transform(text, lower.begin(), absl::ascii_tolower);
  return {lower.data(), lower.size()};
}

void ReportUnknown(Context& context, SourceLoc loc, Symbol name, Text lower) {
  constexpr Error<Symbol> kUnknown{"unknown-layout", "'{0}' is not a layout qualifier"};
  constexpr Note<Text> kNearest{"did-you-mean", "did you mean '{0}'?"};
  context.Report(loc, kUnknown, name);
  NearestName nearest(lower);
  for (const Row& row : kRows) nearest.Consider(row.name);
  SuggestShaderLayouts(nearest);
  if (!nearest.best().empty()) context.Report(loc, kNearest, nearest.best());
}

bool CheckPresence(Context& context, SourceLoc loc, Symbol name, bool wanted, bool given) {
  constexpr Error<Symbol> kMissing{"layout-value", "'{0}' needs a value, as in '{0} = 1'"};
  constexpr Error<Symbol> kUnwanted{"layout-value", "'{0}' takes no value"};
  if (wanted != given) context.Report(loc, wanted ? kMissing : kUnwanted, name);
  return wanted == given;
}

std::optional<uint32_t> NumberOf(Context& context, SourceLoc loc, Symbol name, LayoutValue value,
                                 uint32_t most) {
  constexpr Error<Symbol, int64_t, uint32_t> kOutOfRange{"layout-value",
                                                         "'{0}' is {1}, but must be from 0 to {2}"};
  const std::optional<int64_t> number =
      sema::RequireInteger(context, value.expr, "the value of a layout qualifier");
  if (!number) return std::nullopt;
  if (!value.is_literal)
    RequireLeniently(context, kEnhancedLayouts, loc, "an expression in a layout qualifier");
  if (*number >= 0 && *number <= most) return static_cast<uint32_t>(*number);
  context.Report(loc, kOutOfRange, name, *number, most);
  return std::nullopt;
}

// What the table cannot say, as it depends on the target or on a limit.
void CheckValue(Context& context, SourceLoc loc, const Row& row, uint32_t value) {
  constexpr Error<Text, int64_t> kOverLimit{
      "limit-transform-feedback", "'{0}' can be at most {1} with this implementation's limits"};
  const auto limit = [&](int64_t most) {
    if (value > most) context.Report(loc, kOverLimit, row.name, most);
  };
  if (row.takes == Takes::kPowerOfTwo && !std::has_single_bit(value))
    context.Report(loc, kNotPowerOfTwo, row.name);
  if (row.id == kStream && !context.Has(kGpuShader5)) context.Report(loc, kNotPortable, "streams");
  if (row.id == kSet && value != 0) context.Require(kVulkan, loc, "a descriptor set");
  if (row.id == kAlign && !context.for_spirv()) context.Require(kEnhancedLayouts, loc, "align");
  if (row.id == kXfbBuffer) limit(context.limit(Resource::kMaxTransformFeedbackBuffers) - 1);
  if (row.id == kXfbStride)
    limit(int64_t{4} * context.limit(Resource::kMaxTransformFeedbackInterleavedComponents));
}

void Record(Context& context, const Row& row, uint32_t value, DeclaredQualifiers& qualifiers) {
  const Placement& placement = kPlacements[Raw(row.id)];
  const bool is_repeat = qualifiers.layouts.Has(row.id);
  qualifiers.layouts.Add(row.id);
  if (placement.field != nullptr) qualifiers.*placement.field = value;
  if (placement.decoration != spv::Decoration::Max && !is_repeat) {
    const ast::ExprId operand[] = {context.tree.AddLiteral(value)};
    context.Spend(qualifiers.loc, qualifiers.decorations.size());
    context.tree.Decorate(qualifiers.decorations, placement.decoration,
                          {operand, row.takes == Takes::kNothing ? size_t{0} : size_t{1}});
  }
  if (row.id == kPacking) qualifiers.packing = static_cast<Packing>(value);
  if (row.id == kMatrixOrder) qualifiers.matrix_order = static_cast<ast::MatrixOrder>(value);
  if (row.id == kFormat) qualifiers.format = static_cast<Format>(value);
  if (row.id == kReferenceAlign) qualifiers.reference_alignment = value;
  if (row.id == kDescriptorStride || row.id == kDescriptorSize) qualifiers.descriptor_size = value;
}

void AddShaderLayout(Context& context, SourceLoc loc, Symbol name, Text lower,
                     std::optional<LayoutValue> value, DeclaredQualifiers& qualifiers) {
  const std::optional<bool> takes_value = ShaderLayoutTakesValue(lower);
  if (!takes_value) return ReportUnknown(context, loc, name, lower);
  if (!CheckPresence(context, loc, name, *takes_value, value.has_value())) return;
  const std::optional<uint32_t> number =
      value ? NumberOf(context, loc, name, *value, kAnyNumber) : 0;
  if (!number) return;
  if (qualifiers.shader_layouts == nullptr)
    qualifiers.shader_layouts = context.arena.New<List<ShaderLayout>>(context.arena);
  qualifiers.shader_layouts->push_back({lower, loc, *number});
  qualifiers.layouts.Add(kShader);
}

Text Describe(LayoutSite site) {
  constexpr Text kNames[] = {"a declaration without a type", "a variable", "a block",
                             "a member of a block"};
  return kNames[Raw(site)];
}

}  // namespace

void AddLayoutQualifier(Context& context, SourceLoc loc, Symbol name,
                        std::optional<LayoutValue> value, DeclaredQualifiers& qualifiers) {
  const Row* row = kTable.Find(context.compilation.names, name);
  if (row == nullptr) {
    const Text lower = LowerCase(context.arena, context.Text(name));
    row = kTable.Find(lower);
    if (row == nullptr) return AddShaderLayout(context, loc, name, lower, value, qualifiers);
  }
  if (row->id != kPacking || row->value > Raw(Packing::kPacked) || !context.options.relaxed_vulkan)
    context.Require(row->availability, loc, context.Text(name));
  if (!CheckPresence(context, loc, name, row->takes != Takes::kNothing, value.has_value())) return;
  if (!value) return Record(context, *row, row->value, qualifiers);
  if (row->takes == Takes::kExpression) {
    qualifiers.heap_offset = value->expr;
    return Record(context, *row, 0, qualifiers);
  }
  const bool unbounded =
      context.options.relaxed_set_limits && (row->id == kSet || row->id == kBinding);
  if (const auto number =
          NumberOf(context, loc, name, *value, unbounded ? kAnyNumber : row->value)) {
    CheckValue(context, loc, *row, *number);
    Record(context, *row, *number, qualifiers);
  }
}

void CheckLayoutSite(Context& context, SourceLoc loc, LayoutSite site,
                     DeclaredQualifiers& qualifiers) {
  constexpr Error<Text, Text> kWrongStorage{"misplaced-qualifier",
                                            "'{0}' cannot be used with '{1}'"};
  // An NV task block is laid out as a buffer is.
  const Storage storage =
      qualifiers.Has(ast::Qualifier::kPerTask) && !qualifiers.layouts.Has(kLocation)
          ? Storage::kShared
          : qualifiers.storage;
  ForEach(qualifiers.layouts - kShader, [&](LayoutId id) {
    const Placement& placement = kPlacements[Raw(id)];
    if (placement.sites.Has(site) && placement.storages.Has(storage)) return;
    const Text name = SpellingOf(id, qualifiers);
    if (!placement.sites.Has(site)) {
      context.Report(loc, kCannotQualify, name, Describe(site));
    } else if (qualifiers.has_storage()) {
      context.Report(loc, kWrongStorage, name, SpellingOf(qualifiers.storage));
    } else {
      context.Report(loc, kCannotQualify, name, "a declaration without a storage qualifier");
    }
    qualifiers.layouts.Remove(id);
    if (placement.field != nullptr) qualifiers.*placement.field = ast::kUnset;
  });
}

void RejectLayouts(Context& context, SourceLoc loc, const DeclaredQualifiers& qualifiers,
                   Text subject, LayoutIds allowed) {
  ForEach(qualifiers.layouts - allowed, [&](LayoutId id) {
    context.Report(loc, kCannotQualify, SpellingOf(id, qualifiers), subject);
  });
}

ScalarKind TexelKindOf(Format format) {
  if (format == Format::R64i) return ScalarKind::kInt64;
  if (format == Format::R64ui) return ScalarKind::kUint64;
  if (format >= Format::Rgba32ui) return ScalarKind::kUint;
  return format >= Format::Rgba32i ? ScalarKind::kInt : ScalarKind::kFloat;
}

Text SpellingOf(Format format) {
  DeclaredQualifiers qualifiers;
  qualifiers.format = format;
  return SpellingOf(kFormat, qualifiers);
}

}  // namespace shale::glsl
