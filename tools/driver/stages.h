// The stages, as command lines, pragmas and file names spell them.
#pragma once

#include <optional>
#include <string_view>

#include "middle/base/target.h"

namespace shale::driver {

// Takes "frag" and "fragment" alike.
std::optional<Stage> StageNamed(std::string_view name);

// Such as "frag".
std::string_view ExtensionOf(Stage stage);

// The stage of "a.frag", "a.frag.glsl" or "a.frag.hlsl".
std::optional<Stage> StageOfFile(std::string_view path);

}  // namespace shale::driver
