#pragma once

#include <span>

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/linker/options.h"

namespace shale::linker {

// Gives locations to the inputs, outputs and OpenGL uniforms that lack them, used or not. They are
// numbered in order of declaration, and step over locations that the source gives. `stages` are in
// pipeline order, and a name gets the same location in all of them.
void AssignLocations(ast::Tree& tree, std::span<ast::Unit* const> stages, const Options& options);

}  // namespace shale::linker
