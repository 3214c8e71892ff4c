#include "middle/linker/linker.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "middle/ast/ids.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/diagnostics.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/store.h"
#include "middle/base/target.h"
#include "middle/linker/arrays.h"
#include "middle/linker/auto_locations.h"
#include "middle/linker/bindings.h"
#include "middle/linker/calls.h"
#include "middle/linker/feedback.h"
#include "middle/linker/interface.h"
#include "middle/linker/invert_y.h"
#include "middle/linker/locations.h"
#include "middle/linker/merge.h"
#include "middle/linker/modes.h"
#include "middle/linker/options.h"
#include "middle/linker/pipeline.h"
#include "middle/linker/rewrite.h"
#include "middle/linker/stage_rules.h"

namespace shale::linker {
namespace {

using Units = std::span<ast::Unit* const>;

constexpr Error<std::string_view, std::string_view> kMissingEntryPoint{
    "missing-entry-point", "the {0} shader does not define its entry point, '{1}'"};
constexpr Note<Symbol> kCandidate{"entry-point-candidate", "it does define '{0}'"};
constexpr uint32_t kMostCandidates = 10;
constexpr Error<> kMixedProfiles{"link-profile",
                                 "ESSL and desktop GLSL shaders cannot be linked together"};
constexpr Error<std::string_view> kSecondEsShader{"link-es-stage",
                                                  "an ESSL program can have only one {0} shader"};

// Mesh pipelines reach the fragment stage too. Libraries come last.
uint32_t PipelineOrder(const ast::Unit* unit) {
  if (unit->entry_points.empty()) return 2 * kStageCount;
  const Stage stage = unit->entry_points.front().stage;
  const bool comes_late =
      stage >= Stage::kFragment && stage != Stage::kTask && stage != Stage::kMesh;
  return Raw(stage) + (comes_late ? kStageCount : 0);
}

// ESSL 3.20, 1.2 and OpenGL ES 3.2, 7.3. `units` are in pipeline order.
bool CheckProfiles(const ast::Tree& tree, Units units) {
  for (size_t i = 1; i < units.size(); ++i) {
    const ast::Unit& unit = *units[i];
    const bool is_es = unit.profile == ast::Profile::kEs;
    if (is_es != (units.front()->profile == ast::Profile::kEs)) {
      tree.compilation.diagnostics.Report(EntryLoc(tree, unit), kMixedProfiles);
      return false;
    }
    if (is_es && !unit.entry_points.empty() &&
        IsStage(*units[i - 1], unit.entry_points.front().stage)) {
      tree.compilation.diagnostics.Report(EntryLoc(tree, unit), kSecondEsShader,
                                          StageName(unit.entry_points.front().stage));
      return false;
    }
  }
  return true;
}

// Returns one unit for each stage. `units` are in pipeline order.
Units Join(ast::Tree& tree, std::span<ast::Unit*> units) {
  List<ast::Unit*> stages(tree.compilation.arena);
  Rewrite rewrite(tree);
  while (!units.empty()) {
    size_t count = 1;
    while (count < units.size() && !units[count]->entry_points.empty() &&
           PipelineOrder(units[count]) == PipelineOrder(units[0]))
      ++count;
    if (count > 1) MergeUnits(tree, units.first(count), rewrite);
    stages.push_back(units.front());
    units = units.subspan(count);
  }
  MatchStages(tree, stages.span(), rewrite);
  rewrite.Apply();
  return stages.span();
}

void ReportMissingEntryPoint(const ast::Tree& tree, const ast::Unit& unit,
                             const ast::EntryPoint& entry_point, const Options& options) {
  const std::string_view name =
      entry_point.name == Symbol::kNone ? "main" : tree.Text(entry_point.name);
  Diagnostics& diagnostics = tree.compilation.diagnostics;
  diagnostics.Add(options.allow_missing_entry_point ? Severity::kWarning : Severity::kError,
                  EntryLoc(tree, unit), kMissingEntryPoint.name, kMissingEntryPoint.format,
                  {StageName(entry_point.stage), name});
  for (const ast::FunctionId function :
       unit.functions.span().first(std::min(unit.functions.size(), kMostCandidates)))
    diagnostics.Report(tree[function].loc, kCandidate, tree[function].name);
}

void CompleteStage(ast::Tree& tree, ast::Unit& unit, const Options& options) {
  for (ast::EntryPoint& entry_point : unit.entry_points) {
    if (entry_point.function == ast::FunctionId::kNone) {
      if (options.is_library) continue;
      ReportMissingEntryPoint(tree, unit, entry_point, options);
    }
    CompleteModes(tree, unit, entry_point);
  }
  ResolveCalls(tree, unit, options);
  if (options.invert_y) InvertY(tree, unit);
  SizeImplicitArrays(tree, unit);
  if (!IsGlsl(unit)) return;
  CheckStageRules(tree, unit);
  SettleFeedbackStrides(tree, unit, options);
}

void MapTogether(ast::Tree& tree, Units stages, const Options& options) {
  if (options.auto_map_locations) AssignLocations(tree, stages, options);
  AssignBindings(tree, stages, options);
}

}  // namespace

Units Resolve(ast::Tree& tree, View<ast::Unit*> units, const Options& options) {
  const std::span<ast::Unit*> sorted = tree.compilation.arena.Copy(units);
  if (sorted.size() > 1) std::ranges::stable_sort(sorted, {}, PipelineOrder);
  if (!CheckProfiles(tree, sorted)) return {};
  const Units stages = sorted.size() > 1 ? Join(tree, sorted) : sorted;
  for (ast::Unit* unit : stages) CompleteStage(tree, *unit, options);
  if (options.interface_is_final) return stages;

  const bool needs_locations =
      tree.compilation.target.client != Client::kNone && !options.auto_map_locations;
  for (const ast::Unit* unit : stages) CheckLocations(tree, *unit, needs_locations);
  if (options.validate_io) CheckInputsAreFed(tree, stages);
  if (options.remove_unread_outputs) RemoveUnreadOutputs(tree, stages);
  return stages;
}

void MapInterface(ast::Tree& tree, Units stages, const Options& options) {
  if (options.interface_is_final) return;
  if (options.map_across_stages) return MapTogether(tree, stages, options);
  for (size_t i = 0; i < stages.size(); ++i) MapTogether(tree, stages.subspan(i, 1), options);
}

Units Link(ast::Tree& tree, View<ast::Unit*> units, const Options& options) {
  const Units stages = Resolve(tree, units, options);
  MapInterface(tree, stages, options);
  return stages;
}

}  // namespace shale::linker
