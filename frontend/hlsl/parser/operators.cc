#include "frontend/hlsl/parser/operators.h"

#include <optional>
#include <string_view>

#include "frontend/hlsl/parser/calls.h"
#include "frontend/hlsl/parser/conversions.h"
#include "frontend/hlsl/parser/lookup.h"
#include "frontend/hlsl/parser/names.h"
#include "frontend/hlsl/parser/types.h"
#include "frontend/hlsl/resources/objects.h"
#include "frontend/sema/access.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/functions.h"
#include "frontend/sema/operators.h"
#include "middle/layout/layout.h"

namespace shale::hlsl {
namespace {

constexpr Error<TypeId> kNotCallable{"not-a-function", "a value of type '{0}' cannot be called"};
constexpr Error<> kChoosesString{"string-variable", "'?:' cannot choose between strings"};
constexpr Error<TypeId> kNoSize{"no-size", "'{0}' has no size"};

bool IsStruct(const Parser& p, ExprId expr) { return p.tree.TypeOf(expr).is_struct(); }

// Calls the overload for these operands, if one is declared as a method of the first or outside.
std::optional<ExprId> CallOverload(Parser& p, SourceLoc loc, std::string_view spelling,
                                   View<ExprId> operands) {
  if (sema::AnyFailed(p.tree, operands)) return ExprId::kNone;
  Name name{.symbol = OperatorName(p, spelling), .loc = loc};
  if (const ScopeId scope = p.scope_of_type.Get(p.TypeOf(operands[0])); scope != ScopeId::kNone) {
    name.entity = FindIn(p, scope, name.symbol);
    if (name.entity) return CallMethod(p, name, operands[0], operands.subspan(1));
  }
  return CallFreeOperator(p, name, operands);
}

}  // namespace

ExprId ApplyUnary(Parser& p, Token token, ast::Operator op, ExprId operand) {
  if (IsStruct(p, operand)) {
    // A postfix operator is told from the prefix one by an unused int.
    const bool is_postfix =
        op == ast::Operator::kPostIncrement || op == ast::Operator::kPostDecrement;
    const ExprId operands[] = {operand, sema::Builder(p, token.loc).Int(0)};
    const auto call = CallOverload(p, token.loc, pp::Spelling(token.kind),
                                   std::span(operands, is_postfix ? 2 : 1));
    if (call) return *call;
  }
  List<ExprId> effects(p.arena);
  if (ast::IsIncrement(op)) operand = SplitPlace(p, operand, effects);
  return After(p, effects, sema::Unary(p, token.loc, op, Decay(p, operand)));
}

ExprId ApplyBinary(Parser& p, Token token, ast::Operator op, ExprId left, ExprId right) {
  if (IsStruct(p, left) || IsStruct(p, right)) {
    if (auto call = CallOverload(p, token.loc, pp::Spelling(token.kind), {left, right}))
      return *call;
  }
  return sema::Binary(p, token.loc, op, Decay(p, left), Decay(p, right));
}

ExprId ApplyAssignment(Parser& p, Token token, ast::Operator op, ExprId place, ExprId value) {
  const bool is_compound = op != ast::Operator::kNone;
  if (is_compound && IsStruct(p, place)) {
    if (auto call = CallOverload(p, token.loc, pp::Spelling(token.kind), {place, value}))
      return *call;
  }
  List<ExprId> effects(p.arena);
  place = SplitPlace(p, place, effects);
  if (is_compound) {
    place = Decay(p, place);
    value = Decay(p, value);
  }
  return After(p, effects, sema::Assign(p, token.loc, op, place, value));
}

ExprId ApplyConditional(Parser& p, SourceLoc loc, ExprId condition, ExprId if_true,
                        ExprId if_false) {
  if (p.TypeOf(if_true) == ast::kStringType) return p.Fail(loc, kChoosesString);
  if (p.TypeOf(if_true) != p.TypeOf(if_false)) {
    if_true = Contents(p, Decay(p, if_true));
    if_false = Contents(p, Decay(p, if_false));
  }
  return sema::Conditional(p, loc, Decay(p, condition), if_true, if_false);
}

ExprId ApplySubscript(Parser& p, SourceLoc loc, ExprId base, ExprId index) {
  if (index == ExprId::kNone) return index;
  if (p.IsObject(p.TypeOf(base))) {
    const ExprId contents = ObjectContents(p, base);
    if (contents == base) return ObjectSubscript(p, loc, base, Decay(p, index));
    base = contents;
  }
  if (IsStruct(p, base)) {
    if (auto call = CallOverload(p, loc, "[]", {base, index})) return *call;
  }
  // An array of one may stand for a longer one, and a template may guard an index that it has.
  const ast::Type& indexed = p.tree.TypeOf(base);
  const bool is_excused = (indexed.is_array() && indexed.count == 1) || p[p.here.scope].is_instance;
  const Override strict(p.rules.rejects_index_out_of_range, !(is_excused && p.follows_dxc()));
  return sema::Subscript(p, loc, base, AsIndex(p, index));
}

ExprId ApplyCallOperator(Parser& p, SourceLoc loc, ExprId object, View<ExprId> arguments) {
  Gathered<ExprId> operands(p.expr_stack);
  operands.Add(Contents(p, object));
  for (const ExprId argument : arguments) operands.Add(argument);
  if (auto call = CallOverload(p, loc, "()", operands.items())) return *call;
  return p.Fail(loc, kNotCallable, p.TypeOf(object));
}

ExprId SplitPlace(Parser& p, ExprId expr, List<ExprId>& effects) {
  const ast::Expr& whole = p.tree[expr];
  if (!whole.has_effects()) return expr;
  const ast::Expr& last =
      whole.kind == ast::ExprKind::kComma ? p.tree[whole.operands.back()] : whole;
  const bool stores = last.kind == ast::ExprKind::kAssign ||
                      last.op == ast::Operator::kPreIncrement ||
                      last.op == ast::Operator::kPreDecrement;
  if (!stores || p.tree[last.operands[0]].has_effects()) return expr;
  effects.push_back(expr);
  return last.operands[0];
}

ExprId After(Parser& p, List<ExprId>& effects, ExprId result) {
  if (effects.empty()) return result;
  effects.push_back(result);
  return sema::Builder(p, p.tree[result].loc).Comma(effects.span());
}

ExprId SizeOf(Parser& p, SourceLoc loc, TypeId type) {
  if (RequireComplete(p, loc, type) == TypeId::kNone) return ExprId::kNone;
  const ast::Type& measured = p.types[type];
  if (measured.contents.Has({ast::Holds::kOpaque, ast::Holds::kUnsizedArray}) ||
      type == ast::kStringType) {
    return p.Fail(loc, kNoSize, type);
  }
  // In a buffer, an array of empty structs still needs a stride.
  if (p.types.ScalarCount(type) == 0) return sema::Builder(p, loc).Uint(0);
  const layout::Layout layout = p.layouts.Of(type, {.packing = ast::Packing::kDirect3DStructured});
  if (layout.size == layout::kTooLarge) return p.Fail(loc, kNoSize, type);
  return sema::Builder(p, loc).Uint(layout.size);
}

}  // namespace shale::hlsl
