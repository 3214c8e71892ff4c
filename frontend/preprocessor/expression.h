#pragma once

#include <cstdint>
#include <optional>

#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/token.h"

namespace shale::pp {

// Evaluates the expression of an #if or #line that starts with `token`, which is left as the one
// after it. Integers have 32 bits in GLSL and 64 in HLSL. Returns nothing after reporting a fault.
std::optional<int64_t> Evaluate(Context& context, Token& token);

}  // namespace shale::pp
