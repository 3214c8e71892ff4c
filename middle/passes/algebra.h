#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Applies the rules of rules.h to a pure operation. Returns a value that equals it. That may be
// `id` itself, perhaps changed.
Id ApplyRules(Context& context, Id id);

}  // namespace shale::passes
