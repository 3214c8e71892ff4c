#include "middle/linker/interface.h"

#include <algorithm>
#include <span>

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/ast/unit.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::linker {
namespace {

bool IsBuiltin(const ast::Qualifiers& qualifiers) {
  return qualifiers.is_builtin() ||
         std::ranges::find(qualifiers.decorations, spv::Decoration::BuiltIn,
                           &ast::Decoration::kind) != qualifiers.decorations.end();
}

}  // namespace

SourceLoc EntryLoc(const ast::Tree& tree, const ast::Unit& unit) {
  if (unit.entry_points.empty() || unit.entry_points.front().function == ast::FunctionId::kNone)
    return tree.compilation.sources[unit.file].start;
  return tree[unit.entry_points.front().function].loc;
}

List<ast::Variable*> ResourcesInOrder(ast::Tree& tree, const ast::Unit& unit) {
  List<ast::Variable*> resources(tree.compilation.arena, unit.globals.size());
  for (int rank = 3; rank >= 0; --rank) {
    for (const ast::VariableId id : unit.globals) {
      const ast::Qualifiers& qualifiers = tree[id].qualifiers;
      const int own =
          (qualifiers.binding != ast::kUnset ? 2 : 0) + (qualifiers.set != ast::kUnset ? 1 : 0);
      if (own == rank && IsResource(qualifiers)) resources.push_back(&tree[id]);
    }
  }
  return resources;
}

std::span<ast::Member> BlockMembers(const ast::Tree& tree, const ast::Variable& variable) {
  const ast::TypeId type = tree.types.WithoutArrays(variable.type);
  return tree.types.IsBlock(type) ? tree.types.Members(type) : std::span<ast::Member>();
}

Symbol LinkName(const ast::Tree& tree, const ast::Variable& variable) {
  const ast::TypeId type = tree.types.WithoutArrays(variable.type);
  return tree.types.IsBlock(type) ? tree.types.StructOf(type).name : variable.name;
}

bool IsUserVarying(const ast::Tree& tree, const ast::Variable& variable) {
  if (variable.storage() != ast::Storage::kInput && variable.storage() != ast::Storage::kOutput)
    return false;
  if (IsBuiltin(variable.qualifiers) || variable.type == ast::TypeId::kNone ||
      variable.qualifiers.Has({ast::Qualifier::kPredeclared, ast::Qualifier::kPerTask})) {
    return false;
  }
  const std::span<const ast::Member> members = BlockMembers(tree, variable);
  return (members.empty() || !IsBuiltin(members.front().qualifiers)) &&
         !ast::HasBuiltinPrefix(tree.Text(LinkName(tree, variable)));
}

bool HasLocation(const ast::Tree& tree, const ast::Variable& variable) {
  if (variable.qualifiers.location != ast::kUnset) return true;
  const std::span<const ast::Member> members = BlockMembers(tree, variable);
  return !members.empty() && members.front().qualifiers.location != ast::kUnset;
}

}  // namespace shale::linker
