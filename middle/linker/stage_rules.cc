#include "middle/linker/stage_rules.h"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/ast/unit.h"
#include "middle/base/diagnostics.h"
#include "middle/base/names.h"
#include "middle/base/target.h"
#include "middle/linker/interface.h"

namespace shale::linker {
namespace {

using ast::Qualifier;
using ast::Storage;

constexpr Error<const char*> kOnlyOne{"one-per-stage", "a stage can have only one {0}"};
constexpr Error<std::string_view, std::string_view> kExclusiveOutputs{
    "exclusive-outputs", "a stage cannot use both '{0}' and '{1}'"};
constexpr Error<std::string_view, Symbol> kUnusable{"wrong-stage",
                                                    "in SPIR-V, this {0} shader cannot use '{1}'"};
constexpr Error<> kMixedShared{
    "mixed-shared", "a stage cannot have shared variables both inside and outside blocks"};
constexpr Error<Symbol> kOutputNeedsLocation{
    "missing-location", "'{0}' needs a location, as the shader has more than one output"};

// The first global for which `matches` holds, or null.
template <typename Matches>
const ast::Variable* FindGlobal(const ast::Tree& tree, const ast::Unit& unit, Matches matches) {
  for (const ast::VariableId id : unit.globals) {
    if (matches(tree[id])) return &tree[id];
  }
  return nullptr;
}

// Storage of which a stage may have only one variable.
struct Single {
  Storage storage;
  bool counts_unused;
  char what[32];
};

constexpr Single kSingles[] = {
    {Storage::kPushConstant, true, "push_constant block"},
    {Storage::kShaderRecord, true, "shader record block"},
    {Storage::kTaskPayload, true, "taskPayloadSharedEXT variable"},
    {Storage::kIncomingRayPayload, false, "incoming ray payload in use"},
    {Storage::kIncomingCallableData, false, "incoming callable data in use"},
    {Storage::kHitAttribute, false, "hit attribute in use"},
};

// GL_NV_push_constant_bank.
bool IsBanked(const ast::Variable& variable) {
  return std::ranges::any_of(variable.qualifiers.decorations,
                             [](const ast::Decoration& decoration) {
                               return decoration.kind == spv::Decoration::BankNV ||
                                      decoration.kind == spv::Decoration::MemberOffsetNV;
                             });
}

void CheckSingles(const ast::Tree& tree, const ast::Unit& unit) {
  const ast::Variable* firsts[std::size(kSingles)] = {};
  for (const ast::VariableId id : unit.globals) {
    const ast::Variable& variable = tree[id];
    const Single* single = std::ranges::find(kSingles, variable.storage(), &Single::storage);
    if (single == std::end(kSingles) || IsBanked(variable) ||
        !(single->counts_unused || variable.qualifiers.Has(Qualifier::kUsed)))
      continue;
    const ast::Variable*& first = firsts[single - kSingles];
    if (first != nullptr) {
      tree.compilation.diagnostics.Report(variable.loc, kOnlyOne, single->what);
      return tree.compilation.diagnostics.Report(first->loc, kOtherDeclaration);
    }
    first = &variable;
  }
}

// A shader may declare these, as a shared header might, but SPIR-V does not let it use them.
bool IsUnusable(Stage stage, const ast::Qualifiers& qualifiers) {
  if (qualifiers.storage == Storage::kRayPayload) return stage == Stage::kAnyHit;
  if (qualifiers.storage != Storage::kOutput) return false;
  if (stage != Stage::kTessControl) return stage >= Stage::kRayGeneration;
  return qualifiers.builtin == spv::BuiltIn::Layer ||
         qualifiers.builtin == spv::BuiltIn::ViewportIndex;
}

void CheckUnusable(const ast::Tree& tree, const ast::Unit& unit, Stage stage) {
  const ast::Variable* used = FindGlobal(tree, unit, [&](const ast::Variable& variable) {
    return variable.qualifiers.Has(Qualifier::kUsed) && IsUnusable(stage, variable.qualifiers);
  });
  if (used != nullptr)
    tree.compilation.diagnostics.Report(used->loc, kUnusable, StageName(stage),
                                        LinkName(tree, *used));
}

// GL_EXT_shared_memory_block.
void CheckShared(const ast::Tree& tree, const ast::Unit& unit) {
  const auto find = [&](bool is_block) {
    return FindGlobal(tree, unit, [&](const ast::Variable& variable) {
      return variable.storage() == Storage::kShared &&
             BlockMembers(tree, variable).empty() != is_block;
    });
  };
  const ast::Variable* block = find(true);
  const ast::Variable* plain = block == nullptr ? nullptr : find(false);
  if (plain == nullptr) return;
  tree.compilation.diagnostics.Report(block->loc, kMixedShared);
  tree.compilation.diagnostics.Report(plain->loc, kOtherDeclaration);
}

bool UsesOutput(const ast::Tree& tree, const ast::Unit& unit, std::string_view text) {
  const Symbol name = tree.compilation.names.Find(text);
  if (name == Symbol::kNone) return false;
  const auto is_used = [&](const auto& declaration) {
    return declaration.name == name &&
           declaration.qualifiers.Has({Qualifier::kUsed, Qualifier::kWritten});
  };
  return FindGlobal(tree, unit, [&](const ast::Variable& variable) {
           return variable.storage() == Storage::kOutput &&
                  (is_used(variable) || std::ranges::any_of(BlockMembers(tree, variable), is_used));
         }) != nullptr;
}

void CheckExclusive(const ast::Tree& tree, const ast::Unit& unit, std::string_view a,
                    std::string_view b) {
  if (UsesOutput(tree, unit, a) && UsesOutput(tree, unit, b))
    tree.compilation.diagnostics.Report(EntryLoc(tree, unit), kExclusiveOutputs, a, b);
}

// GLSL 4.60, 7.1.7 and ESSL 3.20, 4.4.2.
void CheckFragmentOutputs(const ast::Tree& tree, const ast::Unit& unit) {
  Diagnostics& diagnostics = tree.compilation.diagnostics;
  CheckExclusive(tree, unit, "gl_FragColor", "gl_FragData");
  int outputs = 0;
  const ast::Variable* used = nullptr;
  const ast::Variable* unplaced = nullptr;
  for (const ast::VariableId id : unit.globals) {
    const ast::Variable& variable = tree[id];
    if (variable.storage() != Storage::kOutput || !IsUserVarying(tree, variable)) continue;
    ++outputs;
    if (variable.qualifiers.Has({Qualifier::kUsed, Qualifier::kWritten})) used = &variable;
    if (!HasLocation(tree, variable)) unplaced = &variable;
  }
  if (unit.profile == ast::Profile::kEs && outputs > 1 && unplaced != nullptr)
    diagnostics.Report(unplaced->loc, kOutputNeedsLocation, unplaced->name);
  if (used == nullptr) return;
  for (const std::string_view builtin : {"gl_FragColor", "gl_FragData"}) {
    if (UsesOutput(tree, unit, builtin))
      diagnostics.Report(used->loc, kExclusiveOutputs, builtin, tree.Text(used->name));
  }
}

}  // namespace

void CheckStageRules(const ast::Tree& tree, const ast::Unit& unit) {
  CheckSingles(tree, unit);
  CheckShared(tree, unit);
  if (tree.compilation.target.client != Client::kNone && !unit.entry_points.empty())
    CheckUnusable(tree, unit, unit.entry_points.front().stage);
  if (IsStage(unit, Stage::kFragment)) return CheckFragmentOutputs(tree, unit);
  // GLSL 4.60, 7.1.7.
  CheckExclusive(tree, unit, "gl_ClipVertex", "gl_ClipDistance");
  CheckExclusive(tree, unit, "gl_ClipVertex", "gl_CullDistance");
}

}  // namespace shale::linker
