#pragma once

#include <span>

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/linker/options.h"

namespace shale::linker {

// Applies the sets and shifts of `options`. With `auto_map_bindings`, then gives each resource that
// live code uses, and that has no binding, the lowest free one from its class's shift on. A name
// gets the same binding in all of `stages`. For SPIR-V, the rest get 0.
void AssignBindings(ast::Tree& tree, std::span<ast::Unit* const> stages, const Options& options);

}  // namespace shale::linker
