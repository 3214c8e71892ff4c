#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Removes the types, constants and private variables that nothing uses; when optimising, also the
// resources and inputs, unless the options keep them. Outputs and specialisation constants stay,
// since the next stage and the host may name them. Nothing may be interned afterwards.
void RemoveUnusedGlobals(Context& context);

}  // namespace shale::passes
