// The layout qualifiers that describe a whole stage.
#pragma once

#include <cstdint>

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"

namespace shale::linker {

// Adds the modes and the workgroup size of `from` to `into`, and reports those that contradict.
void MergeModes(ast::Tree& tree, ast::EntryPoint& into, const ast::EntryPoint& from);

// Reports the modes that the stage needs and lacks, and adds those that have a default.
void CompleteModes(ast::Tree& tree, const ast::Unit& unit, ast::EntryPoint& entry_point);

// The length that the modes give to the stage's per-vertex or per-primitive arrays with these
// qualifiers, or 0 if they give none.
uint32_t VertexCount(const ast::Tree& tree, const ast::EntryPoint& entry_point,
                     const ast::Qualifiers& qualifiers);

}  // namespace shale::linker
