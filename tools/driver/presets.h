// The defaults of the compilers that Shale stands in for. Plain Options are glslang's.
#pragma once

#include <optional>
#include <string_view>

#include "tools/driver/options.h"

namespace shale::driver {

// Those of glslc and of shaderc's library.
Options GlslcOptions();
Options DxcOptions();

// glslc and shaderc keep names in an optimised module only if it has other debug information.
void StripNamesIfOptimized(Options& options);

// Reads "450", "450core" or "310es". Returns nothing for a version that GLSL never had.
std::optional<glsl::Version> ParseGlslVersion(std::string_view text);

}  // namespace shale::driver
