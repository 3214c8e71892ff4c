#pragma once

#include "middle/base/list.h"
#include "middle/ir/module.h"

namespace shale::lower {

// Marks `values` as precise, and every operation that may feed them, through variables and calls.
void SpreadPrecise(ir::Module& module, View<ir::Id> values);

}  // namespace shale::lower
