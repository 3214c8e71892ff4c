#pragma once

#include <span>

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/list.h"
#include "middle/linker/options.h"

namespace shale::linker {

// Joins `units`, which were parsed into `tree` without errors, into a program. A unit's stage is
// that of its first entry point; one that has none is a library, and stands alone.
//
// Returns one unit for each stage, in pipeline order. Unless errors were reported, in each:
//  - the entry point and all that it calls have bodies, and nothing is recursive;
//  - `functions` holds only those that are called or kept, in their order of definition;
//  - implicitly sized arrays have sizes, but for a buffer's last member and descriptor arrays that
//    are indexed by variables (those whose Qualifier::kImplicitSize the front end cleared);
//  - when the target is SPIR-V, stage variables have locations, and resources have the sets and
//    bindings that the source and `options` give them, or else binding 0.
//
// The units and the tree are changed in place.
std::span<ast::Unit* const> Link(ast::Tree& tree, View<ast::Unit*> units, const Options& options);

// The two halves of Link, for a caller that wants the program before locations and bindings are
// assigned or shifted.
std::span<ast::Unit* const> Resolve(ast::Tree& tree, View<ast::Unit*> units,
                                    const Options& options);
void MapInterface(ast::Tree& tree, std::span<ast::Unit* const> stages, const Options& options);

}  // namespace shale::linker
