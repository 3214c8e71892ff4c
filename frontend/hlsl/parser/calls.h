// Chooses among functions, methods, templates and intrinsics, and calls the best ([Overload]).
// No argument has failed.
#pragma once

#include <optional>
#include <span>

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

// `name(arguments)`. The name may be undeclared, for an argument's namespace to supply it.
ExprId CallByName(Parser& p, const Name& name, std::span<ExprId> arguments);
// `object.name(arguments)`.
ExprId CallMethod(Parser& p, const Name& name, ExprId object, View<ExprId> arguments);
// Calls an operator that is declared outside any struct, if one fits.
std::optional<ExprId> CallFreeOperator(Parser& p, const Name& name, View<ExprId> operands);

}  // namespace shale::hlsl
