#pragma once

#include <span>

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/linker/rewrite.h"

namespace shale::linker {

// Moves all that `units`, which are of one stage, hold into the first, and reports what conflicts.
// The result is whole once `rewrite` is applied.
void MergeUnits(ast::Tree& tree, std::span<ast::Unit* const> units, Rewrite& rewrite);

// Adds to the gathered block `into` the members of `from` that it lacks.
void GatherMembers(ast::Tree& tree, const ast::Variable& into, const ast::Variable& from,
                   Rewrite& rewrite);

}  // namespace shale::linker
