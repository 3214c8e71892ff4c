#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Gives a function one return, at its end, if moving what follows each `if (c) return` into its
// `else` is all that this takes. Its inlined copies then need no region to jump out of. Returns
// whether `function` changed.
bool MergeReturns(Context& context, Function& function);

}  // namespace shale::passes
