#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Removes each `if` that can do without blocks: one whose arms are a little pure arithmetic becomes
// selections, and one that only breaks or continues becomes a conditional jump. Returns whether
// `function` changed.
bool ConvertBranches(Context& context, Function& function);

}  // namespace shale::passes
