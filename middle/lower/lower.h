#pragma once

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/ir/module.h"
#include "middle/lower/options.h"

namespace shale::lower {

// Fills the empty `module` with the entry points and exported functions of `unit`, and all that
// they reach. The unit is linked and has no errors. Functions that are not yet legal SPIR-V are
// marked for passes::Run. Returns false after reporting an error.
bool Lower(ast::Tree& tree, const ast::Unit& unit, const Options& options, ir::Module& module);

}  // namespace shale::lower
