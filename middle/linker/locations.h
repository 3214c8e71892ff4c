#pragma once

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"

namespace shale::linker {

// Reports locations, components and transform feedback offsets that overlap, each at the later of
// the two declarations, and if `required`, inputs and outputs that have no location. Link does this
// itself; it is for a unit that will not be linked, perhaps because it has errors.
void CheckLocations(const ast::Tree& tree, const ast::Unit& unit, bool required = false);

}  // namespace shale::linker
