#pragma once

#include <cstdint>
#include <span>

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/store.h"

namespace shale::linker {

// Collects replacements, and then makes them all in one pass over the tree.
class Rewrite {
 public:
  explicit Rewrite(ast::Tree& tree);

  // Uses of `from` become uses of `to`. If they are blocks, members are matched by name.
  void Replace(ast::VariableId from, ast::VariableId to);
  void Replace(ast::FunctionId from, ast::FunctionId to);
  // Gives a block other members, among which are all that it had.
  void SetMembers(ast::TypeId block, std::span<ast::Member> members);

  // Also makes one of structs that several units declare alike.
  void Apply();

 private:
  ast::TypeId Mapped(ast::TypeId type);
  ast::TypeId FirstAlike(ast::TypeId type);
  void RenumberMembers();
  void RewriteNodes();
  void RewriteDeclarations();

  ast::Tree& tree_;
  SideTable<ast::VariableId, ast::VariableId> variables_;
  SideTable<ast::FunctionId, ast::FunctionId> functions_;
  SideTable<ast::TypeId, ast::TypeId> types_;
  // For a block that is replaced or changed, the members by which the tree numbers it.
  SideTable<ast::TypeId, std::span<const ast::Member>> old_members_;
  SideTable<Symbol, List<ast::TypeId>*> structs_by_name_;
};

}  // namespace shale::linker
