// DXC's flags for the HLSL language and its mapping to SPIR-V, which `dxc` and `compile` both take.
#pragma once

#include <optional>
#include <string>

#include "middle/base/target.h"
#include "tools/commands/parser.h"

namespace shale::cli {

// Applies the next argument if it is one of these flags.
bool ApplyHlslFlag(Parser& parser);
std::string HlslHelp();

// Fails on flags that cannot be used together.
void CheckHlslFlags(Parser& parser);

// Reads the current value, such as "ps_6_6", into the options. A library has no stage.
std::optional<Stage> ReadProfile(Parser& parser);

}  // namespace shale::cli
