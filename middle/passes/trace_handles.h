#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Finishes what promotion began. An opaque value that came through phis or selections is fetched
// again from its global, with only its index chosen at run time. An operation that needs the
// pointer behind a loaded value gets it, and a texel offset is marked constant if it now is.
// Returns whether `function` changed.
bool TraceHandles(Context& context, Function& function);

}  // namespace shale::passes
