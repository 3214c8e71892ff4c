#include "frontend/sema/overloads.h"

#include <algorithm>

#include "frontend/sema/conversions.h"

namespace shale::sema {

using ast::ExprId;
using ast::Storage;

Cost ArgumentCost(Context& context, ast::TypeId argument, Parameter parameter) {
  if (argument == parameter.type) return 0;
  if (parameter.passing == Storage::kInParameter)
    return ConversionCost(context, argument, parameter.type);
  if (parameter.passing == Storage::kReferenceParameter && context.types[argument].is_numeric())
    return kImpossible;
  const Cost back = ConversionCost(context, parameter.type, argument);
  if (parameter.passing == Storage::kOutParameter) return back;
  const Cost forth = ConversionCost(context, argument, parameter.type);
  return context.types[argument].is_numeric() ? std::max(forth, back) : forth;
}

OverloadSet::OverloadSet(Context& context, View<ExprId> arguments)
    : context_(context), arguments_(arguments), ids_(context.arena), costs_(context.arena) {}

template <typename ParameterAt>
bool OverloadSet::Score(uint32_t id, ParameterAt parameter_at) {
  const uint32_t start = costs_.size();
  bool exact = true;
  for (size_t i = 0; i < arguments_.size(); ++i) {
    const Cost cost = ArgumentCost(context_, context_.tree[arguments_[i]].type, parameter_at(i));
    if (cost == kImpossible) {
      costs_.resize(start);
      return false;
    }
    exact &= cost == 0;
    costs_.push_back(cost);
  }
  ids_.push_back(id);
  return exact;
}

bool OverloadSet::Offer(uint32_t id, View<Parameter> parameters) {
  return Score(id, [&](size_t i) { return parameters[i]; });
}

bool OverloadSet::Offer(ast::FunctionId function) {
  const ast::Tree& tree = context_.tree;
  const std::span<const ast::VariableId> parameters = tree[function].parameters;
  if (parameters.size() < arguments_.size()) return false;
  const auto has_default = [&](ast::VariableId parameter) {
    return tree[parameter].initializer != ExprId::kNone;
  };
  if (!std::ranges::all_of(parameters.subspan(arguments_.size()), has_default)) return false;
  const bool exact = Score(Raw(function), [&](size_t i) {
    return Parameter{tree[parameters[i]].type, tree[parameters[i]].storage()};
  });
  return exact && parameters.size() == arguments_.size();
}

bool OverloadSet::Beats(uint32_t a, uint32_t b) const {
  const size_t count = arguments_.size();
  int64_t saving = 0;
  for (size_t i = 0; i < count; ++i) {
    const int64_t difference = int64_t{costs_[b * count + i]} - costs_[a * count + i];
    if (difference < 0 && !context_.rules.ranks_by_total_cost) return false;
    saving += difference;
  }
  return saving > 0;
}

OverloadSet::Choice OverloadSet::Choose() const {
  if (ids_.empty()) return {Outcome::kNoneFits, 0, 0};
  uint32_t best = 0;
  for (uint32_t i = 1; i < ids_.size(); ++i) {
    if (Beats(i, best)) best = i;
  }
  for (uint32_t i = 0; i < ids_.size(); ++i) {
    if (i != best && !Beats(best, i)) return {Outcome::kAmbiguous, ids_[best], ids_[i]};
  }
  return {Outcome::kFound, ids_[best], 0};
}

}  // namespace shale::sema
