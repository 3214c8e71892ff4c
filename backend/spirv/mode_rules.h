#pragma once

#include "middle/ir/module.h"

namespace shale::spirv {

// Reports the instructions that the execution modes of the module's entry points forbid. Only now
// can this be done, as optimisation may be what makes an operand known.
void CheckModeRules(const ir::Module& module);

}  // namespace shale::spirv
