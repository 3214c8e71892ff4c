// Transform feedback: GLSL 4.60, 4.4.2.
#pragma once

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/linker/options.h"

namespace shale::linker {

// Reports outputs that are captured to the same bytes.
void CheckFeedbackOverlaps(const ast::Tree& tree, const ast::Unit& unit);

// Checks each buffer's stride, or works out one that was not declared, and sets it on the outputs.
void SettleFeedbackStrides(ast::Tree& tree, const ast::Unit& unit, const Options& options);

}  // namespace shale::linker
