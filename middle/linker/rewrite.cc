#include "middle/linker/rewrite.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "middle/ast/declarations.h"
#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ast/stmt.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/base/arena.h"
#include "middle/base/list.h"
#include "middle/base/store.h"
#include "middle/linker/matching.h"

namespace shale::linker {
namespace {

using ast::ExprKind;
using ast::TypeId;

template <typename Id>
Id Replaced(const SideTable<Id, Id>& replacements, Id id) {
  return replacements.Get(id) == Id::kNone ? id : replacements.Get(id);
}

}  // namespace

Rewrite::Rewrite(ast::Tree& tree)
    : tree_(tree),
      variables_(tree.compilation.arena),
      functions_(tree.compilation.arena),
      types_(tree.compilation.arena),
      old_members_(tree.compilation.arena),
      structs_by_name_(tree.compilation.arena) {}

void Rewrite::Replace(ast::VariableId from, ast::VariableId to) {
  variables_[from] = to;
  const TypeId block = tree_.types.WithoutArrays(tree_[from].type);
  if (!tree_.types.IsBlock(block)) return;
  types_[block] = tree_.types.WithoutArrays(tree_[to].type);
  if (old_members_[block].empty()) old_members_[block] = tree_.types.Members(block);
}

void Rewrite::Replace(ast::FunctionId from, ast::FunctionId to) { functions_[from] = to; }

void Rewrite::SetMembers(TypeId block, std::span<ast::Member> members) {
  if (old_members_[block].empty()) old_members_[block] = tree_.types.Members(block);
  tree_.types.Define(block, members);
}

void Rewrite::Apply() {
  // In order of creation, so that the first of alike structs is the one that stays.
  const uint32_t bound = tree_.types.bound();
  for (uint32_t id = ast::kFixedTypeCount; id < bound; ++id) {
    const ast::Type type = tree_[TypeId{id}];
    if (type.kind == ast::TypeKind::kPointer && tree_.types.IsBlock(type.element))
      types_[type.element] = FirstAlike(type.element);
  }
  for (uint32_t id = ast::kFixedTypeCount; id < bound; ++id) Mapped(TypeId{id});
  for (uint32_t id = ast::kFixedTypeCount; id < bound; ++id) {
    if (!tree_[TypeId{id}].is_struct()) continue;
    for (ast::Member& member : tree_.types.Members(TypeId{id})) member.type = Mapped(member.type);
  }
  RenumberMembers();
  RewriteNodes();
  RewriteDeclarations();
}

TypeId Rewrite::Mapped(TypeId id) {
  if (Raw(id) < ast::kFixedTypeCount) return id;
  if (types_.Get(id) != TypeId::kNone) return types_.Get(id);
  const ast::Type type = tree_[id];
  TypeId mapped = id;
  if (type.is_array()) {
    mapped = tree_.types.Array(Mapped(type.element), type.count, type.length());
  } else if (type.kind == ast::TypeKind::kPointer) {
    mapped = tree_.types.Pointer(Mapped(type.element), type.storage_class());
  } else if (type.is_struct() && !tree_.types.IsBlock(id)) {
    mapped = FirstAlike(id);
  }
  return types_[id] = mapped;
}

TypeId Rewrite::FirstAlike(TypeId type) {
  Arena& arena = tree_.compilation.arena;
  List<TypeId>*& known = structs_by_name_[tree_.types.StructOf(type).name];
  if (known == nullptr) known = arena.New<List<TypeId>>(arena);
  for (const TypeId other : *known) {
    if (SameType(tree_, other, type)) return other;
  }
  known->push_back(type);
  return type;
}

// This reads the operands' types, so it comes before they change.
void Rewrite::RenumberMembers() {
  for (ast::Expr& expr : tree_.exprs.records()) {
    if (expr.kind != ExprKind::kMember) continue;
    const TypeId block = tree_[expr.operands.front()].type;
    const std::span<const ast::Member> old = old_members_.Get(block);
    if (old.empty()) continue;
    const std::span<const ast::Member> members = tree_.types.Members(Mapped(block));
    const Symbol name = old[expr.member()].name;
    if (expr.member() >= members.size() || members[expr.member()].name != name)
      expr.payload = static_cast<uint32_t>(std::ranges::find(members, name, &ast::Member::name) -
                                           members.begin());
  }
}

void Rewrite::RewriteNodes() {
  for (ast::Expr& expr : tree_.exprs.records()) {
    expr.type = Mapped(expr.type);
    if (expr.kind == ExprKind::kVariable) expr.payload = Raw(Replaced(variables_, expr.variable()));
    if (expr.kind == ExprKind::kAssign) expr.payload = Raw(Mapped(expr.computed_in()));
    if (expr.kind == ExprKind::kCall || expr.kind == ExprKind::kFunctionName)
      expr.payload = Raw(Replaced(functions_, expr.function()));
  }
  for (ast::Stmt& statement : tree_.stmts.records()) {
    if (statement.kind == ast::StmtKind::kDeclare)
      statement.payload = Raw(Replaced(variables_, statement.variable()));
  }
}

void Rewrite::RewriteDeclarations() {
  for (ast::Variable* variable : tree_.variables.records()) variable->type = Mapped(variable->type);
  for (ast::Function* function : tree_.functions.records()) {
    function->result = Mapped(function->result);
    const std::span<ast::CallSite> calls = tree_.compilation.arena.Copy(function->calls);
    for (ast::CallSite& call : calls) call.callee = Replaced(functions_, call.callee);
    function->calls = calls;
  }
}

}  // namespace shale::linker
