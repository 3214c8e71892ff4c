#pragma once

#include "middle/ir/module.h"
#include "middle/passes/options.h"

namespace shale::passes {

// Makes `module` legal and optimises it as far as `options` ask. At Level::kNone it touches only
// the functions that are marked as needing it. Returns false after reporting an error.
bool Run(ir::Module& module, const Options& options);

}  // namespace shale::passes
