#include "middle/linker/walk.h"

#include <cstdint>
#include <ranges>
#include <span>
#include <utility>

#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ast/stmt.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/list.h"
#include "middle/base/store.h"

namespace shale::linker {
namespace {

using ast::ExprId;
using ast::ExprKind;
using ast::StmtId;

// It keeps its own stacks, as trees can be very deep.
class Walker {
 public:
  Walker(const ast::Tree& tree, Visit visit, bool live_only)
      : tree_(tree),
        visit_(visit),
        live_only_(live_only),
        statements_(tree.compilation.arena, 32),
        expressions_(tree.compilation.arena, 32),
        entered_(tree.compilation.arena) {}

  void Enter(ast::FunctionId function) {
    if (function != ast::FunctionId::kNone && !std::exchange(entered_[function], true))
      statements_.push_back(tree_[function].body);
  }

  void Run(std::span<const StmtId> statements) {
    Push(statements_, statements);
    while (!statements_.empty()) {
      const ast::Stmt& statement = tree_[Pop(statements_)];
      const bool is_if = statement.kind == ast::StmtKind::kIf;
      Push<StmtId>(statements_,
                   is_if ? Branches(statement.expr, statement.children) : statement.children);
      if (statement.expr != ExprId::kNone) expressions_.push_back(statement.expr);
      while (!expressions_.empty()) VisitExpr(tree_[Pop(expressions_)]);
    }
  }

 private:
  void VisitExpr(const ast::Expr& expr) {
    if (!visit_(expr)) return;
    if (expr.kind == ExprKind::kStatement) statements_.push_back(expr.statement());
    if (live_only_ && (expr.kind == ExprKind::kCall || expr.kind == ExprKind::kFunctionName))
      Enter(expr.function());
    Push<ExprId>(expressions_, expr.operands);
  }

  std::span<StmtId> Branches(ExprId condition, std::span<StmtId> both) const {
    if (!live_only_ || !tree_[condition].is_constant()) return both;
    return tree_.ScalarAt(condition) != 0 ? both.first(1) : both.subspan(1);
  }

  template <typename Id>
  static void Push(List<Id>& stack, std::span<const Id> ids) {
    for (const Id id : std::views::reverse(ids)) stack.push_back(id);
  }
  template <typename Id>
  static Id Pop(List<Id>& stack) {
    const Id id = stack.back();
    stack.pop_back();
    return id;
  }

  const ast::Tree& tree_;
  Visit visit_;
  bool live_only_;
  List<StmtId> statements_;
  List<ExprId> expressions_;
  SideTable<ast::FunctionId, bool> entered_;
};

}  // namespace

void WalkStatements(const ast::Tree& tree, View<StmtId> statements, Visit visit) {
  if (!statements.empty()) Walker(tree, visit, /*live_only=*/false).Run(statements);
}

void WalkLiveCode(const ast::Tree& tree, const ast::Unit& unit, Visit visit) {
  Walker walker(tree, visit, /*live_only=*/true);
  for (const ast::EntryPoint& entry_point : unit.entry_points) walker.Enter(entry_point.function);
  for (const ast::FunctionId function : unit.functions) {
    if (tree[function].exported) walker.Enter(function);
  }
  walker.Run(unit.initializers.span());
}

}  // namespace shale::linker
