#include "middle/linker/invert_y.h"

#include <cstdint>
#include <span>

namespace shale::linker {
namespace {

using ast::ExprId;
using ast::ExprKind;

constexpr Error<> kMeshNotInverted{
    "invert-y-mesh", "y cannot be inverted for a GLSL mesh shader; negate it in the source"};

// Returns kNone if the stage writes no position.
ExprId Position(ast::Tree& tree, const ast::Unit& unit) {
  for (const ast::VariableId id : unit.globals) {
    const ast::Variable& variable = tree[id];
    if (variable.storage() != ast::Storage::kOutput) continue;
    const ExprId whole =
        tree.AddExpr({.kind = ExprKind::kVariable, .type = variable.type, .payload = Raw(id)});
    if (variable.qualifiers.builtin == spv::BuiltIn::Position) return whole;
    if (!tree[variable.type].is_struct()) continue;
    const std::span<const ast::Member> members = tree.types.Members(variable.type);
    for (uint32_t i = 0; i < members.size(); ++i) {
      if (members[i].qualifiers.builtin != spv::BuiltIn::Position) continue;
      return tree.AddExpr({.kind = ExprKind::kMember, .type = members[i].type, .payload = i},
                          {whole});
    }
  }
  return ExprId::kNone;
}

ExprId NegateY(ast::Tree& tree, ExprId position) {
  ast::Swizzle second;
  second.Append(1);
  const ExprId y = tree.AddExpr(
      {.kind = ExprKind::kSwizzle, .type = ast::kFloatType, .payload = second.Pack()}, {position});
  const ExprId negated = tree.AddExpr(
      {.kind = ExprKind::kUnary, .op = ast::Operator::kNegate, .type = ast::kFloatType}, {y});
  return tree.AddExpr(
      {.kind = ExprKind::kAssign, .flags = ast::ExprFlag::kHasEffects, .type = ast::kFloatType},
      {y, negated});
}

bool EmitsVertex(const ast::Tree& tree, const ast::Expr& expr) {
  if (expr.kind != ExprKind::kInstruction) return false;
  const ast::Instruction& instruction = tree[expr.instruction()];
  return instruction.set == ast::InstructionSet::kCore &&
         (instruction.opcode == Raw(spv::Op::OpEmitVertex) ||
          instruction.opcode == Raw(spv::Op::OpEmitStreamVertex));
}

// Shaders often rely on outputs keeping their values, so the second negation restores y. Only a
// geometry shader emits vertices, so the other stages' nodes are not touched.
void AroundEachEmit(ast::Tree& tree, ExprId effect) {
  for (uint32_t index = 1, bound = tree.exprs.bound(); index < bound; ++index) {
    const ast::Expr emit = tree[ExprId{index}];
    if (!EmitsVertex(tree, emit)) continue;
    const ExprId nothing = tree.AddExpr({.kind = ExprKind::kStatement, .type = ast::kVoidType});
    const ExprId all =
        tree.AddExpr({.kind = ExprKind::kComma, .type = ast::kVoidType, .loc = emit.loc},
                     {effect, tree.exprs.Add(emit), effect, nothing});
    tree.exprs[ExprId{index}] = tree[all];
  }
}

// The function may return from anywhere, so a new one calls it.
void AfterEntryPoint(ast::Tree& tree, ast::Unit& unit, ast::EntryPoint& entry_point,
                     ExprId effect) {
  ast::Function wrapper = tree[entry_point.function];
  const auto run = [&](ExprId expr) {
    return tree.AddStmt({.kind = ast::StmtKind::kExpression, .loc = wrapper.loc, .expr = expr});
  };
  const ExprId call = tree.AddExpr({.kind = ExprKind::kCall,
                                    .flags = ast::ExprFlag::kHasEffects,
                                    .type = ast::kVoidType,
                                    .loc = wrapper.loc,
                                    .payload = Raw(entry_point.function)});
  wrapper.body = tree.AddStmt({.loc = wrapper.loc}, {run(call), run(effect)});
  wrapper.calls = tree.compilation.arena.Copy({ast::CallSite{entry_point.function, wrapper.loc}});
  entry_point.function = tree.functions.Add(wrapper);
  unit.functions.push_back(entry_point.function);
}

}  // namespace

void InvertY(ast::Tree& tree, ast::Unit& unit) {
  constexpr Stages kInverted = {Stage::kVertex, Stage::kTessEvaluation, Stage::kGeometry};
  for (ast::EntryPoint& entry_point : unit.entry_points) {
    if (entry_point.function == ast::FunctionId::kNone) continue;
    if (entry_point.stage == Stage::kMesh)
      tree.compilation.diagnostics.Report(tree[entry_point.function].loc, kMeshNotInverted);
    const ExprId position = kInverted.Has(entry_point.stage) ? Position(tree, unit) : ExprId::kNone;
    if (position == ExprId::kNone) continue;
    if (entry_point.stage == Stage::kGeometry) {
      AroundEachEmit(tree, NegateY(tree, position));
    } else {
      AfterEntryPoint(tree, unit, entry_point, NegateY(tree, position));
    }
  }
}

}  // namespace shale::linker
