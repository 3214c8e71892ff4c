#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Replaces the loads of each local that is only loaded and stored by the values stored, with phis
// where paths meet. Returns whether `function` changed.
bool PromoteLocals(Context& context, Function& function);

}  // namespace shale::passes
