// The layout qualifiers that describe a shader as a whole, and become its execution modes
// (GLSL 4.60, 4.4.1 and 4.4.2). Their names are in lower case here.
#pragma once

#include <optional>
#include <string_view>

#include "frontend/glsl/check/qualifiers.h"
#include "frontend/glsl/context.h"
#include "middle/base/spelling.h"

namespace shale::glsl {

// Nothing if there is no such qualifier.
std::optional<bool> ShaderLayoutTakesValue(std::string_view name);
void SuggestShaderLayouts(NearestName& nearest);

// Applies those of a declaration. `subject` is the name that it declares, or empty if it has none.
void ApplyShaderLayouts(Context& context, const DeclaredQualifiers& qualifiers,
                        std::string_view subject);

// Checks what can only be checked at the `end` of the source, and adds the modes that are implied.
void FinishShaderLayouts(Context& context, SourceLoc end);

}  // namespace shale::glsl
