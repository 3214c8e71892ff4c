#pragma once

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"

namespace shale::linker {

// GLSL 4.60, 4.1.9: gives each implicitly sized global array, and each such member of a block, the
// size that the stage's layout implies, or else one more than its highest index.
void SizeImplicitArrays(ast::Tree& tree, const ast::Unit& unit);

}  // namespace shale::linker
