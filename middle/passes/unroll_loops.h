#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Unrolls loops whose count is a constant: those that hold something illegal, and when optimising
// also those that run once, or ask for it and have no other way out and no loop left inside.
// Expects Simplify to have run. Returns whether `function` changed.
bool UnrollLoops(Context& context, Function& function);

}  // namespace shale::passes
