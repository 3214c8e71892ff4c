#include "frontend/hlsl/interface/modes.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "absl/strings/match.h"
#include "frontend/hlsl/interface/attribute_values.h"
#include "frontend/hlsl/interface/inline_spirv.h"
#include "frontend/hlsl/interface/nodes.h"
#include "frontend/hlsl/interface/stages.h"
#include "frontend/hlsl/interface/state.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/requirements.h"
#include "middle/ast/queries.h"

namespace shale::hlsl {
namespace {

using Kind = AttributeKind;
using Mode = spv::ExecutionMode;

constexpr Error<std::string_view, std::string_view> kMissingAttribute{
    "entry-attribute-missing", "a {0} shader needs the attribute '{1}'"};
constexpr Error<std::string_view, std::string_view> kUnknownChoice{
    "attribute-value", "'{0}' is not a value that '{1}' takes here"};
constexpr Error<std::string_view> kNotPositive{"attribute-argument",
                                               "an argument of '{0}' must be a positive integer"};
constexpr Error<> kGroupTooLarge{"attribute-argument",
                                 "'numthreads' asks for more threads than can be numbered"};
constexpr Error<std::string_view> kStencilConflict{
    "stencil-modes-conflict", "'{0}' conflicts with another promise about the same faces"};
constexpr Error<> kDepthConflict{"depth-modes-conflict",
                                 "a pixel shader can make only one promise about its depth"};
constexpr Error<> kNoDerivativeGroups{
    "derivatives-need-groups",
    "derivatives need 'numthreads' to be even in x and y, or a multiple of 4 in all"};

constexpr Error<> kNoNvDerivatives{
    "wrong-stage", "derivatives in this stage need SPV_EXT_mesh_shader, and so SPIR-V 1.4"};
constexpr Warning<> kWaveSizeIgnored{
    "wave-size-ignored",
    "a module cannot ask for a wave size; the host must, with VK_EXT_subgroup_size_control"};

struct Choice {
  Kind attribute;
  std::string_view value;
  Mode mode;  // Max for none.
};

constexpr Choice kTessellationChoices[] = {
    {Kind::kDomain, "tri", Mode::Triangles},
    {Kind::kDomain, "quad", Mode::Quads},
    {Kind::kDomain, "isoline", Mode::Isolines},
    {Kind::kPartitioning, "integer", Mode::SpacingEqual},
    {Kind::kPartitioning, "pow2", Mode::SpacingEqual},
    {Kind::kPartitioning, "fractional_even", Mode::SpacingFractionalEven},
    {Kind::kPartitioning, "fractional_odd", Mode::SpacingFractionalOdd},
    {Kind::kOutputTopology, "point", Mode::PointMode},
    {Kind::kOutputTopology, "line", Mode::Max},
    {Kind::kOutputTopology, "triangle_cw", Mode::VertexOrderCw},
    {Kind::kOutputTopology, "triangle_ccw", Mode::VertexOrderCcw},
};

constexpr Choice kMeshChoices[] = {
    {Kind::kOutputTopology, "point", Mode::OutputPoints},
    {Kind::kOutputTopology, "line", Mode::OutputLinesEXT},
    {Kind::kOutputTopology, "triangle", Mode::OutputTrianglesEXT},
};

constexpr struct {
  Kind attribute;
  Mode mode;
  uint8_t faces = 0;  // Of which only one promise may be made.
} kPixelModes[] = {
    {Kind::kEarlyDepthStencil, Mode::EarlyFragmentTests},
    {Kind::kPostDepthCoverage, Mode::PostDepthCoverage},
    {Kind::kEarlyAndLateTests, Mode::EarlyAndLateFragmentTestsAMD},
    {Kind::kDepthUnchanged, Mode::DepthUnchanged},
    {Kind::kStencilRefUnchangedFront, Mode::StencilRefUnchangedFrontAMD, 1},
    {Kind::kStencilRefGreaterEqualFront, Mode::StencilRefGreaterFrontAMD, 1},
    {Kind::kStencilRefLessEqualFront, Mode::StencilRefLessFrontAMD, 1},
    {Kind::kStencilRefUnchangedBack, Mode::StencilRefUnchangedBackAMD, 2},
    {Kind::kStencilRefGreaterEqualBack, Mode::StencilRefGreaterBackAMD, 2},
    {Kind::kStencilRefLessEqualBack, Mode::StencilRefLessBackAMD, 2},
    {Kind::kWaveOpsIncludeHelperLanes, Mode::MaximallyReconvergesKHR},
    {Kind::kWaveOpsIncludeHelperLanes, Mode::RequireFullQuadsKHR},
};

const Attribute* Require(Entry& entry, Kind kind, std::string_view name) {
  const Attribute* attribute = entry.details.Find(kind);
  if (attribute == nullptr)
    entry.context.Report(entry.loc, kMissingAttribute, StageName(entry.stage), name);
  return attribute;
}

// glslang leaves this attribute to another stage, or to a default.
const Attribute* Expect(Entry& entry, Kind kind, std::string_view name) {
  return entry.context.follows_dxc() ? Require(entry, kind, name) : entry.details.Find(kind);
}

void AddChoice(Entry& entry, const Attribute* attribute, std::span<const Choice> choices) {
  if (attribute == nullptr) return;
  const std::string_view text = TextOf(entry.context, attribute);
  for (const Choice& choice : choices) {
    if (choice.attribute != attribute->kind ||
        !absl::EqualsIgnoreCase({text.data(), text.size()},
                                {choice.value.data(), choice.value.size()})) {
      continue;
    }
    if (choice.mode != Mode::Max) entry.AddMode(choice.mode);
    return;
  }
  entry.context.Report(attribute->loc, kUnknownChoice, text, attribute->name);
}

void AddCount(Entry& entry, const Attribute* attribute, Mode mode) {
  const uint32_t count = NumberOf(entry.context, attribute);
  if (count == 0) entry.context.Report(attribute->loc, kNotPositive, attribute->name);
  if (count != ast::kUnset) entry.AddMode(mode, {count});
}

void AddTessellationModes(Entry& entry) {
  // Vulkan takes these two from either tessellation stage.
  AddChoice(entry, entry.details.Find(Kind::kDomain), kTessellationChoices);
  if (entry.stage == Stage::kTessControl) {
    AddChoice(entry, entry.details.Find(Kind::kPartitioning), kTessellationChoices);
    AddChoice(entry, Expect(entry, Kind::kOutputTopology, "outputtopology"), kTessellationChoices);
    AddCount(entry, Expect(entry, Kind::kOutputControlPoints, "outputcontrolpoints"),
             Mode::OutputVertices);
    Expect(entry, Kind::kPatchConstantFunc, "patchconstantfunc");
  } else if (!entry.context.follows_dxc()) {
    AddChoice(entry, entry.details.Find(Kind::kPartitioning), kTessellationChoices);
    AddChoice(entry, entry.details.Find(Kind::kOutputTopology), kTessellationChoices);
  }
}

void AddPixelModes(Entry& entry) {
  entry.AddMode(Mode::OriginUpperLeft);
  if (entry.details.attributes.empty()) return;
  uint8_t promised = 0;
  for (const auto& row : kPixelModes) {
    const Attribute* attribute = entry.details.Find(row.attribute);
    if (attribute == nullptr) continue;
    if ((promised & row.faces) != 0)
      entry.context.Report(attribute->loc, kStencilConflict, attribute->name);
    promised |= row.faces;
    entry.AddMode(row.mode);
  }
}

void SetWorkgroupSize(Entry& entry) {
  Context& context = entry.context;
  const Attribute* attribute = Expect(entry, Kind::kNumThreads, "numthreads");
  if (attribute == nullptr) return;
  sema::Builder b(context, attribute->loc);
  double threads = 1;
  for (size_t i = 0; i < std::min<size_t>(attribute->arguments.size(), 3); ++i) {
    const ast::ExprId size = attribute->arguments[i];
    const ast::Type& type = context.tree.TypeOf(size);
    if (context.tree[size].is_spec_constant() && type.is_scalar() && IsInteger(type.scalar)) {
      entry.point.workgroup_size[i] = size;
      continue;
    }
    const uint32_t count = NumberOf(context, attribute, i);
    if (count == 0) context.Report(attribute->loc, kNotPositive, attribute->name);
    entry.point.workgroup_size[i] = b.Uint(count);
    if (count != ast::kUnset) threads *= count;
  }
  if (threads > UINT32_MAX) context.Report(attribute->loc, kGroupTooLarge);
}

void AddOptionModes(Entry& entry) {
  const Options& options = entry.context.options;
  if (options.maximal_reconvergence) entry.AddMode(Mode::MaximallyReconvergesKHR);
  if (options.ieee_strict) entry.AddMode(Mode::SignedZeroInfNanPreserve, {32});
  if (options.denorm == DenormMode::kPreserve) entry.AddMode(Mode::DenormPreserve, {32});
  if (options.denorm == DenormMode::kFlushToZero) entry.AddMode(Mode::DenormFlushToZero, {32});
}

// Quad operations work without groups too, so they do not insist on them.
void AddDerivativeGroups(Entry& entry, bool required) {
  Context& context = entry.context;
  if (entry.point.nv_mesh_model) {
    if (required) context.Report(entry.loc, kNoNvDerivatives);
    return;
  }
  int64_t size[3];
  for (size_t i = 0; i < 3; ++i) {
    const ast::ExprId given = entry.point.workgroup_size[i];
    size[i] =
        given == ast::ExprId::kNone
            ? 1
            : sema::IntegerValue(context.tree, sema::DefaultValue(context, given)).value_or(1);
  }
  if (size[0] % 2 == 0 && size[1] % 2 == 0) {
    entry.AddMode(Mode::DerivativeGroupQuadsKHR);
  } else if ((size[0] % 4) * (size[1] % 4) * (size[2] % 4) % 4 == 0) {
    entry.AddMode(Mode::DerivativeGroupLinearKHR);
  } else {
    if (required) context.Report(entry.loc, kNoDerivativeGroups);
    return;
  }
  constexpr std::string_view kNvExtension = "SPV_NV_compute_shader_derivatives";
  sema::AddSpirvExtension(context, NamesExtension(context.options, kNvExtension)
                                       ? kNvExtension
                                       : "SPV_KHR_compute_shader_derivatives");
}

Mode InterlockMode(const Entry& entry) {
  for (const Leaf& leaf : entry.signature.leaves) {
    if (leaf.builtin == spv::BuiltIn::ShadingRateKHR) return Mode::ShadingRateInterlockOrderedEXT;
    if (leaf.builtin == spv::BuiltIn::SampleId || leaf.modifiers.Has(Modifier::kSample))
      return Mode::SampleInterlockOrderedEXT;
  }
  return Mode::PixelInterlockOrderedEXT;
}

}  // namespace

void Entry::AddMode(Mode mode, View<uint32_t> operands) {
  if (HasMode(mode)) return;
  const std::span<ast::ExprId> literals = context.arena.NewArray<ast::ExprId>(operands.size());
  std::ranges::transform(operands, literals.begin(),
                         [&](uint32_t word) { return context.tree.AddLiteral(word); });
  point.modes.push_back({mode, loc, literals});
}

bool Entry::HasMode(Mode mode) const { return ast::FindMode(point, mode) != nullptr; }

void AddDeclaredModes(Entry& entry) {
  switch (entry.stage) {
    case Stage::kTessControl:
    case Stage::kTessEvaluation:
      AddTessellationModes(entry);
      break;
    case Stage::kGeometry:
      AddCount(entry, entry.details.Find(Kind::kInstance), Mode::Invocations);
      entry.AddMode(Mode::Invocations, {1});
      AddCount(entry, Require(entry, Kind::kMaxVertexCount, "maxvertexcount"),
               Mode::OutputVertices);
      break;
    case Stage::kFragment:
      AddPixelModes(entry);
      break;
    case Stage::kMesh:
      AddChoice(entry, Require(entry, Kind::kOutputTopology, "outputtopology"), kMeshChoices);
      break;
    default:
      break;
  }
  if (IsNode(entry.context, entry.details)) AddNodeModes(entry);
  if (kGroupStages.Has(entry.stage) && !IsThreadNode(entry.context, entry.details))
    SetWorkgroupSize(entry);
  if (const Attribute* size = entry.details.Find(Kind::kWaveSize))
    entry.context.Report(size->loc, kWaveSizeIgnored);
  AddOptionModes(entry);
  for (const Attribute& attribute : entry.details.attributes) {
    if (attribute.kind != Kind::kSpvExecutionMode) continue;
    entry.AddMode(static_cast<Mode>(NumberOf(entry.context, &attribute)));
    entry.context.unit.flags.Add(ast::UnitFlag::kHasInlineSpirv);
  }
  entry.point.modes.append(InterfaceOf(entry.context).modes.span());
}

bool AddImpliedModes(Entry& entry) {
  for (const Leaf& leaf : entry.signature.leaves) {
    if (leaf.builtin == spv::BuiltIn::FragDepth) entry.AddMode(Mode::DepthReplacing);
    if (leaf.system != nullptr && leaf.system->mode != Mode::Max) entry.AddMode(leaf.system->mode);
  }
  if (entry.HasMode(Mode::DepthGreater) + entry.HasMode(Mode::DepthLess) +
          entry.HasMode(Mode::DepthUnchanged) >
      1)
    entry.context.Report(entry.loc, kDepthConflict);
  const Flags<StageNeed> needs = CheckStageUses(entry.context, entry.function, entry.stage);
  if (needs.Has({StageNeed::kDerivatives, StageNeed::kQuads}) && kGroupStages.Has(entry.stage))
    AddDerivativeGroups(entry, needs.Has(StageNeed::kDerivatives));
  if (!needs.Has(StageNeed::kOrderedAccess) || entry.stage != Stage::kFragment) return false;
  entry.AddMode(InterlockMode(entry));
  return true;
}

}  // namespace shale::hlsl
