#include "frontend/hlsl/interface/entry_points.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/hlsl/interface/attribute_values.h"
#include "frontend/hlsl/interface/bindings.h"
#include "frontend/hlsl/interface/entry.h"
#include "frontend/hlsl/interface/geometry.h"
#include "frontend/hlsl/interface/globals.h"
#include "frontend/hlsl/interface/inline_spirv.h"
#include "frontend/hlsl/interface/input_uses.h"
#include "frontend/hlsl/interface/nodes.h"
#include "frontend/hlsl/interface/references.h"
#include "frontend/hlsl/interface/stages.h"
#include "frontend/hlsl/interface/state.h"
#include "frontend/hlsl/interface/wrapper.h"
#include "frontend/hlsl/resources/object_types.h"
#include "frontend/sema/requirements.h"
#include "middle/base/store.h"

namespace shale::hlsl {
namespace {

using ast::FunctionId;

constexpr Error<std::string_view, std::string_view> kNoEntryPoint{
    "entry-point-missing", "the entry point '{0}' is not defined; {1}"};
constexpr Error<std::string_view> kUnknownStage{"shader-stage-unknown",
                                                "'{0}' is not a stage that can be compiled"};
constexpr Error<> kRayTracingTarget{"ray-tracing-target",
                                    "ray tracing needs SPIR-V 1.4, or SPV_NV_ray_tracing"};

constexpr Error<> kMemoryModelTarget{"memory-model-target",
                                     "the Vulkan memory model needs SPIR-V 1.3"};
constexpr Error<Symbol> kRepeatedEntryPoint{"entry-point-overloaded",
                                            "there is already an entry point '{0}'"};

// In the order of Stage.
constexpr std::string_view kShaderNames[kStageCount] = {
    "vertex", "hull",          "domain",       "geometry", "pixel",      "compute", "amplification",
    "mesh",   "raygeneration", "intersection", "anyhit",   "closesthit", "miss",    "callable"};

void ReportMissingEntryPoint(Context& context) {
  constexpr uint32_t kMostNamed = 12;
  const List<FunctionId>& functions = context.unit.functions;
  std::string found = functions.empty() ? "there are no functions" : "the functions are ";
  // Entry points tend to come last.
  const uint32_t skipped = functions.size() - std::min(functions.size(), kMostNamed);
  if (skipped != 0) found += "..., ";
  for (const FunctionId function : functions.span().subspan(skipped)) {
    found += context.tree.Text(context.tree[function].name);
    if (function != functions.back()) found += ", ";
  }
  context.Report(SourceLoc::kNone, kNoEntryPoint, context.options.entry_point, found);
}

void RequireRayTracing(Context& context, SourceLoc loc) {
  if (UsesNvRayTracing(context)) {
    sema::AddCapability(context, spv::Capability::RayTracingNV);
    return sema::AddSpirvExtension(context, "SPV_NV_ray_tracing");
  }
  if (context.compilation.target.spirv < SpirvVersion::k1_4) context.Report(loc, kRayTracingTarget);
}

void Wrap(Context& context, FunctionId function, Stage stage, Symbol name, List<Stream>& streams) {
  AddSpirvRequirements(context, context.DetailsOf(function));
  if (kRayStages.Has(stage)) RequireRayTracing(context, context.tree[function].loc);
  WrapEntryPoint(*context.arena.New<Entry>(context, function, stage), name, streams);
}

void WrapLibrary(Context& context, List<Stream>& streams) {
  SideTable<Symbol, Stages> taken(context.arena);
  for (const FunctionId function : context.unit.functions.span()) {
    const Details& details = context.DetailsOf(function);
    const Attribute* shader = details.Find(AttributeKind::kShader);
    if (shader == nullptr) {
      context.tree[function].exported = details.modifiers.Has(Modifier::kExport);
      continue;
    }
    const std::string_view name = IsNode(context, details) ? "compute" : TextOf(context, shader);
    const std::string_view* found = std::ranges::find(kShaderNames, name);
    if (found == std::end(kShaderNames)) {
      context.Report(shader->loc, kUnknownStage, name);
      continue;
    }
    const ast::Function& source = context.tree[function];
    const auto stage = static_cast<Stage>(found - kShaderNames);
    if (taken[source.name].Has(stage)) context.Report(source.loc, kRepeatedEntryPoint, source.name);
    taken[source.name].Add(stage);
    Wrap(context, function, stage, source.name, streams);
  }
}

// The variables behind the wave intrinsics are shared, and a pixel shader needs them flat.
void FlattenWaveInputs(Context& context) {
  if (std::ranges::count(context.unit.entry_points, Stage::kFragment, &ast::EntryPoint::stage) == 0)
    return;
  for (const ast::VariableId id : context.unit.globals) {
    ast::Qualifiers& qualifiers = context.tree[id].qualifiers;
    if (qualifiers.builtin == spv::BuiltIn::SubgroupSize ||
        qualifiers.builtin == spv::BuiltIn::SubgroupLocalInvocationId)
      qualifiers.flags.Add(ast::Qualifier::kFlat);
  }
}

void WrapNamedEntryPoint(Context& context, List<Stream>& streams) {
  const Options& options = context.options;
  const Symbol name = context.compilation.names.InternCopy(
      options.module_entry_point.empty() ? options.entry_point : options.module_entry_point);
  const FunctionId function = FindFunction(context, options.entry_point);
  if (function != FunctionId::kNone) return Wrap(context, function, options.stage, name, streams);

  if (options.require_entry_point && !context.compilation.diagnostics.has_errors())
    ReportMissingEntryPoint(context);
  ast::EntryPoint point(context.arena);
  point.stage = options.stage;
  point.name = name;
  if (options.stage == Stage::kFragment)
    point.modes.push_back({spv::ExecutionMode::OriginUpperLeft});
  context.unit.entry_points.push_back(point);
}

// A ray query cannot be copied.
void PassRayQueriesByReference(Context& context) {
  for (ast::Variable* variable : context.tree.variables.records()) {
    if (ast::IsParameter(variable->storage()) &&
        Is(context.types, context.types.WithoutArrays(variable->type), ObjectKind::kRayQuery)) {
      variable->qualifiers.storage = ast::Storage::kReferenceParameter;
    }
  }
}

}  // namespace

void FinishUnit(Context& context) {
  if (context.compilation.diagnostics.stopped()) return;
  if (context.options.vulkan_memory_model) {
    if (context.compilation.target.spirv < SpirvVersion::k1_3)
      context.Report(SourceLoc::kNone, kMemoryModelTarget);
    context.unit.flags.Add(ast::UnitFlag::kVulkanMemoryModel);
  }
  CheckReferences(context);
  HoistInputUses(context);
  List<Stream> streams(context.arena);
  if (context.options.library) {
    WrapLibrary(context, streams);
    FlattenWaveInputs(context);
  } else {
    WrapNamedEntryPoint(context, streams);
  }
  DefineStreamMethods(context, streams.span());
  if (InterfaceOf(context).has_ray_queries) PassRayQueriesByReference(context);
  FinishGlobals(context);
  AssignBindings(context);
}

}  // namespace shale::hlsl
