#include "middle/ast/queries.h"

#include <algorithm>
#include <bit>

#include "middle/base/hash.h"
#include "middle/base/list.h"

namespace shale::ast {
namespace {

bool RepeatsComponent(Swizzle swizzle) {
  uint32_t seen = 0;
  for (uint32_t i = 0; i < swizzle.size; ++i) seen |= 1u << swizzle[i];
  return std::popcount(seen) != swizzle.size;
}

void Include(Access& access, const Qualifiers& qualifiers) {
  access.qualifiers.Add(qualifiers.flags);
  if (qualifiers.is_builtin()) access.builtin = qualifiers.builtin;
}

bool SameScalars(const Tree& tree, ExprId a, ExprId b) {
  const size_t count = std::max(tree.Scalars(a).size(), tree.Scalars(b).size());
  for (uint32_t i = 0; i < count; ++i) {
    if (tree.ScalarAt(a, i) != tree.ScalarAt(b, i)) return false;
  }
  return true;
}

}  // namespace

Access TraceAccess(const Tree& tree, ExprId expr) {
  Access access;
  for (access.root = expr;;) {
    const Expr& step = tree[access.root];
    switch (step.kind) {
      case ExprKind::kVariable:
        access.variable = step.variable();
        Include(access, tree[access.variable].qualifiers);
        return access;
      case ExprKind::kBound:
        if (tree[step.bound()].kind != ExprKind::kAddress) return access;
        access.root = tree[step.bound()].operands[0];
        continue;
      case ExprKind::kMember:
        Include(access, tree.types.Members(tree[step.operands[0]].type)[step.member()].qualifiers);
        break;
      case ExprKind::kSwizzle:
        access.repeats_component |= RepeatsComponent(step.swizzle());
        break;
      case ExprKind::kIndex:
      case ExprKind::kBitField:
      case ExprKind::kRetype:
        break;
      default:
        return access;
    }
    access.root = step.operands[0];
  }
}

bool SameConstantExpression(const Tree& tree, ExprId a, ExprId b) {
  List<ExprId> pending(tree.compilation.arena);  // In pairs.
  for (;;) {
    if (a != b) {
      const Expr& x = tree[a];
      const Expr& y = tree[b];
      if (x.kind != y.kind || x.op != y.op || x.type != y.type ||
          x.operands.size() != y.operands.size() ||
          !(x.is_constant() ? SameScalars(tree, a, b) : x.payload == y.payload))
        return false;
      for (size_t i = 0; i < x.operands.size(); ++i) pending.append({x.operands[i], y.operands[i]});
    }
    if (pending.empty()) return true;
    a = pending[pending.size() - 2];
    b = pending.back();
    pending.resize(pending.size() - 2);
  }
}

uint64_t HashConstantExpression(const Tree& tree, ExprId expr) {
  List<ExprId> pending(tree.compilation.arena);
  for (uint64_t hash = 0;; pending.pop_back()) {
    const Expr& node = tree[expr];
    hash = HashCombine(hash, uint64_t{Raw(node.type)} << 8 | Raw(node.op));
    hash = HashCombine(hash, node.is_constant() ? tree.ScalarAt(expr) : node.payload);
    pending.append(node.operands);
    if (pending.empty()) return hash;
    expr = pending.back();
  }
}

const ExecutionMode* FindMode(const EntryPoint& entry_point, spv::ExecutionMode mode) {
  const ExecutionMode* found = std::ranges::find(entry_point.modes, mode, &ExecutionMode::mode);
  return found == entry_point.modes.end() ? nullptr : found;
}

}  // namespace shale::ast
