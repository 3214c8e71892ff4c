// Moves scalars between their kinds and the host's numbers.
#pragma once

#include <cstdint>

#include "middle/base/scalar.h"

namespace shale::fold {

// Floats round to nearest, ties to even. Integers wrap. A float becomes an integer by truncation,
// and one out of range gives some value without trapping.
ScalarBits FromDouble(ScalarKind kind, double value);
ScalarBits FromInteger(ScalarKind kind, int64_t value);
double ToDouble(ScalarKind kind, ScalarBits bits);
ScalarBits Convert(ScalarKind from, ScalarKind to, ScalarBits bits);

}  // namespace shale::fold
