// Statements that need checks. Blocks and loops are made with Tree::AddStmt, and Condition.
#pragma once

#include <cstdint>

#include "frontend/sema/context.h"
#include "middle/base/hash.h"
#include "middle/base/list.h"

namespace shale::sema {

ast::StmtId ExpressionStatement(Context& context, ast::ExprId expr);
// `value` has the variable's type, or is kNone for no initial value.
ast::StmtId DeclarationStatement(Context& context, ast::VariableId variable, ast::ExprId value);
ast::StmtId Break(Context& context, SourceLoc loc);
ast::StmtId Continue(Context& context, SourceLoc loc);
ast::StmtId Return(Context& context, SourceLoc loc);
ast::StmtId Return(Context& context, SourceLoc loc, ast::ExprId value);

// Allows `break` and `continue` while it lives.
class LoopBody {
 public:
  explicit LoopBody(Context& context) : context_(context) { ++context.function.loop_depth; }
  LoopBody(const LoopBody&) = delete;
  LoopBody& operator=(const LoopBody&) = delete;
  ~LoopBody() { --context_.function.loop_depth; }

 private:
  Context& context_;
};

// Gathers the labels and statements of a `switch`, and allows `break` while it lives.
class SwitchBody {
 public:
  SwitchBody(Context& context, SourceLoc loc, ast::ExprId selector);
  SwitchBody(const SwitchBody&) = delete;
  SwitchBody& operator=(const SwitchBody&) = delete;
  ~SwitchBody() { --context_.function.switch_depth; }

  void AddCase(SourceLoc loc, ast::ExprId value);
  void AddDefault(SourceLoc loc);
  void Add(ast::StmtId statement) { children_.push_back(statement); }
  bool has_label() const { return has_label_; }

  ast::StmtId Finish(ast::HintsId hints = ast::HintsId::kNone);

 private:
  Context& context_;
  SourceLoc loc_;
  ast::ExprId selector_;
  List<ast::StmtId> children_;
  HashIndex<ast::ExprId> values_;
  SourceLoc default_loc_ = SourceLoc::kNone;
  bool has_label_ = false;
};

// An `if` with its `else if`s, gathered by a loop so that a long chain needs no deep recursion.
class IfChain {
 public:
  explicit IfChain(Context& context) : context_(context) {}

  // `condition` has been through Condition.
  void Add(SourceLoc loc, ast::ExprId condition, ast::StmtId then,
           ast::HintsId hints = ast::HintsId::kNone);
  ast::StmtId Finish(ast::StmtId otherwise = ast::StmtId::kNone);

 private:
  Context& context_;
  ast::StmtId first_ = ast::StmtId::kNone;
  ast::StmtId* last_else_ = &first_;
};

}  // namespace shale::sema
