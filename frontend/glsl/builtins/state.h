#pragma once

#include <cstdint>

#include "middle/ast/ids.h"
#include "middle/base/arena.h"
#include "middle/base/list.h"
#include "middle/base/names.h"

namespace shale::glsl {

// The built-in variables that one unit has named so far. Only this package looks inside.
struct BuiltinState {
  static constexpr uint16_t kNoMember = 0xffff;

  struct Declared {
    Symbol name = Symbol::kNone;  // Of a variable, of a member of a nameless block, or of a block.
    ast::VariableId variable = ast::VariableId::kNone;
    uint16_t member = kNoMember;
    bool redeclared = false;
  };

  explicit BuiltinState(Arena& arena) : declared(arena), structs(arena) {}

  List<Declared> declared;
  List<ast::TypeId> structs;  // Such as gl_DepthRangeParameters.
};

}  // namespace shale::glsl
