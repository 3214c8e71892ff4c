#include "frontend/hlsl/interface/input_uses.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "frontend/hlsl/interface/state.h"
#include "middle/ast/queries.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using ast::ExprKind;
using ast::FunctionId;
using ast::TypeId;
using ast::VariableId;

constexpr Error<> kNotAnInput{"not-an-input",
                              "this must be taken directly from an input of the pixel shader"};
constexpr Error<> kInterpolated{
    "input-is-interpolated", "only an input that is 'nointerpolation' has a value at each vertex"};

struct Path {
  VariableId parameter;
  std::span<const uint32_t> steps;
};

bool IsStructural(const ast::Tree& tree, const ast::Expr& step) {
  return step.kind == ExprKind::kMember ||
         (step.kind == ExprKind::kIndex && tree[tree.types.WithoutArrays(step.type)].is_struct() &&
          tree[step.operands[1]].is_constant());
}

// The way to `id` from a parameter, followed by `then`.
std::optional<Path> PathTo(Context& context, ExprId id, View<uint32_t> then) {
  const ast::Tree& tree = context.tree;
  List<uint32_t> steps(context.arena);
  for (; IsStructural(tree, tree[id]); id = tree[id].operands[0]) {
    const ast::Expr& step = tree[id];
    steps.push_back(step.kind == ExprKind::kMember
                        ? step.member()
                        : static_cast<uint32_t>(tree.ScalarAt(step.operands[1])));
  }
  if (tree[id].kind != ExprKind::kVariable ||
      !ast::IsParameter(tree[tree[id].variable()].storage()))
    return std::nullopt;
  std::ranges::reverse(steps);
  steps.append(then);
  return Path{tree[id].variable(), steps.span()};
}

// Until it is replaced, it is a variable that nothing writes.
ExprId AddUse(Context& context, SourceLoc loc, Path path, TypeId type, bool per_vertex) {
  const ExprId placeholder = sema::Builder(context, loc).Temporary(type);
  context.tree[context.tree[placeholder].variable()].qualifiers.flags.Add(ast::Qualifier::kConst);
  InterfaceOf(context).input_uses.push_back({placeholder, path.parameter, path.steps, per_vertex});
  return placeholder;
}

void Replace(Context& context, ExprId placeholder, VariableId variable) {
  context.tree.exprs[placeholder].payload = Raw(variable);
}

template <typename T>
std::span<T> Appended(Arena& arena, std::span<T> items, T item) {
  List<T> all(arena, items.size() + 1);
  all.append(View<T>(std::span<const T>(items)));
  all.push_back(item);
  return all.span();
}

class Hoister {
 public:
  explicit Hoister(Context& context)
      : context_(context),
        tree_(context.tree),
        owners_(context.arena),
        calls_(context.arena),
        hidden_(context.arena) {
    for (const FunctionId function : context.unit.functions) {
      for (const VariableId parameter : tree_[function].parameters) owners_[parameter] = function;
    }
    for (uint32_t i = 1; i < tree_.exprs.bound(); ++i) {
      if (tree_[ExprId{i}].kind == ExprKind::kCall) calls_.push_back(ExprId{i});
    }
  }

  void Hoist(InputUse use) {
    // Helpers that each pass on several parts of a struct multiply the uses.
    if (!context_.Spend(tree_[use.placeholder].loc, calls_.size() / 8 + hidden_.size())) return;
    const FunctionId owner = owners_.Get(use.parameter);
    const auto calls_owner = [&](ExprId call) { return tree_[call].function() == owner; };
    if (std::ranges::none_of(calls_, calls_owner)) return;
    for (const auto& [earlier, parameter] : hidden_) {
      if (earlier.parameter == use.parameter && earlier.per_vertex == use.per_vertex &&
          std::ranges::equal(earlier.path, use.path)) {
        return Replace(context_, use.placeholder, parameter);
      }
    }
    const ast::Expr placeholder = tree_[use.placeholder];
    const VariableId parameter =
        tree_.variables.Add({.type = placeholder.type,
                             .loc = placeholder.loc,
                             .qualifiers = {.storage = ast::Storage::kReferenceParameter}});
    hidden_.push_back({use, parameter});
    Replace(context_, use.placeholder, parameter);
    std::span<VariableId>& parameters = tree_[owner].parameters;
    const size_t position = std::ranges::find(parameters, use.parameter) - parameters.begin();
    parameters = Appended(context_.arena, parameters, parameter);

    for (const ExprId id : calls_) {
      if (!calls_owner(id)) continue;
      const ast::Expr call = tree_[id];
      const std::optional<Path> path = PathTo(context_, call.operands[position], use.path);
      const ExprId passed =
          path ? AddUse(context_, call.loc, *path, placeholder.type, use.per_vertex)
               : context_.Fail(call.loc, kNotAnInput);
      tree_.exprs[id].operands = Appended(context_.arena, call.operands, passed);
    }
  }

 private:
  struct Hidden {
    InputUse use;
    VariableId parameter;
  };

  Context& context_;
  ast::Tree& tree_;
  SideTable<VariableId, FunctionId> owners_;
  List<ExprId> calls_;
  List<Hidden> hidden_;
};

// As in DXC, once one flat input is taken vertex by vertex, all are declared so.
void DeclareFlatInputsPerVertex(Entry& entry) {
  for (const Leaf& leaf : entry.signature.leaves) {
    if (leaf.kind.output || leaf.is_builtin() || !leaf.modifiers.Has(Modifier::kNoInterpolation))
      continue;
    ast::Variable& variable = entry.context.tree[leaf.variable];
    // A matrix with a component has become an array of its rows.
    if (leaf.component != ast::kUnset && variable.type != leaf.type) continue;
    variable.type = entry.context.types.Array(leaf.type, 3);
    variable.qualifiers.flags.Add({ast::Qualifier::kPerVertex, ast::Qualifier::kArrayedPerVertex});
  }
}

void Bind(Entry& entry, const InputUse& use, const Port& port) {
  Context& context = entry.context;
  const ast::Expr placeholder = context.tree[use.placeholder];
  for (const Leaf& leaf : entry.signature.LeavesOf(port)) {
    if (!std::ranges::equal(leaf.path, use.path) || leaf.variable == VariableId::kNone) continue;
    const ast::Variable& variable = context.tree[leaf.variable];
    if (use.per_vertex && !leaf.is_builtin()) {
      if (!leaf.modifiers.Has(Modifier::kNoInterpolation))
        return context.Report(placeholder.loc, kInterpolated);
      DeclareFlatInputsPerVertex(entry);
    }
    if (variable.type == placeholder.type) return Replace(context, use.placeholder, leaf.variable);
  }
  context.Report(placeholder.loc, kNotAnInput);
}

}  // namespace

bool IsPartOfParameter(const ast::Tree& tree, ExprId argument) {
  const VariableId root = ast::TraceAccess(tree, argument).variable;
  return root != VariableId::kNone && ast::IsParameter(tree[root].storage());
}

InputPlace FindInput(Context& context, sema::Builder& b, ExprId argument, ExprId vertex) {
  const ast::Tree& tree = context.tree;
  const auto is_part = [&](ExprId id) {
    return tree[id].kind == ExprKind::kSwizzle || tree[id].kind == ExprKind::kIndex;
  };
  ExprId whole = argument;
  while (is_part(whole)) whole = tree[whole].operands[0];
  const std::optional<Path> path = PathTo(context, whole, {});
  const TypeId type = tree[whole].type;
  const ast::Type& element = tree[tree.types.WithoutArrays(type)];
  if (!path || !element.is_numeric() || element.scalar == ScalarKind::kBool)
    return {context.Fail(tree[argument].loc, kNotAnInput)};

  const bool per_vertex = vertex != ExprId::kNone;
  InputPlace input{
      AddUse(context, b.loc(), *path, per_vertex ? context.types.Array(type, 3) : type, per_vertex),
      whole};
  if (per_vertex) input.place = b.Index(input.place, vertex);
  // An element of an array, or a row, is still a place that can be evaluated.
  ExprId vector = argument;
  while (vector != whole && tree.TypeOf(tree[vector].operands[0]).kind <= ast::TypeKind::kVector)
    vector = tree[vector].operands[0];
  return {TakeLike(b, vector, input, input.place), vector};
}

ExprId TakeLike(sema::Builder& b, ExprId argument, InputPlace input, ExprId value) {
  const ast::Tree& tree = b.context().tree;
  List<ExprId> steps(b.context().arena);
  for (; argument != input.taken; argument = tree[argument].operands[0]) steps.push_back(argument);
  for (; !steps.empty(); steps.pop_back()) {
    const ast::Expr step = tree[steps.back()];
    value =
        step.kind == ExprKind::kIndex ? b.Index(value, step.operands[1]) : b.Make(step, {value});
  }
  return value;
}

void HoistInputUses(Context& context) {
  const List<InputUse>& uses = InterfaceOf(context).input_uses;
  if (uses.empty()) return;
  Hoister hoister(context);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (uint32_t i = 0; i < uses.size(); ++i) hoister.Hoist(uses[i]);
}

void BindInputUses(Entry& entry, View<Argument> arguments) {
  // Uses of single vertices come first, as they change the types of the variables.
  for (const bool per_vertex : {true, false}) {
    for (const InputUse& use : InterfaceOf(entry.context).input_uses) {
      const auto argument = std::ranges::find(arguments, use.parameter, &Argument::parameter);
      if (use.per_vertex == per_vertex && argument != arguments.end())
        Bind(entry, use, argument->input);
    }
  }
}

}  // namespace shale::hlsl
