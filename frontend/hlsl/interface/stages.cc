#include "frontend/hlsl/interface/stages.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace shale::hlsl {
namespace {

using ast::FunctionId;

constexpr Error<std::string_view, std::string_view> kWrongStage{
    "wrong-stage", "'{0}' cannot be used in a {1} shader"};

SideTable<FunctionId, bool> ReachedFrom(Context& context, FunctionId root) {
  SideTable<FunctionId, bool> reached(context.arena, context.tree.functions.bound());
  List<FunctionId> pending(context.arena);
  const auto reach = [&](FunctionId function) {
    if (!reached[function]) pending.push_back(function);
    reached[function] = true;
  };
  reach(root);
  // The initialisers of globals run before every entry point.
  reached[FunctionId::kNone] = true;
  for (const ast::CallSite& call : context.function.calls) reach(call.callee);
  while (!pending.empty()) {
    const FunctionId function = pending.back();
    pending.pop_back();
    for (const ast::CallSite& call : context.tree[function].calls) reach(call.callee);
  }
  return reached;
}

bool SameButForSign(ast::Types& types, ast::TypeId a, ast::TypeId b) {
  if (types[a].is_array() && types[b].is_array() && types[a].count == types[b].count)
    return SameButForSign(types, types[a].element, types[b].element);
  return a == b || (types[a].is_numeric() && types[b].is_numeric() &&
                    types.WithScalar(a, types[b].scalar) == b);
}

}  // namespace

void RequireStage(Context& context, SourceLoc loc, Stages stages, std::string_view what,
                  StageNeed need) {
  const Options& options = context.options;
  if (!options.library && stages.Has(options.stage)) {
    const bool is_free = need == StageNeed::kDerivatives && !kGroupStages.Has(options.stage);
    if (need == StageNeed::kNothing || is_free) return;
  }
  InterfaceOf(context).stage_uses.push_back({context.function.id, loc, stages, need, what});
}

Flags<StageNeed> CheckStageUses(Context& context, FunctionId function, Stage stage) {
  const List<StageUse>& uses = InterfaceOf(context).stage_uses;
  Flags<StageNeed> needs;
  if (uses.empty() || !context.SpendOnSearch(context.tree[function].loc,
                                             context.tree.functions.bound() + uses.size()))
    return needs;
  const SideTable<FunctionId, bool> reached = ReachedFrom(context, function);
  for (const StageUse& use : uses) {
    if (!reached.Get(use.function)) continue;
    if (!use.stages.Has(stage)) context.Report(use.loc, kWrongStage, use.what, StageName(stage));
    needs.Add(use.need);
  }
  return needs;
}

ast::VariableId BuiltInVariable(Context& context, spv::BuiltIn builtin, ast::Storage storage,
                                ast::TypeId type, Symbol name) {
  List<ast::VariableId>& known = InterfaceOf(context).built_ins;
  context.SpendOnSearch(SourceLoc::kNone, known.size());
  for (const ast::VariableId id : known) {
    const ast::Variable& variable = context.tree[id];
    if (variable.qualifiers.builtin == builtin && variable.storage() == storage &&
        SameButForSign(context.types, variable.type, type)) {
      return id;
    }
  }
  known.push_back(AddGlobalVariable(
      context,
      {.name = name, .type = type, .qualifiers = {.storage = storage, .builtin = builtin}}));
  return known.back();
}

ast::VariableId VariableFor(Context& context, ast::Storage storage, ast::TypeId type) {
  List<ast::VariableId>& known = InterfaceOf(context).payloads;
  context.SpendOnSearch(SourceLoc::kNone, known.size());
  uint32_t location = 0;
  for (const ast::VariableId id : known) {
    const ast::Variable& variable = context.tree[id];
    if (variable.storage() != storage) continue;
    if (variable.type == type) return id;
    ++location;
  }
  const bool numbered =
      storage == ast::Storage::kRayPayload || storage == ast::Storage::kCallableData;
  known.push_back(AddGlobalVariable(
      context,
      {.type = type,
       .qualifiers = {.storage = storage, .location = numbered ? location : ast::kUnset}}));
  return known.back();
}

bool NamesExtension(const Options& options, std::string_view name) {
  return std::ranges::find(options.allowed_extensions, name) != options.allowed_extensions.end();
}

bool AllowsExtension(const Options& options, std::string_view name) {
  return options.allowed_extensions.empty() || NamesExtension(options, name) ||
         (name.starts_with("SPV_KHR_") && NamesExtension(options, "KHR"));
}

bool UsesNvMeshShaders(const Context& context) {
  return context.compilation.target.spirv < SpirvVersion::k1_4 ||
         (NamesExtension(context.options, "SPV_NV_mesh_shader") &&
          !NamesExtension(context.options, "SPV_EXT_mesh_shader"));
}

bool UsesNvRayTracing(const Context& context) {
  return NamesExtension(context.options, "SPV_NV_ray_tracing");
}

}  // namespace shale::hlsl
