#pragma once

#include "middle/passes/context.h"

namespace shale::passes {

// Replaces calls by the bodies of their functions: those that are legal no other way, and from
// Effort::kCalls on all that may be. A caller takes over its callee's need for legalisation, and
// functions that are no longer used are dropped. Returns false after reporting an error.
bool InlineCalls(Context& context);

}  // namespace shale::passes
