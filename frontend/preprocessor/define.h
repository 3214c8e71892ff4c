// #define and #undef.
#pragma once

#include <optional>

#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/token.h"

namespace shale::pp {

// Each reads on from just after the directive's name.
void Define(Context& context);
void Undefine(Context& context);
// Reports anything but an identifier.
std::optional<Token> ReadMacroName(Context& context);

}  // namespace shale::pp
