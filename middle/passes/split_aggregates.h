#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Gives each part of a local struct, array or matrix its own variable, as deep as its indices are
// constants, so that PromoteLocals can take the parts one by one. Returns whether `function`
// changed.
bool SplitAggregates(Context& context, Function& function);

}  // namespace shale::passes
