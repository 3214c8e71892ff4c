// GLSL's #version and #extension.
#pragma once

#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/token.h"

namespace shale::pp {

// Finds the main file's #version, and has the host decide the dialect. Passes over the directive if
// it comes first, as it must, and then returns what KeepDirective does.
Token SettleVersion(Context& context);

// Obeys the rest of an #extension line.
void Extension(Context& context);

}  // namespace shale::pp
