#pragma once

#include <string>

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"

namespace shale::ast {

// Returns the tree dump of `unit`, in the notation of `glslang -i`: a line for each node, with its
// source line, and its children indented below it.
std::string Print(const Tree& tree, const Unit& unit);

}  // namespace shale::ast
