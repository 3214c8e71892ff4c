#pragma once

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/linker/options.h"

namespace shale::linker {

// Reports recursion and calls of functions that have no body, and drops uncalled functions from
// `unit` unless `options` keep them.
void ResolveCalls(ast::Tree& tree, ast::Unit& unit, const Options& options);

}  // namespace shale::linker
