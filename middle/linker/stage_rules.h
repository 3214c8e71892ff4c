#pragma once

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"

namespace shale::linker {

// Reports GLSL declarations that cannot be in one stage together.
void CheckStageRules(const ast::Tree& tree, const ast::Unit& unit);

}  // namespace shale::linker
