#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "middle/ast/declarations.h"
#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ast/stmt.h"
#include "middle/ast/types.h"
#include "middle/base/compilation.h"
#include "middle/base/list.h"
#include "middle/base/scalar.h"
#include "middle/base/store.h"

namespace shale::ast {

// The nodes of every unit in a compilation. The builders here check and fold nothing; that is the
// work of frontend/sema.
class Tree {
 public:
  explicit Tree(Compilation& compilation);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  const Type& operator[](TypeId id) const { return types[id]; }
  const Expr& operator[](ExprId id) const { return exprs[id]; }
  const Stmt& operator[](StmtId id) const { return stmts[id]; }
  const Instruction& operator[](InstructionId id) const { return instructions[id]; }
  const Hints& operator[](HintsId id) const { return hints[id]; }
  Variable& operator[](VariableId id) { return variables[id]; }
  const Variable& operator[](VariableId id) const { return variables[id]; }
  Function& operator[](FunctionId id) { return functions[id]; }
  const Function& operator[](FunctionId id) const { return functions[id]; }

  const Type& TypeOf(ExprId id) const { return types[exprs[id].type]; }
  std::string_view Text(Symbol name) const { return compilation.names.Text(name); }

  // The scalars of a kConstant, flattened in declaration order. None at all stands for all zero,
  // so that a huge array costs no memory.
  std::span<const ScalarBits> Scalars(ExprId constant) const {
    return constants[exprs[constant].constant()];
  }
  ScalarBits ScalarAt(ExprId constant, uint32_t index = 0) const {
    const std::span<const ScalarBits> scalars = Scalars(constant);
    return scalars.empty() ? 0 : scalars[index];
  }

  // Makes room for the nodes that so much source usually gives, which spares copying them later.
  void ExpectSource(size_t bytes);

  // Copies `operands`, and inherits ExprFlag::kHasEffects from them.
  ExprId AddExpr(const Expr& expr, View<ExprId> operands = {});
  // `scalars` must live in the arena.
  ExprId AddConstant(SourceLoc loc, TypeId type, std::span<const ScalarBits> scalars);
  ExprId AddScalar(SourceLoc loc, ScalarKind kind, ScalarBits bits);
  ExprId AddLiteral(uint32_t word) {
    return AddExpr({.kind = ExprKind::kLiteral, .type = kUintType, .payload = word});
  }
  ExprId AddTypeName(TypeId type) { return AddExpr({.kind = ExprKind::kTypeName, .type = type}); }
  ExprId AddString(SourceLoc loc, Symbol text) {
    return AddExpr(
        {.kind = ExprKind::kString, .type = kStringType, .loc = loc, .payload = Raw(text)});
  }
  // Copies `children`.
  StmtId AddStmt(Stmt stmt, View<StmtId> children = {});
  // Appends a decoration to `list`, and copies `operands`.
  void Decorate(std::span<const Decoration>& list, spv::Decoration kind,
                View<ExprId> operands = {});

  Compilation& compilation;
  Types types;
  Store<ExprId, Expr> exprs;
  Store<StmtId, Stmt> stmts;
  Store<ConstantId, std::span<const ScalarBits>> constants;
  Store<InstructionId, Instruction> instructions;
  Store<HintsId, Hints> hints;
  StableStore<VariableId, Variable> variables;
  StableStore<FunctionId, Function> functions;
};

}  // namespace shale::ast
