#pragma once

#include <cstdint>
#include <span>

#include "frontend/sema/context.h"
#include "middle/base/list.h"

namespace shale::sema {

struct Parameter {
  ast::TypeId type;
  ast::Storage passing = ast::Storage::kInParameter;
};

// Of passing an argument of this type, in each direction that it travels.
Cost ArgumentCost(Context& context, ast::TypeId argument, Parameter parameter);

// Chooses among the signatures offered for one call (GLSL 4.60, 6.1), built-in or not.
class OverloadSet {
 public:
  enum class Outcome : uint8_t { kFound, kNoneFits, kAmbiguous };
  struct Choice {
    Outcome outcome;
    uint32_t id;     // The best, or one of the best.
    uint32_t rival;  // When ambiguous, another.
  };

  OverloadSet(Context& context, View<ast::ExprId> arguments);

  // `parameters` has one for each argument. Returns whether they match exactly, so that no other
  // need be offered.
  bool Offer(uint32_t id, View<Parameter> parameters);
  // Its id is the function's. It may have more parameters, if they have defaults.
  bool Offer(ast::FunctionId function);

  Choice Choose() const;

 private:
  template <typename ParameterAt>
  bool Score(uint32_t id, ParameterAt parameter_at);
  bool Beats(uint32_t a, uint32_t b) const;

  Context& context_;
  View<ast::ExprId> arguments_;
  List<uint32_t> ids_;
  List<Cost> costs_;  // A row for each id.
};

}  // namespace shale::sema
