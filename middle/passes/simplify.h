#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// In one walk: folds constants, applies the algebraic rules, reuses equal values, forwards stores
// to loads, drops overwritten stores, takes constant branches and removes what they cut off, and
// removes phis and regions that decide nothing. What becomes unused is left to RemoveDeadCode.
// Returns whether another walk could find more.
bool Simplify(Context& context, Function& function);

}  // namespace shale::passes
