#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Turns each private variable that only entry points use into a local of each, so that it can be
// promoted; short of Effort::kCalls, only those of opaque type. One that is never written stays,
// and is recorded as Memory::kConstant.
void LocalizeGlobals(Context& context);

}  // namespace shale::passes
