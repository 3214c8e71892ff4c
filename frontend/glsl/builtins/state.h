#pragma once

#include <cstdint>

#include "middle/ast/ids.h"
#include "middle/base/arena.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"

namespace shale::glsl {

struct VariableRow;

// The built-ins that one unit has named so far. Only this package looks inside.
struct BuiltinState {
  static constexpr uint16_t kNoMember = 0xffff;

  // A variable, or a member of a block without a name.
  struct Declared {
    Symbol name = Symbol::kNone;
    const VariableRow* row = nullptr;
    ast::VariableId variable = ast::VariableId::kNone;
    uint16_t member = kNoMember;
    bool redeclared = false;
    SourceLoc first_use = SourceLoc::kNone;
  };

  explicit BuiltinState(Arena& arena) : declared(arena), structs(arena) {}

  List<Declared> declared;
  List<ast::TypeId> structs;                                // Such as gl_DepthRangeParameters.
  ast::VariableId nameless_block = ast::VariableId::kNone;  // gl_PerVertex or gl_PerFragment.
  uint8_t interlock_calls = 0;
};

}  // namespace shale::glsl
