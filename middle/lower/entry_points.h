#pragma once

#include "middle/ast/unit.h"
#include "middle/lower/context.h"

namespace shale::lower {

// Adds an entry point to the module, with its modes and stage variables. Its function is left for
// later, in Context::instances.
void LowerEntryPoint(Context& context, const ast::EntryPoint& source);

}  // namespace shale::lower
