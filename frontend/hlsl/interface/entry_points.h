#pragma once

#include "frontend/hlsl/context.h"

namespace shale::hlsl {

// Called once, after every function has been checked, even if there were errors. Finds the entry
// points among `context.unit.functions` and wraps them, and settles bindings and layouts.
void FinishUnit(Context& context);

}  // namespace shale::hlsl
