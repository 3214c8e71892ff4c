// Finds the row that a call means (GLSL 4.60, 6.1).
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/builtins/call.h"
#include "frontend/builtins/expansions.h"
#include "frontend/builtins/table.h"
#include "frontend/glsl/builtins/atomics.h"
#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/builtins/call.h"
#include "frontend/glsl/builtins/cooperative.h"
#include "frontend/glsl/builtins/expansions.h"
#include "frontend/glsl/builtins/features.h"
#include "frontend/glsl/builtins/images.h"
#include "frontend/glsl/builtins/tensors.h"
#include "frontend/glsl/builtins/textures.h"
#include "frontend/glsl/builtins/variables.h"
#include "frontend/glsl/builtins/yuv.h"
#include "frontend/sema/functions.h"
#include "frontend/sema/overloads.h"
#include "middle/base/name_table.h"
#include "middle/grammar/grammar.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::TypeId;
using builtins::Binding;
using builtins::Form;
using builtins::Function;
using builtins::Node;
using builtins::Overload;
using builtins::Pattern;
using builtins::RowFlag;
using builtins::ScalarKinds;
using builtins::Step;
using builtins::Trait;
using namespace feature;  // NOLINT(google-build-using-namespace): the rows name them.
using enum TextureFeature;

Call& Own(builtins::Call& call) { return static_cast<Call&>(call); }

#include "frontend/builtins/fixed_name.h"
#include "frontend/glsl/builtins/functions.inc"

constexpr NameTable kNames(kFunctions);
constexpr builtins::Table kTable{kOverloads, kPatterns, kNodes, Expand};
constexpr size_t kMostParameters = 16;

const Availability& AvailabilityOf(const Overload& overload) {
  return kAvailabilities[overload.availability];
}

constexpr ScalarKinds kBasicKinds = {ScalarKind::kBool, ScalarKind::kInt, ScalarKind::kUint,
                                     ScalarKind::kFloat};

// The kinds that generic functions take, with the extensions now enabled.
ScalarKinds ArithmeticKinds(const Context& context) {
  ScalarKinds kinds = kBasicKinds;
  kinds.Set(ScalarKind::kDouble, context.Has(kDoubleLiterals));
  kinds.Set(ScalarKind::kFloat16, context.Has(kFloat16Arithmetic));
  kinds.Set({ScalarKind::kInt8, ScalarKind::kUint8}, context.Has(kInt8Arithmetic));
  kinds.Set({ScalarKind::kInt16, ScalarKind::kUint16}, context.Has(kInt16Arithmetic));
  kinds.Set({ScalarKind::kInt64, ScalarKind::kUint64}, context.Has(kInt64));
  return kinds;
}

bool FitsOpaque(const Context& context, const Pattern& parameter, TypeId id) {
  const ast::Type& type = context.types[id];
  switch (parameter.form) {
    case Form::kSpirv:
      return (type.kind == ast::TypeKind::kSpirv || type.kind == ast::TypeKind::kCooperative) &&
             Raw(context.types.SpirvOf(id).opcode) == parameter.opcode;
    case Form::kCounter:
      return id == ast::kAtomicCounterType;
    case Form::kString:
      return id == ast::kStringType;
    default:
      return true;
  }
}

// Binds each variable as the first argument that has it does. GLSL converts no shapes, so no other
// shape could fit. Returns nothing if no binding could.
std::optional<Binding> Deduce(const Context& context, const Overload& overload,
                              View<TypeId> arguments) {
  if (!TakesCount(overload, arguments.size())) return std::nullopt;
  Binding binding;
  const std::span<const Pattern> parameters = kTable.ParametersOf(overload);
  for (size_t i = parameters.size(); i-- > 0;) {
    const Pattern& parameter = parameters[i];
    if (!parameter.is_numeric() && !FitsOpaque(context, parameter, arguments[i]))
      return std::nullopt;
    if (parameter.traits.Has(Trait::kGeneric)) binding.kind = context.types[arguments[i]].scalar;
    if (!parameter.takes_shape()) continue;
    if (!HasForm(context.types, arguments[i], parameter.form)) return std::nullopt;
    binding.shape = arguments[i];
  }
  return binding;
}

bool FitsExactly(Context& context, const Overload& overload, Binding binding,
                 View<TypeId> arguments) {
  if (!overload.kinds.empty()) {
    if (!overload.kinds.Has(binding.kind)) return false;
    if (!kBasicKinds.Has(binding.kind) && !ArithmeticKinds(context).Has(binding.kind)) return false;
  }
  const std::span<const Pattern> parameters = kTable.ParametersOf(overload);
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].is_numeric() &&
        Instantiate(context.types, parameters[i], binding) != arguments[i])
      return false;
  }
  return true;
}

struct Match {
  const Overload* overload = nullptr;
  Binding binding;
  sema::OverloadSet::Outcome outcome = sema::OverloadSet::Outcome::kFound;
};

Match MatchExactly(Context& context, const Function& function, View<TypeId> arguments) {
  for (const Overload& overload : kTable.OverloadsOf(function)) {
    const std::optional<Binding> binding = Deduce(context, overload, arguments);
    if (binding && FitsExactly(context, overload, *binding, arguments) &&
        context.Has(AvailabilityOf(overload)))
      return {&overload, *binding};
  }
  return {};
}

// Ranks every instance of the rows that are available, or else of those that are not.
Match MatchByConversion(Context& context, const Function& function, Operands arguments,
                        View<TypeId> types, bool available) {
  const ScalarKinds usable = ArithmeticKinds(context);
  sema::OverloadSet candidates(context, arguments);
  List<Match> matches(context.arena, 8);
  List<sema::Parameter> parameters(context.arena, types.size());
  for (const Overload& overload : kTable.OverloadsOf(function)) {
    std::optional<Binding> binding = Deduce(context, overload, types);
    if (!binding || context.Has(AvailabilityOf(overload)) != available) continue;
    const std::span<const Pattern> patterns = kTable.ParametersOf(overload);
    for (uint32_t kinds = overload.kinds.empty() ? 1 : (overload.kinds & usable).bits(); kinds != 0;
         kinds &= kinds - 1) {
      binding->kind = static_cast<ScalarKind>(std::countr_zero(kinds));
      parameters.clear();
      for (TypeId type : types) parameters.push_back({type});
      for (size_t i = 0; i < patterns.size(); ++i) {
        if (patterns[i].is_numeric())
          parameters[i].type = Instantiate(context.types, patterns[i], *binding);
        if (patterns[i].traits.Has(Trait::kOut))
          parameters[i].passing = ast::Storage::kOutParameter;
      }
      candidates.Offer(matches.size(), parameters.span());
      matches.push_back({&overload, *binding});
    }
  }
  const sema::OverloadSet::Choice choice = candidates.Choose();
  return choice.outcome == sema::OverloadSet::Outcome::kFound ? matches[choice.id]
                                                              : Match{.outcome = choice.outcome};
}

// GL_NV_cooperative_vector, 8.X: its vectors take only a few of the generic functions.
bool TakesShape(const Context& context, std::string_view name, TypeId shape) {
  static constexpr builtins::FixedName<7> kTakers[] = {"fma", "exp", "log",   "tanh", "atan",
                                                       "min", "max", "clamp", "step"};
  return context.tree[shape].kind != ast::TypeKind::kCooperative ||
         context.types.SpirvOf(shape).name == "vector" ||
         std::ranges::any_of(kTakers, [&](std::string_view known) { return known == name; });
}

// GL_KHR_shader_subgroup, and GL_EXT_shader_subgroup_extended_types.
bool CheckSubgroupCall(Call& call) {
  if (!RequireSubgroupVersion(call.context, call.loc, call.name)) return false;
  const ScalarKind kind = call.binding.kind;
  if (call.overload->kinds.empty() || kBasicKinds.Has(kind) || kind == ScalarKind::kDouble)
    return true;
  const Extension extension = IsFloat(kind)        ? EXT_shader_subgroup_extended_types_float16
                              : BitsOf(kind) == 8  ? EXT_shader_subgroup_extended_types_int8
                              : BitsOf(kind) == 16 ? EXT_shader_subgroup_extended_types_int16
                                                   : EXT_shader_subgroup_extended_types_int64;
  return call.Require(With(extension), "with this type");
}

// ESSL 3.20, 4.7.3: most results have the precision of the operation, but some have their own.
void ApplyResultPrecision(Call& call, ExprId result) {
  const Flags traits = kTable.ResultOf(*call.overload).traits;
  if (traits.empty() || !call.context.rules.has_precision || result == ExprId::kNone) return;
  ast::Expr& expr = call.tree.exprs[result];
  if (expr.is_constant() || !call.tree[expr.type].is_numeric()) return;
  if (traits.Has(Trait::kHighp)) expr.precision = ast::Precision::kHigh;
  if (traits.Has(Trait::kMediump) && call.context.dialect.es)
    expr.precision = ast::Precision::kMedium;
  if (traits.Has(Trait::kLowp) && call.context.dialect.es) expr.precision = ast::Precision::kLow;
  if (traits.Has(Trait::kPrecisionOfFirst) &&
      call.tree[call.arguments[0]].precision != ast::Precision::kNone)
    expr.precision = call.tree[call.arguments[0]].precision;
}

bool IsAvailable(const Context& context, const Function& function) {
  return std::ranges::any_of(kTable.OverloadsOf(function), [&](const Overload& overload) {
    return context.Has(AvailabilityOf(overload));
  });
}

Match Resolve(Context& context, const Function& function, Operands arguments) {
  std::array<TypeId, kMostParameters> room;
  const std::span<TypeId> types = arguments.size() <= room.size()
                                      ? std::span(room).first(arguments.size())
                                      : context.arena.NewArray<TypeId>(arguments.size());
  for (size_t i = 0; i < types.size(); ++i) types[i] = context.tree[arguments[i]].type;
  Match match = MatchExactly(context, function, types);
  if (match.overload == nullptr)
    match = MatchByConversion(context, function, arguments, types, true);
  if (match.outcome == sema::OverloadSet::Outcome::kNoneFits)
    match = MatchByConversion(context, function, arguments, types, false);
  return match;
}

ExprId ReportNoMatch(Context& context, const Function& function, SourceLoc loc, Match match,
                     Operands arguments) {
  sema::ReportFailedCall(context, loc, function.name, match.outcome, arguments);
  const ScalarKinds usable = ArithmeticKinds(context);
  List<const Overload*> candidates(context.arena);
  for (const Overload& overload : kTable.OverloadsOf(function)) {
    if (context.Has(AvailabilityOf(overload)) &&
        (overload.kinds.empty() || overload.kinds.Has(usable)))
      candidates.push_back(&overload);
  }
  NoteCandidates(context, kTable, function.name, candidates.span(),
                 arguments.empty() ? ast::kFloatType : context.tree[arguments[0]].type);
  return ExprId::kNone;
}

}  // namespace

bool HasBuiltinFunction(Context& context, Symbol name) {
  const Function* function = kNames.Find(context.compilation.names, name);
  return function != nullptr && IsAvailable(context, *function);
}

bool HasBuiltinOverload(Context& context, Symbol name, std::span<const TypeId> parameters) {
  const Function* function = kNames.Find(context.compilation.names, name);
  const Overload* overload =
      function == nullptr ? nullptr : MatchExactly(context, *function, parameters).overload;
  // A row that leaves its parameters to an expansion names no types to compare with.
  return overload != nullptr &&
         std::ranges::count(kTable.ParametersOf(*overload), Form::kAny, &Pattern::form) == 0;
}

std::optional<ExprId> CallBuiltin(Context& context, Symbol name, SourceLoc loc,
                                  std::span<const ExprId> arguments) {
  const Function* function = kNames.Find(context.compilation.names, name);
  if (function == nullptr) return std::nullopt;
  // Vulkan has atomic counters only under the relaxed rules.
  const std::span<const Pattern> parameters =
      kTable.ParametersOf(kOverloads[function->first_overload]);
  const bool takes_counter = !parameters.empty() && parameters[0].form == Form::kCounter;
  if (takes_counter && !context.options.relaxed_vulkan &&
      !context.Require(kOpenGl, loc, function->name))
    return ExprId::kNone;
  if (sema::AnyFailed(context.tree, arguments)) {
    if (!IsAvailable(context, *function))
      context.Require(AvailabilityOf(kOverloads[function->first_overload]), loc, function->name);
    return ExprId::kNone;
  }
  const Match match = Resolve(context, *function, arguments);
  if (match.overload == nullptr) return ReportNoMatch(context, *function, loc, match, arguments);
  const Availability& availability = AvailabilityOf(*match.overload);
  if (!context.Require(availability, loc, function->name)) return ExprId::kNone;

  Call call(context, kTable, function->name, loc);
  call.overload = match.overload;
  call.binding = match.binding;

  if (!TakesShape(context, call.name, match.binding.shape))
    return sema::ReportFailedCall(context, loc, call.name, sema::OverloadSet::Outcome::kNoneFits,
                                  arguments);
  if (call.name.starts_with("subgroup") && !CheckSubgroupCall(call)) return ExprId::kNone;
  PreferVendorSpirv(context, availability);
  const ExprId result = Build(call, arguments);
  if (availability.stages == kDerivativeStages && !HasDerivatives(context))
    return WithoutDerivatives(call, result);
  ApplyResultPrecision(call, result);
  return result;
}

void SuggestBuiltins(Context& context, NearestName& nearest) {
  SuggestBuiltinVariables(context, nearest);
  for (const Function& function : kFunctions) {
    if (IsAvailable(context, function)) nearest.Consider(function.name);
  }
}

}  // namespace shale::glsl
