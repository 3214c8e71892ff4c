#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Simplifies an operation without effects by looking at its operands alone, and brings the type and
// flags of a pointer or handle into line with theirs. Returns a value that equals it. That may be
// `id` itself, perhaps changed.
Id Peephole(Context& context, Id id);

}  // namespace shale::passes
