#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Removes every operation, phi, local, store to a local and region that no effect depends on.
void RemoveDeadCode(Context& context, Function& function);

}  // namespace shale::passes
