#include "middle/ast/tree.h"

#include <algorithm>

namespace shale::ast {

Tree::Tree(Compilation& compilation)
    : compilation(compilation),
      types(*this, compilation.arena),
      exprs(compilation.arena, 1),
      stmts(compilation.arena, 1),
      constants(compilation.arena, 1),
      instructions(compilation.arena),
      hints(compilation.arena, 1),
      variables(compilation.arena, 64),
      functions(compilation.arena) {}

void Tree::ExpectSource(size_t bytes) {
  bytes = std::min(bytes, size_t{4} << 20);
  exprs.ReserveMore(64 + bytes / 3);
  stmts.ReserveMore(16 + bytes / 16);
  constants.ReserveMore(16 + bytes / 8);
  // This room is cleared, so it is not free, and a long source mostly repeats its names.
  compilation.names.ReserveMore(std::min<size_t>(bytes / 24, 2000));
}

ExprId Tree::AddExpr(const Expr& expr, View<ExprId> operands) {
  Flags<ExprFlag, uint8_t> flags = expr.flags;
  for (ExprId operand : operands) flags.Add(exprs[operand].flags & ExprFlag::kHasEffects);
  const std::span<ExprId> kept = compilation.arena.Copy(operands);
  return exprs.AddFrom([&] {
    return Expr{expr.kind, expr.op, expr.precision, flags, expr.type, expr.loc, expr.payload, kept};
  });
}

ExprId Tree::AddConstant(SourceLoc loc, TypeId type, std::span<const ScalarBits> scalars) {
  const ConstantId constant = constants.AddFrom([&] { return scalars; });
  return exprs.AddFrom([&] {
    return Expr{.kind = ExprKind::kConstant, .type = type, .loc = loc, .payload = Raw(constant)};
  });
}

ExprId Tree::AddScalar(SourceLoc loc, ScalarKind kind, ScalarBits bits) {
  return AddConstant(loc, ScalarType(kind), {compilation.arena.New<ScalarBits>(bits), 1});
}

StmtId Tree::AddStmt(Stmt stmt, View<StmtId> children) {
  stmt.children = compilation.arena.Copy(children);
  return stmts.Add(stmt);
}

void Tree::Decorate(std::span<const Decoration>& list, spv::Decoration kind,
                    View<ExprId> operands) {
  List<Decoration> longer(compilation.arena, list.size() + 1);
  longer.append(list);
  longer.push_back({kind, compilation.arena.Copy(operands)});
  list = longer.span();
}

}  // namespace shale::ast
