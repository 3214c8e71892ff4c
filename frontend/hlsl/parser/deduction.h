// Works out a template's arguments, by walking its tokens beside the types that they should name.
// What the walk cannot follow is left for substitution to confirm or refute.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

struct Deduced {
  FunctionId function = FunctionId::kNone;
  uint32_t specificity = 0;  // How much of the types the pattern spells out.
};

// The instance of a function template that a call would use, if there is one.
Deduced DeduceCall(Parser& p, SourceLoc loc, TemplateId id, View<TemplateArgument> given,
                   View<ExprId> arguments);
// The instance, of any template in the set, that has the signature of `function`.
FunctionId DeduceSpecialized(Parser& p, OverloadsId set, const Name& name,
                             const ast::Function& function);

struct Match {
  ScopeId bindings;  // Holds the pattern's own parameters.
  uint32_t specificity;
};

// Whether the argument list in a specialisation, or before a member's name, covers the instance.
std::optional<Match> MatchPattern(Parser& p, const Pattern& pattern, InstanceId instance);

}  // namespace shale::hlsl
