#include "frontend/glsl/check/appendix_limits.h"

#include <algorithm>
#include <string_view>

#include "frontend/glsl/check/type_checks.h"
#include "middle/ast/queries.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::ExprKind;
using ast::Operator;
using ast::Storage;
using ast::VariableId;
using Text = std::string_view;

bool Names(const ast::Tree& tree, ExprId expr, VariableId variable) {
  return tree[expr].kind == ExprKind::kVariable && tree[expr].variable() == variable;
}

// Whether the operands are the index and a constant.
bool CombinesWithConstant(const ast::Tree& tree, const ast::Expr& expr, VariableId index) {
  return Names(tree, expr.operands[0], index) && tree[expr.operands[1]].is_constant();
}

// The index that `int i = 0` declares, or none.
VariableId IndexOf(const ast::Tree& tree, ast::StmtId start) {
  const ast::Stmt& statement = tree[start];
  if (statement.kind != ast::StmtKind::kDeclare || !tree[statement.expr].is_constant())
    return VariableId::kNone;
  const ast::TypeId type = tree[statement.variable()].type;
  return type == ast::kIntType || type == ast::kFloatType ? statement.variable()
                                                          : VariableId::kNone;
}

bool IsInductiveCondition(const ast::Tree& tree, const ast::Expr& expr, VariableId index) {
  const bool compares = ast::IsComparison(expr.op) || expr.op == Operator::kAllEqual ||
                        expr.op == Operator::kAnyNotEqual;
  return expr.kind == ExprKind::kBinary && compares && CombinesWithConstant(tree, expr, index);
}

bool IsInductiveStep(const ast::Tree& tree, const ast::Expr& expr, VariableId index) {
  if (expr.kind == ExprKind::kUnary)
    return ast::IsIncrement(expr.op) && Names(tree, expr.operands[0], index);
  return expr.kind == ExprKind::kAssign &&
         (expr.op == Operator::kAdd || expr.op == Operator::kSubtract) &&
         CombinesWithConstant(tree, expr, index);
}

// A "constant-index-expression": one of constants and loop indices.
bool IsConstantIndex(const Context& context, ExprId index) {
  List<ExprId> pending(context.arena);
  pending.push_back(index);
  while (!pending.empty()) {
    const ast::Expr& expr = context.tree[pending.back()];
    pending.pop_back();
    if (expr.kind == ExprKind::kCall) return false;
    if (expr.kind == ExprKind::kVariable &&
        std::ranges::count(context.declarations.loop_indices, expr.variable()) == 0)
      return false;
    pending.append(expr.operands);
  }
  return true;
}

Resource LimitOnIndexing(const Context& context, ExprId base) {
  const ast::Access access = ast::TraceAccess(context.tree, base);
  if (access.variable == VariableId::kNone) {
    return context.tree[base].is_constant() ? Resource::kGeneralConstantMatrixVectorIndexing
                                            : Resource::kGeneralVariableIndexing;
  }
  if (ElementOf(context, context.tree[base].type).kind == ast::TypeKind::kSampledImage)
    return Resource::kGeneralSamplerIndexing;
  switch (context.tree[access.variable].storage()) {
    case Storage::kUniform:
      return Resource::kGeneralUniformIndexing;
    case Storage::kInput:
      return context.stage() == Stage::kVertex ? Resource::kGeneralAttributeMatrixVectorIndexing
                                               : Resource::kGeneralVaryingIndexing;
    case Storage::kOutput:
      return Resource::kGeneralVaryingIndexing;
    default:
      return Resource::kGeneralVariableIndexing;
  }
}

}  // namespace

void CheckLoopAllowed(Context& context, SourceLoc loc, Resource kind) {
  constexpr Error<Text> kLacks{"limit-loop", "this implementation lacks such loops, as '{0}' is 0"};
  if (context.limit(kind) == 0) context.Report(loc, kLacks, ResourceName(kind));
}

InductiveLoop::InductiveLoop(Context& context, SourceLoc loc, ast::StmtId start, ExprId condition,
                             ExprId step)
    : indices_(context.declarations.loop_indices), outer_count_(indices_.size()) {
  constexpr Error<Text> kWrongForm{"limit-loop", "this implementation's loops must {0}"};
  if (!HasAppendixLimits(context) || context.limit(Resource::kNonInductiveForLoops) != 0) return;
  const ast::Tree& tree = context.tree;
  const VariableId index = IndexOf(tree, start);
  if (index == VariableId::kNone) {
    context.Report(loc, kWrongForm, "declare one 'int' or 'float' index, and set it to a constant");
    return;
  }
  if (!IsInductiveCondition(tree, tree[condition], index)) {
    context.Report(loc, kWrongForm, "compare their index with a constant");
  } else if (!IsInductiveStep(tree, tree[step], index)) {
    context.Report(loc, kWrongForm, "step their index by a constant");
  }
  indices_.push_back(index);
}

void CheckIndexLimits(Context& context, SourceLoc loc, ExprId base, ExprId index) {
  constexpr Error<Text> kNotConstant{
      "limit-index", "as '{0}' is 0, this index can only be made of constants and loop indices"};
  const Resource limit = LimitOnIndexing(context, base);
  if (limit == Resource::kGeneralUniformIndexing && context.stage() == Stage::kVertex) return;
  if (context.limit(limit) == 0 && !IsConstantIndex(context, index))
    context.Report(loc, kNotConstant, ResourceName(limit));
}

}  // namespace shale::glsl
