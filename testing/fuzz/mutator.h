// Changes a shader by whole tokens and statements. Unlike changes of bytes, these often leave it
// valid, and so reach the stages after the checker.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tools/driver/options.h"

namespace shale::fuzz {

// Makes a few random changes to `text`, some with parts of `donor`. A last line that is a comment
// stays the last line.
std::string Mutate(std::string_view text, std::string_view donor, driver::Language language,
                   uint32_t seed);

}  // namespace shale::fuzz
