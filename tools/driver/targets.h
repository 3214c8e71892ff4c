#pragma once

#include <cstdint>

#include "middle/base/target.h"

namespace shale::driver {

inline constexpr uint32_t kNewestVulkanMinor = 4;
inline constexpr uint32_t kNewestSpirvMinor = 6;

inline constexpr Target kOpenGLTarget{.client = Client::kOpenGL};

// SPIR-V 1.`minor`.
constexpr SpirvVersion SpirvVersionOf(uint32_t minor) {
  return static_cast<SpirvVersion>(static_cast<uint32_t>(SpirvVersion::k1_0) | minor << 8);
}

// Vulkan 1.`minor`, with the newest SPIR-V that it must support.
constexpr Target VulkanTarget(uint32_t minor) {
  constexpr uint8_t kSpirvMinors[kNewestVulkanMinor + 1] = {0, 3, 5, 6, 6};
  return {Client::kVulkan, static_cast<uint8_t>(minor), SpirvVersionOf(kSpirvMinors[minor])};
}

}  // namespace shale::driver
