#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/base/hash.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"

namespace shale::ast {

// A local variable needs no kDeclare statement: a temporary exists from its first use.
struct Variable {
  Symbol name = Symbol::kNone;  // None for a block without an instance name.
  TypeId type = TypeId::kNone;
  SourceLoc loc = SourceLoc::kNone;
  // A constant's value; a specialisation constant's default or formula; a parameter's default; or
  // the constant that an OpenGL uniform or a shared variable starts with. Other variables get
  // their first value from a kDeclare statement.
  ExprId initializer = ExprId::kNone;
  Qualifiers qualifiers;

  Storage storage() const { return qualifiers.storage; }
};

struct CallSite {
  FunctionId callee;
  SourceLoc loc;
};

struct Function {
  Symbol name = Symbol::kNone;  // With its namespace and class.
  TypeId result = TypeId::kNone;
  SourceLoc loc = SourceLoc::kNone;
  std::span<VariableId> parameters;
  StmtId body = StmtId::kNone;      // None while it is only declared.
  std::span<const CallSite> calls;  // Those in the body.
  // If set, the function has no body, and a call is this instruction.
  InstructionId instruction = InstructionId::kNone;
  FunctionId next_overload = FunctionId::kNone;
  uint32_t control = 0;  // A spv::FunctionControlMask.
  bool exported = false;
  Qualifiers result_qualifiers;
  std::span<const Decoration> decorations;
};

// Whether it starts with `gl_`, as the names that GLSL keeps for itself do.
inline bool HasBuiltinPrefix(std::string_view name) {
  return name.size() >= 3 && SameText({name.data(), 3}, "gl_");
}

}  // namespace shale::ast
