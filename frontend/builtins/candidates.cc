#include <algorithm>
#include <bit>
#include <span>
#include <string_view>

#include "frontend/builtins/call.h"
#include "frontend/builtins/table.h"

namespace shale::builtins {
namespace {

constexpr size_t kMostNotes = 4;

// The instance of a row that is nearest to taking `argument`.
Binding NearestBinding(const ast::Types& types, ScalarKinds kinds,
                       std::span<const Pattern> parameters, ast::TypeId argument) {
  Binding binding{types[argument].scalar, argument};
  if (!kinds.empty() && !kinds.Has(binding.kind)) binding.kind = NearestKind(kinds, binding.kind);
  const auto shaped = std::ranges::find_if(parameters, &Pattern::takes_shape);
  if (shaped != parameters.end() && !HasForm(types, argument, shaped->form))
    binding.shape = shaped->form >= Form::kMatrix ? ast::MatrixType(binding.kind, 3, 3)
                                                  : ast::VectorType(binding.kind, 3);
  return binding;
}

}  // namespace

ScalarKind NearestKind(ScalarKinds kinds, ScalarKind from) {
  if (from == ScalarKind::kBool && kinds.Has(ScalarKind::kUint)) return ScalarKind::kUint;
  if (BitsOf(from) == 16 && kinds.Has(ScalarKind::kFloat16) && !kinds.Has(ScalarKind::kFloat))
    return ScalarKind::kFloat16;
  for (ScalarKind kind : {ScalarKind::kFloat, ScalarKind::kUint, ScalarKind::kInt}) {
    if (kinds.Has(kind)) return kind;
  }
  return static_cast<ScalarKind>(std::countr_zero(kinds.bits()));
}

void NoteCandidates(sema::Context& context, const Table& table, std::string_view name,
                    View<const Overload*> overloads, ast::TypeId first_argument) {
  constexpr Note<std::string_view, std::string_view> kCandidate{"candidate",
                                                                "one form is {0}({1})"};
  for (const Overload* overload : overloads.first(std::min(overloads.size(), kMostNotes))) {
    const std::span<const Pattern> parameters = table.ParametersOf(*overload);
    if (!std::ranges::all_of(parameters, &Pattern::is_numeric)) continue;
    const Binding binding =
        NearestBinding(context.types, overload->kinds, parameters, first_argument);
    std::string_view list;
    for (const Pattern& parameter : parameters)
      list = context.arena.Join({list, list.empty() ? "" : ", ",
                                 parameter.traits.Has(Trait::kOut) ? "out " : "",
                                 context.TypeName(Instantiate(context.types, parameter, binding))});
    context.Report(SourceLoc::kNone, kCandidate, name, list);
  }
}

}  // namespace shale::builtins
