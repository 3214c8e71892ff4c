// What both kinds of reflection ask about a global variable.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/tree.h"
#include "middle/layout/layout.h"
#include "middle/linker/interface.h"

namespace shale::reflect {

inline std::optional<uint32_t> IfSet(uint32_t value) {
  return value == ast::kUnset ? std::nullopt : std::optional(value);
}

// A block without an instance name goes by its own.
inline std::string NameOf(const ast::Tree& tree, const ast::Variable& variable) {
  return std::string(
      tree.Text(variable.name == Symbol::kNone ? linker::LinkName(tree, variable) : variable.name));
}

// The value of a scalar constant, or the default of a specialisation constant.
inline std::optional<ScalarBits> DefaultOf(const ast::Tree& tree, ast::ExprId id) {
  while (tree[id].kind == ast::ExprKind::kVariable || tree[id].kind == ast::ExprKind::kConvert)
    id = tree[id].operands.empty() ? tree[tree[id].variable()].initializer
                                   : tree[id].operands.front();
  return tree[id].is_constant() ? std::optional(tree.ScalarAt(id)) : std::nullopt;
}

// The type without arrays and wrappers.
inline ast::TypeId Innermost(const ast::Tree& tree, ast::TypeId type) {
  for (type = tree.types.Unwrapped(type); tree[type].is_array();)
    type = tree.types.Unwrapped(tree[type].element);
  return type;
}

// Nothing for a variable that is not in a buffer.
inline std::optional<layout::Rules> RulesOf(const ast::Tree& tree, const ast::Variable& variable) {
  const ast::TypeId type = Innermost(tree, variable.type);
  if (!tree[type].is_struct() || tree.types.StructOf(type).packing == ast::Packing::kNone)
    return std::nullopt;
  ast::Packing packing = tree.types.StructOf(type).packing;
  // OpenGL leaves `shared` and `packed` to the driver. glslang reports such a buffer as std430.
  if (packing < ast::Packing::kStd140 && variable.storage() == ast::Storage::kBuffer)
    packing = ast::Packing::kStd430;
  return layout::Rules{packing}.For(variable.qualifiers);
}

}  // namespace shale::reflect
