#include "frontend/sema/statements.h"

#include "frontend/sema/builder.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/conversions.h"

namespace shale::sema {
namespace {

using ast::ExprId;
using ast::StmtId;
using ast::StmtKind;
using ast::TypeId;

constexpr Error<> kStrayBreak{"stray-break", "'break' must be inside a loop or a switch"};
constexpr Error<> kStrayContinue{"stray-continue", "'continue' must be inside a loop"};
constexpr Error<Symbol, TypeId> kReturnsNothing{"bad-return",
                                                "'{0}' must return a value of type '{1}'"};
constexpr Error<Symbol> kReturnsSomething{"bad-return",
                                          "'{0}' is 'void', so it cannot return a value"};
constexpr Error<TypeId> kBadSelector{"bad-switch", "a switch needs a scalar integer, not '{0}'"};
constexpr Error<int64_t> kRepeatedCase{"repeated-case", "this switch already has a case {0}"};
constexpr Error<> kRepeatedDefault{"repeated-case", "this switch already has a default"};
constexpr Note<> kEarlierLabel{"declared-here", "the earlier label is here"};

ExprId Selector(Context& context, SourceLoc loc, ExprId value) {
  value = Materialize(context, Read(context, value));
  const TypeId id = context.tree[value].type;
  const ast::Type& type = context.types[id];
  if (id == TypeId::kNone || (type.is_scalar() && IsInteger(type.scalar))) return value;
  if (context.rules.converts_shapes &&
      ConversionCost(context, id, ast::kIntType) < kTruncationCost) {
    return Coerce(context, loc, value, ast::kIntType, "for a switch");
  }
  return context.Fail(loc, kBadSelector, id);
}

}  // namespace

StmtId ExpressionStatement(Context& context, ExprId expr) {
  if (context.Failed(expr)) return StmtId::kNone;
  return context.tree.AddStmt({.kind = StmtKind::kExpression,
                               .loc = context.tree[expr].loc,
                               .expr = Materialize(context, expr)});
}

StmtId DeclarationStatement(Context& context, ast::VariableId variable, ExprId value) {
  return context.tree.AddStmt({.kind = StmtKind::kDeclare,
                               .loc = context.tree[variable].loc,
                               .expr = value,
                               .payload = Raw(variable)});
}

StmtId Break(Context& context, SourceLoc loc) {
  if (context.function.loop_depth + context.function.switch_depth == 0)
    context.Report(loc, kStrayBreak);
  return context.tree.AddStmt({.kind = StmtKind::kBreak, .loc = loc});
}

StmtId Continue(Context& context, SourceLoc loc) {
  if (context.function.loop_depth == 0) context.Report(loc, kStrayContinue);
  return context.tree.AddStmt({.kind = StmtKind::kContinue, .loc = loc});
}

StmtId Return(Context& context, SourceLoc loc) {
  const ast::Function& function = context.tree[context.function.id];
  if (function.result != ast::kVoidType && function.result != TypeId::kNone) {
    context.Report(loc, kReturnsNothing, function.name, function.result);
    context.function.returns_value = true;
  }
  return context.tree.AddStmt({.kind = StmtKind::kReturn, .loc = loc});
}

StmtId Return(Context& context, SourceLoc loc, ExprId value) {
  const ast::Function& function = context.tree[context.function.id];
  context.function.returns_value = true;
  if (function.result != ast::kVoidType) {
    value = Coerce(context, loc, value, function.result, "for this return");
    return context.tree.AddStmt({.kind = StmtKind::kReturn, .loc = loc, .expr = value});
  }
  const bool allowed =
      context.rules.returns_void_expressions && context.tree[value].type == ast::kVoidType;
  if (!allowed && !context.Failed(value)) context.Report(loc, kReturnsSomething, function.name);
  return context.tree.AddStmt({.loc = loc},
                              {ExpressionStatement(context, value), Return(context, loc)});
}

SwitchBody::SwitchBody(Context& context, SourceLoc loc, ExprId selector)
    : context_(context),
      loc_(loc),
      selector_(Selector(context, loc, selector)),
      children_(context.arena),
      values_(context.arena) {
  ++context.function.switch_depth;
}

void SwitchBody::AddCase(SourceLoc loc, ExprId value) {
  ast::Tree& tree = context_.tree;
  has_label_ = true;
  if (context_.rules.converts_shapes && tree[value].type == ast::kBoolType)
    value = Builder(context_, loc).Convert(value, ast::kIntType);
  const std::optional<int64_t> number = RequireInteger(context_, value, "a case label");
  if (!number || context_.Failed(selector_)) return;

  // It makes no difference to equality which side is converted (GLSL 4.60, 6.2).
  const TypeId type = tree[selector_].type;
  const bool selector_converts = tree.TypeOf(value).is_scalar() &&
                                 ConversionCost(context_, type, tree[value].type) != kImpossible;
  value = selector_converts ? Builder(context_, loc).Convert(value, type)
                            : Coerce(context_, loc, value, type, "for this switch");
  if (!tree[value].is_constant()) return;

  const ScalarBits bits = tree.ScalarAt(value);
  const ExprId first = values_.FindOrAdd(
      static_cast<uint32_t>(HashCombine(0, bits)),
      [&](ExprId other) { return tree.ScalarAt(other) == bits; }, [&] { return value; });
  if (first != value) {
    context_.Report(loc, kRepeatedCase, *number);
    context_.Report(tree[first].loc, kEarlierLabel);
  }
  Add(tree.AddStmt({.kind = StmtKind::kCase, .loc = loc, .expr = value}));
}

void SwitchBody::AddDefault(SourceLoc loc) {
  if (default_loc_ != SourceLoc::kNone) {
    context_.Report(loc, kRepeatedDefault);
    context_.Report(default_loc_, kEarlierLabel);
  }
  has_label_ = true;
  default_loc_ = loc;
  Add(context_.tree.AddStmt({.kind = StmtKind::kDefault, .loc = loc}));
}

StmtId SwitchBody::Finish(ast::HintsId hints) {
  return context_.tree.AddStmt(
      {.kind = StmtKind::kSwitch, .loc = loc_, .expr = selector_, .payload = Raw(hints)},
      children_.span());
}

void IfChain::Add(SourceLoc loc, ExprId condition, StmtId then, ast::HintsId hints) {
  const StmtId link = context_.tree.AddStmt(
      {.kind = StmtKind::kIf, .loc = loc, .expr = condition, .payload = Raw(hints)},
      {then, StmtId::kNone});
  *last_else_ = link;
  last_else_ = &context_.tree[link].children[1];
}

StmtId IfChain::Finish(StmtId otherwise) {
  *last_else_ = otherwise;
  return first_;
}

}  // namespace shale::sema
