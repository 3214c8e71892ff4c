// The locations that a declaration takes.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"

namespace shale::linker {

// A run of locations that a variable, or a member of its block, has.
struct Slot {
  uint32_t first = 0;
  uint32_t count = 0;
  ast::TypeId type = ast::TypeId::kNone;  // Without the array of vertices.
  const ast::Qualifiers* qualifiers = nullptr;
  Symbol name = Symbol::kNone;
  SourceLoc loc = SourceLoc::kNone;
};

// How many locations a variable of `unit` takes, if they are all in a row.
uint32_t CountLocations(const ast::Tree& tree, const ast::Unit& unit,
                        const ast::Variable& variable);

// Visits the slots of a variable that has a location: one for each member of a block, in order, and
// one more for the further elements of an array of blocks; or else one for the whole.
void ForEachSlot(const ast::Tree& tree, const ast::Unit& unit, const ast::Variable& variable,
                 absl::FunctionRef<void(const Slot&)> visit);

}  // namespace shale::linker
