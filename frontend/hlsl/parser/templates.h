// Declarations that start with `template`. They are kept as tokens, and checked for each set of
// arguments that they are used with: see instances.h.
#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

void ParseTemplate(Parser& p);

}  // namespace shale::hlsl
