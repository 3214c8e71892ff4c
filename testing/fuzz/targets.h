// What the fuzzer runs. Each target returns a description of the fault that it found, if any.
#pragma once

#include <string>
#include <string_view>

namespace shale::fuzz {

using Entry = std::string (*)(std::string_view input);

// "preprocessor", "glsl", "hlsl" or "commands". Null for any other name.
//
// For the first three the input is source text, and its last three bytes also choose the stage and
// the options, so a file ends best in a comment. For the last it is arguments, one to a line.
Entry TargetNamed(std::string_view name);

}  // namespace shale::fuzz
