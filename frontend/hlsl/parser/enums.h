#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

// From the keyword: a definition or a mention. The type is a wrapper of its integer.
TypeId ParseEnum(Parser& p);

}  // namespace shale::hlsl
