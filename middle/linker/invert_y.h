#pragma once

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"

namespace shale::linker {

// Negates the y of the position as each vertex leaves the stage, so that the shader itself still
// reads what it wrote. Does nothing for a stage whose positions never reach the rasteriser.
void InvertY(ast::Tree& tree, ast::Unit& unit);

}  // namespace shale::linker
