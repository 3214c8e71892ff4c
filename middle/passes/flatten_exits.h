#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// SPIR-V can leave only the innermost loop or switch. Makes each jump that goes further leave one
// at a time, with a flag that says to go on. Returns whether `function` changed.
bool FlattenExits(Context& context, Function& function);

}  // namespace shale::passes
