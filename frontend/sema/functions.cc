#include "frontend/sema/functions.h"

#include <algorithm>
#include <string>
#include <utility>

#include "frontend/sema/access.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/conversions.h"

namespace shale::sema {
namespace {

using ast::ExprId;
using ast::FunctionId;
using ast::Storage;
using ast::TypeId;
using ast::VariableId;

constexpr Error<Symbol> kRedefined{"redefined", "'{0}' already has a body"};
constexpr Error<Symbol, TypeId> kOtherResult{
    "conflicting-declaration", "'{0}' was declared with the same parameters, returning '{1}'"};
constexpr Error<Symbol, size_t> kOtherPassing{
    "conflicting-declaration", "'{0}' was declared with other qualifiers on parameter {1}"};
constexpr Error<Symbol, uint32_t> kTooManyOverloads{
    "limit-overloads", "'{0}' has more overloads than the limit of {1}"};
constexpr Note<> kEarlier{"declared-here", "the earlier declaration is here"};
constexpr Error<std::string_view, std::string_view> kNoneFits{"no-matching-overload",
                                                              "'{0}' cannot be called with ({1})"};
constexpr Error<std::string_view, std::string_view> kAmbiguous{
    "ambiguous-call", "several overloads of '{0}' fit ({1}) equally well"};
constexpr Note<std::string_view, std::string_view> kCandidate{"candidate", "there is '{0}({1})'"};

void CheckAgreement(Context& context, const ast::Function& earlier, const ast::Function& later) {
  if (earlier.result != later.result && earlier.result != TypeId::kNone &&
      later.result != TypeId::kNone) {
    context.Report(later.loc, kOtherResult, later.name, earlier.result);
    context.Report(earlier.loc, kEarlier);
  }
  for (size_t i = 0; i < later.parameters.size(); ++i) {
    if (context.tree[earlier.parameters[i]].storage() ==
        context.tree[later.parameters[i]].storage())
      continue;
    context.Report(later.loc, kOtherPassing, later.name, i + 1);
    context.Report(earlier.loc, kEarlier);
  }
}

// Default arguments belong to whichever declaration gives them.
void AdoptParameters(ast::Tree& tree, ast::Function& function, std::span<VariableId> parameters) {
  for (size_t i = 0; i < parameters.size(); ++i) {
    ExprId& initializer = tree[parameters[i]].initializer;
    if (initializer == ExprId::kNone) initializer = tree[function.parameters[i]].initializer;
  }
  function.parameters = parameters;
}

template <typename Id>
std::string TypeList(const Context& context, View<Id> items) {
  std::string text;
  for (Id item : items) {
    if (!text.empty()) text += ", ";
    if constexpr (std::is_same_v<Id, VariableId>) {
      if (context.tree[item].storage() == Storage::kOutParameter) text += "out ";
      if (context.tree[item].storage() == Storage::kInOutParameter) text += "inout ";
    }
    text += context.TypeName(context.tree[item].type);
  }
  return text;
}

bool HasFailedParameter(const ast::Tree& tree, FunctionId first) {
  for (FunctionId id = first; id != FunctionId::kNone; id = tree[id].next_overload) {
    if (std::ranges::any_of(tree[id].parameters, [&](VariableId parameter) {
          return tree[parameter].type == TypeId::kNone;
        }))
      return true;
  }
  return false;
}

// A call bridges only a change of scalar kind. For any other, the argument goes through a
// temporary.
bool NeedsTemporary(Context& context, TypeId argument, Parameter parameter) {
  if (parameter.passing == Storage::kInParameter || !context.types[argument].is_numeric())
    return false;
  return context.types.WithScalar(argument, context.types[parameter.type].scalar) != parameter.type;
}

}  // namespace

FunctionId FindSameSignature(const ast::Tree& tree, FunctionId first, View<VariableId> parameters) {
  const auto type_of = [&](VariableId parameter) { return tree[parameter].type; };
  while (first != FunctionId::kNone &&
         !std::ranges::equal(tree[first].parameters, parameters, {}, type_of, type_of)) {
    first = tree[first].next_overload;
  }
  return first;
}

void CheckOverloadCount(Context& context, SourceLoc loc, Symbol name, uint32_t count) {
  const uint32_t limit = context.compilation.limits.overloads;
  if (count > limit)
    context.compilation.diagnostics.ReportFatal(loc, kTooManyOverloads, name, limit);
}

FunctionId DeclareFunction(Context& context, FunctionId& first, const ast::Function& declaration,
                           bool is_definition) {
  ast::Tree& tree = context.tree;
  const FunctionId same = FindSameSignature(tree, first, declaration.parameters);
  if (same == FunctionId::kNone) {
    FunctionId* last = &first;
    uint32_t count = 1;
    for (; *last != FunctionId::kNone; ++count) last = &tree[*last].next_overload;
    CheckOverloadCount(context, declaration.loc, declaration.name, count);
    *last = tree.functions.Add(declaration);
    return *last;
  }
  ast::Function& earlier = tree[same];
  CheckAgreement(context, earlier, declaration);
  if (!is_definition) return same;
  if (earlier.body != ast::StmtId::kNone) {
    context.Report(declaration.loc, kRedefined, declaration.name);
    context.Report(earlier.loc, kEarlier);
  }
  // After an error the body is still checked, as what it says it is.
  if (earlier.body != ast::StmtId::kNone || earlier.result != declaration.result)
    return tree.functions.Add(declaration);
  AdoptParameters(tree, earlier, declaration.parameters);
  earlier.loc = declaration.loc;
  earlier.control |= declaration.control;
  return same;
}

FunctionBody::FunctionBody(Context& context, FunctionId function)
    : context_(context),
      outer_(std::exchange(context.function, FunctionState(context.arena))),
      scope_(context.scopes) {
  context.function.id = function;
  for (VariableId id : context.tree[function].parameters) {
    const ast::Variable& parameter = context.tree[id];
    if (parameter.name != Symbol::kNone)
      Declare(context, parameter.name,
              {.kind = EntityKind::kVariable, .id = Raw(id), .loc = parameter.loc});
  }
}

FunctionBody::~FunctionBody() { context_.function = outer_; }

void FunctionBody::Finish(ast::StmtId body) {
  ast::Function& function = context_.tree[context_.function.id];
  function.body = body != ast::StmtId::kNone ? body : context_.tree.AddStmt({.loc = function.loc});
  function.calls = context_.function.calls.span();
  context_.unit.functions.push_back(context_.function.id);
}

ExprId PassArgument(Context& context, ExprId argument, Parameter parameter) {
  const SourceLoc loc = context.tree[argument].loc;
  if (parameter.passing == Storage::kInParameter)
    return Coerce(context, loc, argument, parameter.type, "for this argument");
  if (parameter.passing != Storage::kOutParameter) argument = Read(context, argument);
  if (parameter.passing != Storage::kReferenceParameter && !CheckWritable(context, loc, argument))
    return ExprId::kNone;
  if (context.tree.TypeOf(argument).is_struct())
    return Coerce(context, loc, argument, parameter.type, "for this argument");
  return argument;
}

ExprId Call(Context& context, SourceLoc loc, FunctionId function, View<ExprId> arguments) {
  const ast::Tree& tree = context.tree;
  const ast::Function& callee = tree[function];
  Builder build(context, loc);
  const std::span<ExprId> passed = context.arena.NewArray<ExprId>(callee.parameters.size());
  List<ExprId> copies_back(context.arena);
  for (size_t i = 0; i < passed.size(); ++i) {
    const ast::Variable& declared = tree[callee.parameters[i]];
    const Parameter parameter{declared.type, declared.storage()};
    passed[i] = PassArgument(context, i < arguments.size() ? arguments[i] : declared.initializer,
                             parameter);
    const TypeId type = tree[passed[i]].type;
    if (!NeedsTemporary(context, type, parameter)) continue;
    const ExprId place = build.BindPlace(passed[i]);
    passed[i] = build.Temporary(parameter.type);
    if (parameter.passing == Storage::kInOutParameter)
      build.Bind(build.Assign(passed[i], ConvertNumber(context, loc, place, parameter.type)));
    copies_back.push_back(build.Assign(place, ConvertNumber(context, loc, passed[i], type)));
  }
  context.function.calls.push_back({function, loc});
  const ExprId call = build.Make({.kind = ast::ExprKind::kCall,
                                  .precision = callee.result_qualifiers.precision,
                                  .flags = ast::ExprFlag::kHasEffects,
                                  .type = callee.result,
                                  .payload = Raw(function)},
                                 passed);
  if (copies_back.empty()) return call;
  const ExprId result = build.Bind(call);
  copies_back.push_back(callee.result == ast::kVoidType ? build.Statement(ast::StmtId::kNone)
                                                        : result);
  return build.Finish(build.Comma(copies_back.span()));
}

ExprId CallOverloaded(Context& context, SourceLoc loc, FunctionId first, View<ExprId> arguments) {
  if (AnyFailed(context.tree, arguments)) return ExprId::kNone;
  OverloadSet overloads(context, arguments);
  for (FunctionId id = first; id != FunctionId::kNone; id = context.tree[id].next_overload) {
    if (overloads.Offer(id)) return Call(context, loc, id, arguments);
  }
  const OverloadSet::Choice choice = overloads.Choose();
  if (choice.outcome == OverloadSet::Outcome::kFound)
    return Call(context, loc, FunctionId{choice.id}, arguments);
  return ReportFailedCall(context, loc, context.tree.Text(context.tree[first].name), choice.outcome,
                          arguments, first);
}

ExprId ReportFailedCall(Context& context, SourceLoc loc, std::string_view name,
                        OverloadSet::Outcome outcome, View<ExprId> arguments, FunctionId first) {
  constexpr int kMostCandidates = 8;
  if (AnyFailed(context.tree, arguments) || HasFailedParameter(context.tree, first))
    return ExprId::kNone;
  context.Report(loc, outcome == OverloadSet::Outcome::kAmbiguous ? kAmbiguous : kNoneFits, name,
                 TypeList(context, arguments));
  for (int shown = 0; first != FunctionId::kNone && shown < kMostCandidates; ++shown) {
    const ast::Function& candidate = context.tree[first];
    context.Report(candidate.loc, kCandidate, name,
                   TypeList<VariableId>(context, candidate.parameters));
    first = candidate.next_overload;
  }
  return ExprId::kNone;
}

bool AnyFailed(const ast::Tree& tree, View<ExprId> exprs) {
  return std::ranges::any_of(exprs, [&](ExprId expr) { return tree[expr].type == TypeId::kNone; });
}

}  // namespace shale::sema
