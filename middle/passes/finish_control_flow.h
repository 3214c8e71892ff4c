#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Trades the form that passes rely on for the one that SPIR-V wants, so it comes last. It removes
// the phis that only carry one value out of its block, and makes every path through a loop's
// continuing block lead to the way back.
void FinishControlFlow(Context& context, Function& function);

}  // namespace shale::passes
