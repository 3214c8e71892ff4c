// The headers that an HLSL shader can include without any file.
#pragma once

#include <string_view>

namespace shale::hlsl {

// The text of a header such as "vk/spirv.h", or nothing.
std::string_view StandardHeader(std::string_view name);

}  // namespace shale::hlsl
