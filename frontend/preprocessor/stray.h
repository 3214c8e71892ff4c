#pragma once

#include "frontend/preprocessor/token.h"
#include "middle/base/compilation.h"

namespace shale::pp {

// Says what is wrong with a token that belongs to neither language, and where it may have come
// from.
void ReportStray(Compilation& compilation, Token token);

}  // namespace shale::pp
