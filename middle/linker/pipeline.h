// What must hold between the stages of a program. `stages` are in pipeline order.
#pragma once

#include <span>

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/linker/rewrite.h"

namespace shale::linker {

// Reconciles the uniforms and buffers that stages share, and each output with the next stage's
// input of the same name. Default uniform blocks get the members of all stages.
void MatchStages(ast::Tree& tree, std::span<ast::Unit* const> stages, Rewrite& rewrite);

// Reports each use, in live code, of an input for which the stage before has no output.
void CheckInputsAreFed(const ast::Tree& tree, std::span<ast::Unit* const> stages);

// Makes private the outputs that the next stage does not declare.
void RemoveUnreadOutputs(ast::Tree& tree, std::span<ast::Unit* const> stages);

}  // namespace shale::linker
