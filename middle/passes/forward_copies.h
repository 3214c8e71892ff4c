#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Where a local is only ever a copy of a constant or of memory that cannot change, reads the
// original instead. This is for arrays that are indexed at run time, and so cannot be promoted.
// Returns whether `function` changed.
bool ForwardCopies(Context& context, Function& function);

}  // namespace shale::passes
