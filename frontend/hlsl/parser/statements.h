#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

// From `{` to `}`, in the scope that is open. An empty block gives none.
StmtId ParseBlock(Parser& p);

}  // namespace shale::hlsl
