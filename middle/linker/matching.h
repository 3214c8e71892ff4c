// Whether two declarations in different units are of the same thing: GLSL 4.60, 4.3.
#pragma once

#include <cstdint>

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"

namespace shale::linker {

enum class Relation : uint8_t {
  kSameStage,
  kSharedResource,  // A uniform or buffer of two stages.
  kOutputToInput,
};

// Whether the types are alike in every way but that their structs were declared in different units.
bool SameType(const ast::Tree& tree, ast::TypeId a, ast::TypeId b);

// Whether both are constants, of such types and the same value.
bool SameConstant(const ast::Tree& tree, ast::ExprId a, ast::ExprId b);

// Whether the front end gathered the variable's members from loose declarations, so that each unit
// may have different ones: the default uniform block, or a block of built-in variables.
bool IsGathered(const ast::Tree& tree, const ast::Variable& variable);

// Reports the first way in which `later` does not match `earlier`, and returns whether there is
// none. Where only one gives an array's size, or in one stage a layout value, both then have it.
bool Reconcile(ast::Tree& tree, const ast::Unit& unit, Relation relation, ast::Variable& earlier,
               ast::Variable& later);

}  // namespace shale::linker
