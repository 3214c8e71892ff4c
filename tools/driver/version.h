#pragma once

#include <string_view>

namespace shale::driver {

inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace shale::driver
