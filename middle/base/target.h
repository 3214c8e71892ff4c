#pragma once

#include <cstdint>
#include <string_view>

#include "middle/base/flags.h"

namespace shale {

enum class Stage : uint8_t {
  kVertex,
  kTessControl,
  kTessEvaluation,
  kGeometry,
  kFragment,
  kCompute,
  kTask,
  kMesh,
  kRayGeneration,
  kIntersection,
  kAnyHit,
  kClosestHit,
  kMiss,
  kCallable,
};
inline constexpr uint32_t kStageCount = 14;
using Stages = Flags<Stage, uint16_t>;

// Such as "tessellation control".
constexpr std::string_view StageName(Stage stage) {
  constexpr std::string_view kNames[kStageCount] = {"vertex",
                                                    "tessellation control",
                                                    "tessellation evaluation",
                                                    "geometry",
                                                    "fragment",
                                                    "compute",
                                                    "task",
                                                    "mesh",
                                                    "ray-generation",
                                                    "intersection",
                                                    "any-hit",
                                                    "closest-hit",
                                                    "miss",
                                                    "callable"};
  return kNames[static_cast<uint8_t>(stage)];
}

// As in a module's header.
enum class SpirvVersion : uint32_t {
  k1_0 = 0x10000,
  k1_1 = 0x10100,
  k1_2 = 0x10200,
  k1_3 = 0x10300,
  k1_4 = 0x10400,
  k1_5 = 0x10500,
  k1_6 = 0x10600,
};

enum class Client : uint8_t {
  kNone,  // The source is only checked, as an OpenGL driver would.
  kOpenGL,
  kVulkan,
};

// Where the module will run.
struct Target {
  Client client = Client::kVulkan;
  uint8_t vulkan_minor = 0;
  SpirvVersion spirv = SpirvVersion::k1_0;
};

}  // namespace shale
