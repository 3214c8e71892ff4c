// Questions about a tree that several stages ask.
#pragma once

#include <cstdint>
#include <string_view>

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"

namespace shale::ast {

// Where a chain of members, indices and swizzles starts, and what is said about it on the way.
struct Access {
  ExprId root = ExprId::kNone;
  VariableId variable = VariableId::kNone;  // If the root is one.
  QualifierSet qualifiers;                  // Of the variable and of each member passed.
  spv::BuiltIn builtin = spv::BuiltIn::Max;
  bool repeats_component = false;  // As `v.xx` does.
};
Access TraceAccess(const Tree& tree, ExprId expr);

// Whether two constant, specialisation constant, kLiteral or kTypeName expressions are written
// alike.
bool SameConstantExpression(const Tree& tree, ExprId a, ExprId b);
// The same for those that are written alike.
uint64_t HashConstantExpression(const Tree& tree, ExprId expr);

// Returns null when the entry point lacks the mode.
const ExecutionMode* FindMode(const EntryPoint& entry_point, spv::ExecutionMode mode);

// A type as `language` writes it, for messages. The text lives in the arena.
std::string_view TypeName(const Tree& tree, TypeId type, spv::SourceLanguage language);

}  // namespace shale::ast
