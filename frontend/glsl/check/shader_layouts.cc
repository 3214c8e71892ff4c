#include "frontend/glsl/check/shader_layouts.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/builtins/fixed_name.h"
#include "frontend/glsl/check/keywords.h"
#include "frontend/glsl/features.h"
#include "frontend/glsl/leniency.h"
#include "frontend/glsl/modes.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/requirements.h"
#include "middle/ast/queries.h"
#include "middle/base/name_table.h"

namespace shale::glsl {
namespace {

using namespace feature;  // NOLINT(google-build-using-namespace): the table is made of its names.
using ast::Storage;
using Mode = spv::ExecutionMode;
using Text = std::string_view;

// A shader may choose only one of a group. The groups from kCount on take a value.
enum class Group : uint8_t {
  kFree,
  kInputPrimitive,
  kOutputPrimitive,
  kSpacing,
  kOrder,
  kInterlock,
  kDerivatives,
  kFrontStencil,
  kBackStencil,
  kDepth,      // On gl_FragDepth.
  kFragCoord,  // On gl_FragCoord. These do combine.
  kCount,
  kViews,
  kLocalSize,
  kLocalSizeId,
  kShadingRate,
};

bool IsExclusive(Group group) { return group > Group::kFree && group < Group::kFragCoord; }

struct Row {
  builtins::FixedName<41> name;
  Storage storage;
  Group group;
  Mode mode;  // Max if SPIR-V has none.
  Availability availability;
};

constexpr Storage kIn = Storage::kInput;
constexpr Storage kOut = Storage::kOutput;
constexpr Availability kInGeometry = kEverywhere.In(Stage::kGeometry);
constexpr Availability kInEvaluation = kEverywhere.In(Stage::kTessEvaluation);
constexpr Availability kInMesh = kEverywhere.In(Stage::kMesh);
constexpr Availability kInWorkgroups = kCompute.In(kWorkgroupStages);
constexpr Availability kSpecializable = kSpirv.In(kWorkgroupStages);

template <typename... Extensions>
constexpr Availability FragmentWith(Extensions... extensions) {
  return With(extensions...).In(Stage::kFragment);
}
constexpr Availability kConventions =
    Since(150, kNever).Or(ARB_fragment_coord_conventions).In(Stage::kFragment);
constexpr Availability kConservativeDepth =
    Since(420, kNever).Or(ARB_conservative_depth, EXT_conservative_depth).In(Stage::kFragment);
constexpr Availability kInterlock = FragmentWith(ARB_fragment_shader_interlock);
constexpr Availability kRateInterlock = FragmentWith(NV_shading_rate_image);
constexpr Availability kEarlyAndLate = FragmentWith(AMD_shader_early_and_late_fragment_tests);
constexpr Availability kTileImages = FragmentWith(EXT_shader_tile_image);
constexpr Availability kNvDerivatives = With(NV_compute_shader_derivatives).In(Stage::kCompute);
constexpr Availability kKhrDerivatives = With(KHR_compute_shader_derivatives).In(kWorkgroupStages);
constexpr Availability kTileRates = With(QCOM_tile_shading).In(Stage::kCompute);

constexpr Row Blend(Text equation) {
  return {{"blend_support_", equation},
          kOut,
          Group::kFree,
          Mode::Max,
          Since(kNever, 320).Or(KHR_blend_equation_advanced).In(Stage::kFragment)};
}

// Rows of one name lie together.
// clang-format off
constexpr Row kRows[] = {
    {"points", kIn, Group::kInputPrimitive, Mode::InputPoints, kInGeometry},
    {"points", kOut, Group::kOutputPrimitive, Mode::OutputPoints, kEverywhere.In({Stage::kGeometry, Stage::kMesh})},
    {"lines", kIn, Group::kInputPrimitive, Mode::InputLines, kInGeometry},
    {"lines", kOut, Group::kOutputPrimitive, Mode::OutputLinesEXT, kInMesh},
    {"triangles", kIn, Group::kInputPrimitive, Mode::Triangles, kEverywhere.In({Stage::kGeometry, Stage::kTessEvaluation})},
    {"triangles", kOut, Group::kOutputPrimitive, Mode::OutputTrianglesEXT, kInMesh},
    {"lines_adjacency", kIn, Group::kInputPrimitive, Mode::InputLinesAdjacency, kInGeometry},
    {"triangles_adjacency", kIn, Group::kInputPrimitive, Mode::InputTrianglesAdjacency, kInGeometry},
    {"line_strip", kOut, Group::kOutputPrimitive, Mode::OutputLineStrip, kInGeometry},
    {"triangle_strip", kOut, Group::kOutputPrimitive, Mode::OutputTriangleStrip, kInGeometry},
    {"quads", kIn, Group::kInputPrimitive, Mode::Quads, kInEvaluation},
    {"isolines", kIn, Group::kInputPrimitive, Mode::Isolines, kInEvaluation},
    {"equal_spacing", kIn, Group::kSpacing, Mode::SpacingEqual, kInEvaluation},
    {"fractional_even_spacing", kIn, Group::kSpacing, Mode::SpacingFractionalEven, kInEvaluation},
    {"fractional_odd_spacing", kIn, Group::kSpacing, Mode::SpacingFractionalOdd, kInEvaluation},
    {"cw", kIn, Group::kOrder, Mode::VertexOrderCw, kInEvaluation},
    {"ccw", kIn, Group::kOrder, Mode::VertexOrderCcw, kInEvaluation},
    {"point_mode", kIn, Group::kFree, Mode::PointMode, kInEvaluation},
    {"vertices", kOut, Group::kCount, Mode::OutputVertices, kEverywhere.In(Stage::kTessControl)},
    {"max_vertices", kOut, Group::kCount, Mode::OutputVertices, kEverywhere.In({Stage::kGeometry, Stage::kMesh})},
    {"max_primitives", kOut, Group::kCount, Mode::OutputPrimitivesEXT, kInMesh},
    {"invocations", kIn, Group::kCount, Mode::Invocations, Since(400, 310).Or(ARB_gpu_shader5, NV_gpu_shader5).In(Stage::kGeometry)},
    {"num_views", kIn, Group::kViews, Mode::Max, With(OVR_multiview).In(Stage::kVertex)},

    {"local_size_x", kIn, Group::kLocalSize, Mode::Max, kInWorkgroups},
    {"local_size_y", kIn, Group::kLocalSize, Mode::Max, kInWorkgroups},
    {"local_size_z", kIn, Group::kLocalSize, Mode::Max, kInWorkgroups},
    {"local_size_x_id", kIn, Group::kLocalSizeId, Mode::Max, kSpecializable},
    {"local_size_y_id", kIn, Group::kLocalSizeId, Mode::Max, kSpecializable},
    {"local_size_z_id", kIn, Group::kLocalSizeId, Mode::Max, kSpecializable},
    {"shading_rate_xqcom", kIn, Group::kShadingRate, Mode::TileShadingRateQCOM, kTileRates},
    {"shading_rate_yqcom", kIn, Group::kShadingRate, Mode::TileShadingRateQCOM, kTileRates},
    {"shading_rate_zqcom", kIn, Group::kShadingRate, Mode::TileShadingRateQCOM, kTileRates},
    {"derivative_group_quadsnv", kIn, Group::kDerivatives, Mode::DerivativeGroupQuadsKHR, kNvDerivatives},
    {"derivative_group_linearnv", kIn, Group::kDerivatives, Mode::DerivativeGroupLinearKHR, kNvDerivatives},
    {"derivative_group_quadskhr", kIn, Group::kDerivatives, Mode::DerivativeGroupQuadsKHR, kKhrDerivatives},
    {"derivative_group_linearkhr", kIn, Group::kDerivatives, Mode::DerivativeGroupLinearKHR, kKhrDerivatives},
    {"primitive_culling", Storage::kLocal, Group::kFree, Mode::Max, With(EXT_ray_flags_primitive_culling)},
    {"quad_derivatives", kIn, Group::kFree, Mode::QuadDerivativesKHR, With(EXT_shader_quad_control).In({Stage::kFragment, Stage::kCompute})},
    {"full_quads", kIn, Group::kFree, Mode::RequireFullQuadsKHR, FragmentWith(EXT_shader_quad_control)},

    {"origin_upper_left", kIn, Group::kFragCoord, Mode::OriginUpperLeft, kConventions},
    {"pixel_center_integer", kIn, Group::kFragCoord, Mode::PixelCenterInteger, kConventions.For(kOpenGlClients)},
    {"depth_any", kOut, Group::kDepth, Mode::Max, kConservativeDepth},
    {"depth_greater", kOut, Group::kDepth, Mode::DepthGreater, kConservativeDepth},
    {"depth_less", kOut, Group::kDepth, Mode::DepthLess, kConservativeDepth},
    {"depth_unchanged", kOut, Group::kDepth, Mode::DepthUnchanged, kConservativeDepth},
    {"early_fragment_tests", kIn, Group::kFree, Mode::EarlyFragmentTests, kImages.In(Stage::kFragment)},
    {"post_depth_coverage", kIn, Group::kFree, Mode::PostDepthCoverage, FragmentWith(ARB_post_depth_coverage, EXT_post_depth_coverage)},
    {"early_and_late_fragment_tests_amd", kIn, Group::kFree, Mode::EarlyAndLateFragmentTestsAMD, kEarlyAndLate},
    {"stencil_ref_unchanged_front_amd", kOut, Group::kFrontStencil, Mode::StencilRefUnchangedFrontAMD, kEarlyAndLate},
    {"stencil_ref_greater_front_amd", kOut, Group::kFrontStencil, Mode::StencilRefGreaterFrontAMD, kEarlyAndLate},
    {"stencil_ref_less_front_amd", kOut, Group::kFrontStencil, Mode::StencilRefLessFrontAMD, kEarlyAndLate},
    {"stencil_ref_unchanged_back_amd", kOut, Group::kBackStencil, Mode::StencilRefUnchangedBackAMD, kEarlyAndLate},
    {"stencil_ref_greater_back_amd", kOut, Group::kBackStencil, Mode::StencilRefGreaterBackAMD, kEarlyAndLate},
    {"stencil_ref_less_back_amd", kOut, Group::kBackStencil, Mode::StencilRefLessBackAMD, kEarlyAndLate},
    {"pixel_interlock_ordered", kIn, Group::kInterlock, Mode::PixelInterlockOrderedEXT, kInterlock},
    {"pixel_interlock_unordered", kIn, Group::kInterlock, Mode::PixelInterlockUnorderedEXT, kInterlock},
    {"sample_interlock_ordered", kIn, Group::kInterlock, Mode::SampleInterlockOrderedEXT, kInterlock},
    {"sample_interlock_unordered", kIn, Group::kInterlock, Mode::SampleInterlockUnorderedEXT, kInterlock},
    {"shading_rate_interlock_ordered", kIn, Group::kInterlock, Mode::ShadingRateInterlockOrderedEXT, kRateInterlock},
    {"shading_rate_interlock_unordered", kIn, Group::kInterlock, Mode::ShadingRateInterlockUnorderedEXT, kRateInterlock},
    {"non_coherent_color_attachment_readext", kIn, Group::kFree, Mode::NonCoherentColorAttachmentReadEXT, kTileImages},
    {"non_coherent_depth_attachment_readext", kIn, Group::kFree, Mode::NonCoherentDepthAttachmentReadEXT, kTileImages},
    {"non_coherent_stencil_attachment_readext", kIn, Group::kFree, Mode::NonCoherentStencilAttachmentReadEXT, kTileImages},
    {"non_coherent_attachment_readqcom", kIn, Group::kFree, Mode::NonCoherentTileAttachmentReadQCOM, FragmentWith(QCOM_tile_shading)},
    Blend("multiply"), Blend("screen"), Blend("overlay"), Blend("darken"), Blend("lighten"),
    Blend("colordodge"), Blend("colorburn"), Blend("hardlight"), Blend("softlight"),
    Blend("difference"), Blend("exclusion"), Blend("hsl_hue"), Blend("hsl_saturation"),
    Blend("hsl_color"), Blend("hsl_luminosity"), Blend("all_equations"),
};
// clang-format on
constexpr NameTable kTable(kRows);

constexpr Error<Text, uint32_t, uint32_t> kChanged{"conflicting-layouts",
                                                   "'{0}' is {1} here, but was declared as {2}"};

// The row for this stage and storage, or else the one that explains best why there is none.
const Row& FindRow(const Context& context, Text name, Storage storage) {
  const Row* best = kTable.Find(name);
  for (const Row* row = best; row != std::end(kRows) && Text(row->name) == name; ++row) {
    if (!row->availability.stages.Has(context.stage())) continue;
    if (row->storage == storage) return *row;
    best = row;
  }
  return *best;
}

// The variable that must be redeclared to carry the qualifier, if any.
Text SubjectOf(const Row& row) {
  if (row.group == Group::kFrontStencil || row.group == Group::kBackStencil)
    return "gl_FragStencilRefARB";
  if (row.group == Group::kFragCoord) return "gl_FragCoord";
  return row.group == Group::kDepth ? "gl_FragDepth" : "";
}

uint32_t AxisOf(const Row& row) {
  const Text name = row.name;
  const size_t position =
      row.group == Group::kShadingRate ? sizeof "shading_rate" : sizeof "local_size";
  return static_cast<uint32_t>(name[position] - 'x');
}

bool CheckRange(Context& context, const ShaderLayout& layout, uint32_t least,
                std::optional<Resource> most) {
  constexpr Error<Text, uint32_t> kTooSmall{"layout-value", "'{0}' must be at least {1}"};
  constexpr Error<Text, Text, int32_t> kTooLarge{"limit-exceeded",
                                                 "'{0}' exceeds the limit {1}, which is {2}"};
  if (layout.value < least) {
    context.Report(layout.loc, kTooSmall, layout.name, least);
    return false;
  }
  if (most && int64_t{layout.value} > context.limit(*most))
    context.Report(layout.loc, kTooLarge, layout.name, ResourceName(*most), context.limit(*most));
  return true;
}

std::optional<Resource> LimitOfCount(const Context& context, Mode mode) {
  const bool nv = !context.Has(EXT_mesh_shader);
  if (mode == Mode::OutputPrimitivesEXT)
    return nv ? Resource::kMaxMeshOutputPrimitivesNV : Resource::kMaxMeshOutputPrimitivesEXT;
  if (mode != Mode::OutputVertices) return std::nullopt;
  if (context.stage() == Stage::kMesh)
    return nv ? Resource::kMaxMeshOutputVerticesNV : Resource::kMaxMeshOutputVerticesEXT;
  return context.stage() == Stage::kGeometry ? Resource::kMaxGeometryOutputVertices
                                             : Resource::kMaxPatchVertices;
}

void SetCount(Context& context, const Row& row, const ShaderLayout& layout) {
  // Only a geometry shader may promise no output: VUID-StandaloneSpirv-MeshEXT-07330 and -07331.
  const bool may_be_none = context.stage() == Stage::kGeometry && row.mode == Mode::OutputVertices;
  const uint32_t least = may_be_none ? 0 : 1;
  if (!CheckRange(context, layout, least, LimitOfCount(context, row.mode))) return;
  const std::optional<uint32_t> earlier = ModeValue(context, row.mode);
  if (earlier && *earlier != layout.value)
    context.Report(layout.loc, kChanged, layout.name, layout.value, *earlier);
  AddMode(context, layout.loc, row.mode, {layout.value});
}

Resource LimitOfLocalSize(const Context& context, uint32_t axis) {
  const bool nv = !context.Has(EXT_mesh_shader);
  Resource x = Resource::kMaxComputeWorkGroupSizeX;
  if (context.stage() == Stage::kMesh)
    x = nv ? Resource::kMaxMeshWorkGroupSizeXNV : Resource::kMaxMeshWorkGroupSizeXEXT;
  if (context.stage() == Stage::kTask)
    x = nv ? Resource::kMaxTaskWorkGroupSizeXNV : Resource::kMaxTaskWorkGroupSizeXEXT;
  return static_cast<Resource>(Raw(x) + axis);
}

// The specialisation constant that gives the size along an axis, if there is one.
ast::Variable* LocalSizeVariable(Context& context, uint32_t axis) {
  const ast::Expr& size = context.tree[context.entry_point().workgroup_size[axis]];
  return size.kind == ast::ExprKind::kVariable ? &context.tree[size.variable()] : nullptr;
}

void SetLocalSize(Context& context, uint32_t axis, const ShaderLayout& layout) {
  if (!CheckRange(context, layout, 1, LimitOfLocalSize(context, axis))) return;
  uint32_t& declared = context.declarations.local_size[axis];
  if (declared != 0 && declared != layout.value)
    return context.Report(layout.loc, kChanged, layout.name, layout.value, declared);
  declared = layout.value;
  ast::Variable* variable = LocalSizeVariable(context, axis);
  (variable != nullptr ? variable->initializer : context.entry_point().workgroup_size[axis]) =
      sema::Builder(context, layout.loc).Uint(layout.value);
}

void SetLocalSizeId(Context& context, uint32_t axis, const ShaderLayout& layout) {
  if (const ast::Variable* earlier = LocalSizeVariable(context, axis)) {
    const uint32_t id = earlier->qualifiers.constant_id;
    if (id != layout.value) context.Report(layout.loc, kChanged, layout.name, layout.value, id);
    return;
  }
  sema::Builder builder(context, layout.loc);
  const ast::VariableId variable = context.tree.variables.Add(
      {.type = ast::kUintType,
       .loc = layout.loc,
       .initializer = builder.Uint(std::max(context.declarations.local_size[axis], 1u)),
       .qualifiers = {.storage = Storage::kSpecConstant,
                      .flags = {ast::Qualifier::kConst, ast::Qualifier::kCompilerMade},
                      .constant_id = layout.value}});
  context.unit.globals.push_back(variable);
  context.entry_point().workgroup_size[axis] = builder.Variable(variable);
}

void SetShadingRate(Context& context, const Row& row, const ShaderLayout& layout) {
  if (!CheckRange(context, layout, 1, std::nullopt)) return;
  if (AxisOf(row) < 2 && !std::has_single_bit(layout.value))
    context.Report(layout.loc, kNotPowerOfTwo, layout.name);
  std::array<uint32_t, 3>& rate = context.declarations.tile_shading_rate;
  const uint32_t earlier = rate[AxisOf(row)];
  if (earlier != 0 && earlier != layout.value)
    context.Report(layout.loc, kChanged, layout.name, layout.value, earlier);
  rate[AxisOf(row)] = layout.value;
}

void SetViews(Context& context, const ShaderLayout& layout) {
  uint32_t& views = context.declarations.views;
  if (!CheckRange(context, layout, 1, std::nullopt)) return;
  if (views != 0 && views != layout.value)
    context.Report(layout.loc, kChanged, layout.name, layout.value, views);
  views = layout.value;
}

void Choose(Context& context, const Row& row, SourceLoc loc) {
  constexpr Error<Text, Text> kContradicts{"conflicting-layouts",
                                           "'{0}' contradicts '{1}', which came earlier"};
  if (IsExclusive(row.group)) {
    for (const Row& rival : kRows) {
      if (rival.group == row.group && rival.mode != row.mode && HasMode(context, rival.mode))
        return context.Report(loc, kContradicts, row.name, rival.name);
    }
  }
  if (row.mode != Mode::Max) AddMode(context, loc, row.mode);
  if (row.storage == Storage::kLocal)
    sema::AddCapability(context, spv::Capability::RayTraversalPrimitiveCullingKHR);
  if (row.mode == Mode::PostDepthCoverage && context.Has(ARB_post_depth_coverage))
    AddMode(context, loc, Mode::EarlyFragmentTests);
  if (row.group == Group::kDerivatives && Text(row.name).ends_with("nv"))
    sema::AddSpirvExtension(context, "SPV_NV_compute_shader_derivatives");
}

bool CheckPlace(Context& context, const Row& row, const ShaderLayout& layout, Storage storage,
                Text subject) {
  if (!context.Require(row.availability, layout.loc, layout.name)) return false;
  const Text wanted = SubjectOf(row);
  if (subject == wanted && storage == row.storage) return true;
  Arena& arena = context.arena;
  const Text keyword = row.storage == Storage::kLocal ? "" : SpellingOf(row.storage);
  context.Report(layout.loc, kOnlyQualifies, layout.name,
                 wanted.empty() ? arena.Join({"its own, as in 'layout(...) ", keyword, ";'"})
                                : arena.Join({"a redeclaration of '", wanted, "'"}));
  return false;
}

void Apply(Context& context, const Row& row, const ShaderLayout& layout) {
  switch (row.group) {
    case Group::kCount:
      return SetCount(context, row, layout);
    case Group::kViews:
      return SetViews(context, layout);
    case Group::kLocalSize:
      return SetLocalSize(context, AxisOf(row), layout);
    case Group::kLocalSizeId:
      return SetLocalSizeId(context, AxisOf(row), layout);
    case Group::kShadingRate:
      return SetShadingRate(context, row, layout);
    default:
      return Choose(context, row, layout.loc);
  }
}

std::span<const ShaderLayout> ShaderLayoutsOf(const DeclaredQualifiers& qualifiers) {
  return qualifiers.shader_layouts == nullptr ? std::span<ShaderLayout>()
                                              : qualifiers.shader_layouts->span();
}

// GLSL 4.60, 4.4: within one declaration, the last of the same name or group holds.
bool IsOverridden(const Context& context, const Row& row, std::span<const ShaderLayout> later) {
  return std::ranges::any_of(later, [&](const ShaderLayout& layout) {
    const Row& other = FindRow(context, layout.name, row.storage);
    return &other == &row ||
           (other.group == row.group && IsExclusive(row.group) && row.group != Group::kDerivatives);
  });
}

// GLSL 4.60, 4.4.1.3 and 4.4.2.3.
void CheckSameAsBefore(Context& context, const DeclaredQualifiers& qualifiers, Text subject,
                       uint64_t& earlier) {
  constexpr Error<Text> kDiffers{
      "conflicting-layouts", "every redeclaration of '{0}' must have the same layout qualifiers"};
  uint64_t layout = 1;
  for (const ShaderLayout& written : ShaderLayoutsOf(qualifiers))
    layout += Raw(kTable.Find(written.name)->mode);
  if (earlier == 0) earlier = layout;
  if (earlier != layout) context.Report(qualifiers.loc, kDiffers, subject);
}

// GL_NV_geometry_shader_passthrough: what comes in goes out.
void AddPassthroughOutput(Context& context) {
  struct Primitive {
    Mode input;
    Mode output;
    uint32_t vertices;
  };
  constexpr Primitive kPrimitives[] = {{Mode::InputPoints, Mode::OutputPoints, 1},
                                       {Mode::InputLines, Mode::OutputLineStrip, 2},
                                       {Mode::Triangles, Mode::OutputTriangleStrip, 3}};
  if (HasMode(context, Mode::OutputVertices)) return;
  for (const Primitive& primitive : kPrimitives) {
    if (!HasMode(context, primitive.input)) continue;
    AddMode(context, SourceLoc::kNone, primitive.output);
    AddMode(context, SourceLoc::kNone, Mode::OutputVertices, {primitive.vertices});
  }
}

// GL_KHR_compute_shader_derivatives. A size that may be specialised is not known yet.
void CheckDerivativeGroups(Context& context, SourceLoc end) {
  constexpr Note<> kHere{"declared-here", "the groups are declared here"};
  constexpr Error<> kQuads{"derivative-group-size",
                           "quads of derivatives need a workgroup of even width and height"};
  constexpr Error<> kLinear{"derivative-group-size",
                            "linear derivatives need a workgroup whose size is a multiple of 4"};
  const auto size = [&](uint32_t axis) {
    if (LocalSizeVariable(context, axis) != nullptr) return 4u;
    return std::max(context.declarations.local_size[axis], 1u);
  };
  const ast::EntryPoint& entry_point = context.entry_point();
  if (const auto* quads = ast::FindMode(entry_point, Mode::DerivativeGroupQuadsKHR);
      quads != nullptr && (size(0) % 2 != 0 || size(1) % 2 != 0)) {
    context.Report(end, kQuads);
    context.Report(quads->loc, kHere);
  }
  if (const auto* linear = ast::FindMode(entry_point, Mode::DerivativeGroupLinearKHR);
      linear != nullptr && size(0) * size(1) * size(2) % 4 != 0) {
    context.Report(end, kLinear);
    context.Report(linear->loc, kHere);
  }
}

}  // namespace

std::optional<bool> ShaderLayoutTakesValue(Text name) {
  const Row* row = kTable.Find(name);
  if (row == nullptr) return std::nullopt;
  return row->group >= Group::kCount;
}

void SuggestShaderLayouts(NearestName& nearest) {
  for (const Row& row : kRows) nearest.Consider(row.name);
}

void ApplyShaderLayouts(Context& context, const DeclaredQualifiers& qualifiers, Text subject) {
  Declarations& declarations = context.declarations;
  if (subject == "gl_FragCoord")
    CheckSameAsBefore(context, qualifiers, subject, declarations.frag_coord_layout);
  if (subject == "gl_FragDepth")
    CheckSameAsBefore(context, qualifiers, subject, declarations.frag_depth_layout);
  for (auto rest = ShaderLayoutsOf(qualifiers); !rest.empty(); rest = rest.subspan(1)) {
    const ShaderLayout& layout = rest.front();
    const Row& row = FindRow(context, layout.name, qualifiers.storage);
    if (!CheckPlace(context, row, layout, qualifiers.storage, subject)) continue;
    if (IsOverridden(context, row, rest.subspan(1))) {
      if (row.group == Group::kInputPrimitive)
        RequireLeniently(context, k420PackOrEs.Or(ARB_enhanced_layouts), layout.loc,
                         "a second input primitive in one declaration");
      continue;
    }
    Apply(context, row, layout);
    ResizeArrayedInterfaces(context, layout.loc);
  }
}

void FinishShaderLayouts(Context& context, SourceLoc end) {
  constexpr Error<> kNeedsEarlyTests{"conflicting-layouts",
                                     "'post_depth_coverage' needs 'early_fragment_tests'"};
  if (context.stage() == Stage::kFragment) {
    if (context.for_vulkan()) AddMode(context, SourceLoc::kNone, Mode::OriginUpperLeft);
    const auto* coverage = ast::FindMode(context.entry_point(), Mode::PostDepthCoverage);
    if (coverage != nullptr && !HasMode(context, Mode::EarlyFragmentTests))
      context.Report(coverage->loc, kNeedsEarlyTests);
  }
  if (std::ranges::count(context.unit.capabilities, spv::Capability::GeometryShaderPassthroughNV) !=
      0)
    AddPassthroughOutput(context);
  if (!kWorkgroupStages.Has(context.stage())) return;
  CheckDerivativeGroups(context, end);
  const auto [x, y, z] = context.declarations.tile_shading_rate;
  if ((x | y | z) != 0) {
    AddMode(context, SourceLoc::kNone, Mode::TileShadingRateQCOM,
            {std::max(x, 1u), std::max(y, 1u), std::max(z, 1u)});
  }
  context.entry_point().nv_mesh_model =
      kMeshStages.Has(context.stage()) && !context.Has(EXT_mesh_shader);
}

}  // namespace shale::glsl
