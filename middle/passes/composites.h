#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Simplifies an extraction, insertion, shuffle or construction by looking at where its parts come
// from. Returns a value that equals it. That may be `id` itself, perhaps changed.
Id SimplifyComposite(Module& module, Id id);

}  // namespace shale::passes
