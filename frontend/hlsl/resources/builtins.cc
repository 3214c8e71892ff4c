#include "frontend/hlsl/resources/builtins.h"

#include <cstdint>
#include <string_view>

#include "frontend/builtins/hlsl_intrinsics.h"
#include "frontend/hlsl/interface/stages.h"
#include "frontend/hlsl/resources/addresses.h"
#include "frontend/hlsl/resources/atomics.h"
#include "frontend/hlsl/resources/call.h"
#include "frontend/hlsl/resources/object_types.h"
#include "frontend/hlsl/resources/ray_tracing.h"
#include "frontend/hlsl/resources/stage_functions.h"
#include "frontend/hlsl/resources/textures.h"
#include "frontend/hlsl/resources/type_names.h"
#include "frontend/hlsl/resources/work_graphs.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/statements.h"
#include "middle/base/name_table.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;

enum class Space : uint8_t { kGlobal, kVulkan };

ExprId NotInVulkan(Call& call) { return call.Refuse("has no equivalent in Vulkan"); }

struct Function {
  std::string_view name;
  ExprId (*build)(Call& call);
  Space space = Space::kGlobal;
  BuiltinKind kind = BuiltinKind::kFunction;
};

constexpr Function kFunctions[] = {
    {"AcceptHitAndEndSearch", AcceptHitAndEndSearch},
    {"Barrier", Barrier},
    {"CallShader", CallShader},
    {"CheckAccessFullyMapped", CheckAccessFullyMapped},
    {"DebugBreak", DebugBreak},
    {"DispatchMesh", CallDispatchMesh},
    {"EvaluateAttributeAtCentroid", EvaluateAttributeAtCentroid},
    {"EvaluateAttributeAtSample", EvaluateAttributeAtSample},
    {"EvaluateAttributeCentroid", EvaluateAttributeAtCentroid},
    {"EvaluateAttributeSnapped", EvaluateAttributeSnapped},
    {"GetAttributeAtVertex", GetAttributeAtVertex},
    {"GetRemainingRecursionLevels", GetRemainingRecursionLevels},
    {"GetRenderTargetSampleCount", NotInVulkan},
    {"GetRenderTargetSamplePosition", NotInVulkan},
    {"IgnoreHit", IgnoreHit},
    {"ReportHit", ReportHit},
    {"SetMeshOutputCounts", CallSetMeshOutputCounts},
    {"TraceRay", TraceRay},
    {"TriangleObjectPositions", TriangleObjectPositions},
    {"abort", NotInVulkan},
    {"noise", NotInVulkan},

    {"ReadClock", ReadClock, Space::kVulkan},
    {"ext_execution_mode", AddExecutionMode, Space::kVulkan},
    {"ext_execution_mode_id", AddExecutionMode, Space::kVulkan},
    {"RawBufferLoad", RawBufferLoad, Space::kVulkan, BuiltinKind::kFunctionTemplate},
    {"RawBufferStore", RawBufferStore, Space::kVulkan, BuiltinKind::kFunctionTemplate},
    {"reinterpret_pointer_cast", CastPointer, Space::kVulkan, BuiltinKind::kFunctionTemplate},
    {"static_pointer_cast", CastPointer, Space::kVulkan, BuiltinKind::kFunctionTemplate},
};
constexpr NameTable kFunctionTable(kFunctions);

struct Value {
  std::string_view name;
  uint32_t value;
  Space space = Space::kGlobal;
  bool is_heap = false;  // Its value is then 1 for samplers.
};

constexpr Value kValues[] = {
    {"ResourceDescriptorHeap", 0, Space::kGlobal, true},
    {"SamplerDescriptorHeap", 1, Space::kGlobal, true},

    {"RAY_FLAG_NONE", 0},
    {"RAY_FLAG_FORCE_OPAQUE", 0x1},
    {"RAY_FLAG_FORCE_NON_OPAQUE", 0x2},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4},
    {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10},
    {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20},
    {"RAY_FLAG_CULL_OPAQUE", 0x40},
    {"RAY_FLAG_CULL_NON_OPAQUE", 0x80},
    {"RAY_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200},
    {"RAY_FLAG_FORCE_OMM_2_STATE", 0x400},
    {"RAYQUERY_FLAG_NONE", 0},
    {"RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 1},
    {"COMMITTED_NOTHING", 0},
    {"COMMITTED_TRIANGLE_HIT", 1},
    {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", 0},
    {"CANDIDATE_PROCEDURAL_PRIMITIVE", 1},
    {"HIT_KIND_NONE", 0},
    {"HIT_KIND_TRIANGLE_FRONT_FACE", 0xfe},
    {"HIT_KIND_TRIANGLE_BACK_FACE", 0xff},

    {"UAV_MEMORY", 1},
    {"GROUP_SHARED_MEMORY", 2},
    {"NODE_INPUT_MEMORY", 4},
    {"NODE_OUTPUT_MEMORY", 8},
    {"ALL_MEMORY", 15},
    {"GROUP_SYNC", 1},
    {"GROUP_SCOPE", 2},
    {"DEVICE_SCOPE", 4},

    {"CrossDeviceScope", Raw(spv::Scope::CrossDevice), Space::kVulkan},
    {"DeviceScope", Raw(spv::Scope::Device), Space::kVulkan},
    {"WorkgroupScope", Raw(spv::Scope::Workgroup), Space::kVulkan},
    {"SubgroupScope", Raw(spv::Scope::Subgroup), Space::kVulkan},
    {"InvocationScope", Raw(spv::Scope::Invocation), Space::kVulkan},
    {"QueueFamilyScope", Raw(spv::Scope::QueueFamily), Space::kVulkan},
};
constexpr NameTable kValueTable(kValues);

// The intrinsics that only some stages have, or that ask something of the entry point.
struct StageRule {
  std::string_view name;
  Stages stages;
  StageNeed need = StageNeed::kNothing;
};

constexpr Stages kDerivativeStages = kGroupStages | Stage::kFragment;
constexpr Stages kBarrierStages = kGroupStages | Stage::kTessControl;

constexpr StageRule kStageRules[] = {
    {"ddx", kDerivativeStages, StageNeed::kDerivatives},
    {"ddx_coarse", kDerivativeStages, StageNeed::kDerivatives},
    {"ddx_fine", kDerivativeStages, StageNeed::kDerivatives},
    {"ddy", kDerivativeStages, StageNeed::kDerivatives},
    {"ddy_coarse", kDerivativeStages, StageNeed::kDerivatives},
    {"ddy_fine", kDerivativeStages, StageNeed::kDerivatives},
    {"fwidth", kDerivativeStages, StageNeed::kDerivatives},
    {"QuadAll", kAllStages, StageNeed::kQuads},
    {"QuadAny", kAllStages, StageNeed::kQuads},
    {"QuadReadAcrossDiagonal", kAllStages, StageNeed::kQuads},
    {"QuadReadAcrossX", kAllStages, StageNeed::kQuads},
    {"QuadReadAcrossY", kAllStages, StageNeed::kQuads},
    {"QuadReadLaneAt", kAllStages, StageNeed::kQuads},
    {"AllMemoryBarrierWithGroupSync", kBarrierStages},
    {"DeviceMemoryBarrierWithGroupSync", kBarrierStages},
    {"GroupMemoryBarrier", kGroupStages},
    {"GroupMemoryBarrierWithGroupSync", kGroupStages},
    {"GetGroupWaveCount", kGroupStages},
    {"GetGroupWaveIndex", kGroupStages},
    {"IsHelperLane", Stage::kFragment},
    {"clip", Stage::kFragment},
};
constexpr NameTable kStageRuleTable(kStageRules);

// Whether `discard` leaves a helper invocation, as in Direct3D, and does not end it.
bool Demotes(const Context& context) {
  return context.compilation.target.spirv >= SpirvVersion::k1_6 ||
         NamesExtension(context.options, "SPV_EXT_demote_to_helper_invocation");
}

ExprId CallIntrinsic(Context& context, SourceLoc loc, Symbol symbol, View<ExprId> arguments) {
  const StageRule* rule = kStageRuleTable.Find(context.compilation.names, symbol);
  const bool clips = rule != nullptr && rule->name == "clip";
  if (rule != nullptr) {
    // Only a pixel shader has helper lanes, but any stage may ask.
    const Options& options = context.options;
    if (rule->name == "IsHelperLane" && arguments.empty() && !options.library &&
        options.stage != Stage::kFragment)
      return sema::Builder(context, loc).Bool(false);
    if (rule->need != StageNeed::kQuads || context.follows_dxc())
      RequireStage(context, loc, rule->stages, rule->name, rule->need);
  }
  return builtins::CallHlslIntrinsic(
             context, symbol, loc, arguments,
             {.finite_math = context.options.finite_math,
              .clip_demotes = clips && Demotes(context),
              .has_quad_control = AllowsExtension(context.options, "SPV_KHR_quad_control")})
      .value_or(ExprId::kNone);
}

// The functions that this package builds, and not frontend/builtins.
ExprId (*FindBuilder(const Names& names, Symbol symbol))(Call&) {
  if (const Function* function = kFunctionTable.Find(names, symbol)) return function->build;
  const std::string_view name = names.Text(symbol);
  if (IsInterlocked(name)) return CallInterlocked;
  if (IsRayValue(name)) return ReadRayValue;
  return IsTextureFunction(name) ? CallTextureFunction : nullptr;
}

// The id of a function is its name, with this bit if it is one of frontend/builtins.
constexpr uint32_t kIntrinsicBit = 1u << 31;

}  // namespace

Builtin FindBuiltin(Context& context, Symbol name, bool in_vk_namespace) {
  const Names& names = context.compilation.names;
  const Space space = in_vk_namespace ? Space::kVulkan : Space::kGlobal;
  if (!in_vk_namespace && builtins::IsHlslIntrinsic(names, name))
    return {BuiltinKind::kFunction, Raw(name) | kIntrinsicBit};
  if (const Builtin type = FindObjectType(context, name, in_vk_namespace);
      type.kind != BuiltinKind::kNone) {
    return type;
  }
  if (const Value* value = kValueTable.Find(names, name); value != nullptr && value->space == space)
    return {BuiltinKind::kValue, static_cast<uint32_t>(value - kValues)};
  if (const Function* function = kFunctionTable.Find(names, name))
    return function->space == space ? Builtin{function->kind, Raw(name)} : Builtin{};
  if (in_vk_namespace || FindBuilder(names, name) == nullptr) return {};
  return {BuiltinKind::kFunction, Raw(name)};
}

void SuggestBuiltins(NearestName& nearest) {
  builtins::SuggestHlslIntrinsics(nearest);
  SuggestObjectTypes(nearest);
  for (const Function& function : kFunctions) {
    if (function.space == Space::kGlobal) nearest.Consider(function.name);
  }
  for (const Value& value : kValues) {
    if (value.space == Space::kGlobal) nearest.Consider(value.name);
  }
}

ExprId BuiltinValue(Context& context, SourceLoc loc, uint32_t id) {
  const Value& row = kValues[id];
  sema::Builder b(context, loc);
  if (!row.is_heap) return b.Uint(row.value);
  return b.Zero(WrapObject(context.types, ObjectKind::kHeap, row.name, ast::kUintType,
                           ast::TypeId::kNone, row.value));
}

ExprId CallBuiltin(Context& context, SourceLoc loc, uint32_t id,
                   View<TemplateArgument> template_arguments, View<ExprId> arguments) {
  const Symbol name{id & ~kIntrinsicBit};
  if ((id & kIntrinsicBit) != 0) return CallIntrinsic(context, loc, name, arguments);
  Call call(context, loc, context.tree.Text(name), template_arguments, arguments);
  return FindBuilder(context.compilation.names, name)(call);
}

ast::StmtId Discard(Context& context, SourceLoc loc) {
  RequireStage(context, loc, Stage::kFragment, "discard");
  if (!Demotes(context)) {
    return context.tree.AddStmt(
        {.kind = ast::StmtKind::kTerminate, .loc = loc, .payload = Raw(spv::Op::OpKill)});
  }
  return sema::ExpressionStatement(
      context, sema::Builder(context, loc)
                   .Op(spv::Op::OpDemoteToHelperInvocation, ast::kVoidType, {}, "discard"));
}

}  // namespace shale::hlsl
