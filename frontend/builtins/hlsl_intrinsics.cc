#include "frontend/builtins/hlsl_intrinsics.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "frontend/builtins/call.h"
#include "frontend/builtins/expansions.h"
#include "frontend/builtins/hlsl_expansions.h"
#include "frontend/builtins/table.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/functions.h"
#include "frontend/sema/operators.h"
#include "middle/base/name_table.h"
#include "middle/grammar/grammar.h"
#include "spirv/unified1/NonSemanticDebugPrintf.h"

namespace shale::builtins {
namespace {

using ast::ExprId;
using ast::TypeId;

IntrinsicCall& Own(Call& call) { return static_cast<IntrinsicCall&>(call); }

#include "frontend/builtins/hlsl_functions.inc"

constexpr NameTable kNames(kFunctions);
constexpr Table kTable{kOverloads, kPatterns, kNodes, Expand};

// Binds the kind and the shape to what an operator would make of the arguments that share them.
// Returns nothing if they have no shape that the row takes.
std::optional<Binding> Deduce(sema::Context& context, const Overload& overload,
                              Operands arguments) {
  std::optional<ScalarKind> kind;
  std::optional<TypeId> shape;
  Form form = Form::kScalarOrVector;
  const std::span<const Pattern> parameters = kTable.ParametersOf(overload);
  for (size_t i = 0; i < parameters.size(); ++i) {
    const TypeId id = context.tree[arguments[i]].type;
    if (parameters[i].form == Form::kString && id != ast::kStringType) return std::nullopt;
    if (!parameters[i].is_numeric() || parameters[i].traits.Has(Trait::kOut)) continue;
    const ast::Type& type = context.types[id];
    if (!type.is_numeric()) return std::nullopt;
    if (parameters[i].traits.Has(Trait::kGeneric))
      kind = !kind || *kind == type.scalar ? type.scalar
                                           : context.language.CommonKind(*kind, type.scalar);
    if (!parameters[i].takes_shape()) continue;
    shape = !shape || *shape == id ? id : sema::CommonType(context, *shape, id);
    form = parameters[i].form;
  }
  Binding binding{kind.value_or(ScalarKind::kFloat), shape.value_or(ast::kFloatType)};
  if (IsLiteral(binding.kind))
    binding.kind = IsFloat(binding.kind) ? ScalarKind::kFloat : ScalarKind::kInt;
  const Pattern& result = kTable.ResultOf(overload);
  const bool by_column =
      form == Form::kScalarOrVector && (result.takes_shape() || result.form == Form::kVoid);
  if (HasForm(context.types, binding.shape, form) ||
      (by_column && context.types[binding.shape].is_matrix()))
    return binding;
  return std::nullopt;
}

bool Choose(Call& call, const Function& function, Operands arguments) {
  for (const Overload& overload : kTable.OverloadsOf(function)) {
    if (!TakesCount(overload, arguments.size())) continue;
    const std::optional<Binding> binding = Deduce(call.sema, overload, arguments);
    if (!binding) continue;
    const bool has_kind = overload.kinds.empty() || overload.kinds.Has(binding->kind);
    if (!has_kind && call.overload != nullptr) continue;
    call.overload = &overload;
    call.binding = *binding;
    if (has_kind) break;
    call.binding.kind = NearestKind(overload.kinds, binding->kind);
  }
  return call.overload != nullptr;
}

}  // namespace

bool IsHlslIntrinsic(const Names& names, Symbol name) {
  return kNames.Find(names, name) != nullptr;
}

std::optional<ExprId> CallHlslIntrinsic(sema::Context& context, Symbol name, SourceLoc loc,
                                        View<ExprId> arguments, IntrinsicOptions options) {
  const Function* function = kNames.Find(context.compilation.names, name);
  if (function == nullptr) return std::nullopt;
  if (sema::AnyFailed(context.tree, arguments)) return ExprId::kNone;
  IntrinsicCall call(context, kTable, function->name, loc);
  call.options = options;
  call.prefers_numbers = !options.finite_math;
  if (Choose(call, *function, arguments)) return Build(call, arguments);
  sema::ReportFailedCall(context, loc, call.name, sema::OverloadSet::Outcome::kNoneFits, arguments);
  List<const Overload*> candidates(context.arena);
  for (const Overload& overload : kTable.OverloadsOf(*function)) candidates.push_back(&overload);
  NoteCandidates(context, kTable, call.name, candidates.span(),
                 arguments.empty() ? ast::kFloatType : context.tree[arguments[0]].type);
  return ExprId::kNone;
}

void SuggestHlslIntrinsics(NearestName& nearest) {
  for (const Function& function : kFunctions) nearest.Consider(function.name);
}

}  // namespace shale::builtins
