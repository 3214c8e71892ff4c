#include "middle/linker/slots.h"

#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/ast/unit.h"
#include "middle/base/target.h"
#include "middle/layout/locations.h"
#include "middle/linker/interface.h"

namespace shale::linker {

uint32_t CountLocations(const ast::Tree& tree, const ast::Unit& unit,
                        const ast::Variable& variable) {
  const ast::Storage storage = variable.storage();
  if (storage == ast::Storage::kUniform ||
      variable.qualifiers.storage_class == spv::StorageClass::TileImageEXT)
    return layout::UniformLocationCount(tree.types, variable.type);
  if (storage != ast::Storage::kInput && storage != ast::Storage::kOutput) return 1;
  const bool is_opengl_attribute = storage == ast::Storage::kInput &&
                                   IsStage(unit, Stage::kVertex) &&
                                   tree.compilation.target.client != Client::kVulkan;
  return layout::LocationCount(
      tree.types, layout::PerVertexType(tree.types, variable.type, variable.qualifiers),
      is_opengl_attribute);
}

void ForEachSlot(const ast::Tree& tree, const ast::Unit& unit, const ast::Variable& variable,
                 absl::FunctionRef<void(const Slot&)> visit) {
  Slot whole{.first = variable.qualifiers.location,
             .count = CountLocations(tree, unit, variable),
             .type = layout::PerVertexType(tree.types, variable.type, variable.qualifiers),
             .qualifiers = &variable.qualifiers,
             .name = LinkName(tree, variable),
             .loc = variable.loc};
  const std::span<const ast::Member> members = BlockMembers(tree, variable);
  if (members.empty() || !IsUserVarying(tree, variable)) return visit(whole);

  for (const ast::Member& member : members) {
    if (member.qualifiers.location != ast::kUnset) whole.first = member.qualifiers.location;
    const ast::TypeId type = layout::PerVertexType(tree.types, member.type, member.qualifiers);
    const uint32_t count = layout::LocationCount(tree.types, type);
    visit({whole.first, count, type, &member.qualifiers, member.name, member.loc});
    whole.first += count;
    whole.count -= count;
  }
  if (tree[whole.type].is_array() && whole.count != 0) visit(whole);
}

}  // namespace shale::linker
