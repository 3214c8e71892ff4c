#include "middle/linker/arrays.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/ast/unit.h"
#include "middle/base/diagnostics.h"
#include "middle/base/names.h"
#include "middle/layout/layout.h"
#include "middle/linker/interface.h"
#include "middle/linker/modes.h"

namespace shale::linker {
namespace {

constexpr Error<Symbol, uint32_t, uint32_t> kWrongVertexCount{
    "array-size-layout", "'{0}' has {1} elements, but the stage's layout gives it {2}"};
constexpr Error<Symbol, Symbol> kOverlap{
    "overlapping-offset", "once its block's arrays have their sizes, '{0}' lies within '{1}'"};

// Returns whether `type` changed.
bool Size(ast::Types& types, ast::TypeId& type, const ast::Qualifiers& qualifiers) {
  if (!types[type].is_unsized_array() || !qualifiers.Has(ast::Qualifier::kImplicitSize))
    return false;
  type = types.Array(types[type].element, std::max(qualifiers.least_size, 1u));
  return true;
}

// The layout may be in another unit than the array.
void SizeByLayout(ast::Tree& tree, const ast::EntryPoint& entry_point, ast::Variable& variable) {
  const ast::Type& type = tree[variable.type];
  const uint32_t count = VertexCount(tree, entry_point, variable.qualifiers);
  if (!type.is_array() || count == 0 ||
      variable.qualifiers.builtin == spv::BuiltIn::PrimitiveIndicesNV)
    return;
  const uint32_t known = type.is_unsized_array() ? variable.qualifiers.least_size : type.count;
  if (known > count || (known != count && !type.is_unsized_array())) {
    tree.compilation.diagnostics.Report(variable.loc, kWrongVertexCount, LinkName(tree, variable),
                                        known, count);
  }
  variable.type = tree.types.Array(type.element, count);
}

// The front end had to take these arrays for empty.
void CheckOffsets(const ast::Tree& tree, layout::Layouts& layouts, const ast::Variable& block) {
  const ast::Qualifiers& qualifiers = block.qualifiers;
  const std::span<const ast::Member> members = BlockMembers(tree, block);
  const auto has_offset = [](const ast::Member& member) {
    return member.qualifiers.offset != ast::kUnset;
  };
  if (qualifiers.is_builtin() || std::ranges::none_of(members, has_offset)) return;
  for (const auto [earlier, later] :
       layouts.Overlaps(members, {qualifiers.packing, qualifiers.matrix_order}))
    tree.compilation.diagnostics.Report(later->loc, kOverlap, later->name, earlier->name);
}

void SizeMembers(ast::Tree& tree, const ast::Variable& variable) {
  const std::span<ast::Member> members = BlockMembers(tree, variable);
  bool changed = false;
  for (ast::Member& member : members) {
    if (variable.storage() == ast::Storage::kBuffer && &member == &members.back()) break;
    changed |= Size(tree.types, member.type, member.qualifiers);
  }
  if (changed) tree.types.Define(tree.types.WithoutArrays(variable.type), members);
}

}  // namespace

void SizeImplicitArrays(ast::Tree& tree, const ast::Unit& unit) {
  layout::Layouts layouts(tree.types, tree.compilation.arena);
  for (const ast::VariableId id : unit.globals) {
    ast::Variable& variable = tree[id];
    if (variable.qualifiers.Has(ast::Qualifier::kArrayedPerVertex) && IsGlsl(unit) &&
        !unit.entry_points.empty())
      SizeByLayout(tree, unit.entry_points.front(), variable);
    if (!tree[variable.type].contents.Has(ast::Holds::kUnsizedArray)) continue;
    SizeMembers(tree, variable);
    CheckOffsets(tree, layouts, variable);
    Size(tree.types, variable.type, variable.qualifiers);
  }
}

}  // namespace shale::linker
