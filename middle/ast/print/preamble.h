#pragma once

#include <string>

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"

namespace shale::ast {

// The lines that come before a unit's nodes: its version, extensions and execution modes.
std::string DescribeUnit(const Tree& tree, const Unit& unit);

}  // namespace shale::ast
