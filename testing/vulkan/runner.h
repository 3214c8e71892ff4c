// Runs SPIR-V on a Vulkan driver. A job is plain data, and every call waits for its result.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace shale::vulkan {

using Module = std::span<const uint32_t>;
using Texel = std::array<float, 4>;

// What one descriptor holds. Images are two-dimensional arrays of `Texel`; samplers filter linearly
// and clamp to the edge.
struct Resource {
  enum class Kind : uint8_t {
    kStorageBuffer,
    kUniformBuffer,
    kStorageImage,
    kSampledImage,
    kCombinedImageSampler,
    kSampler,
  };

  Kind kind = Kind::kStorageBuffer;
  std::vector<std::byte> bytes;
  uint32_t width = 0;  // For an image: the texels in a row.
};

struct Job {
  std::vector<Resource> resources;  // In set 0, each bound at its index.
  std::vector<std::byte> push_constants;
  std::vector<uint32_t> specialization;  // Each constant's bits, at the index of its id.
  std::array<uint32_t, 3> workgroups = {1, 1, 1};
};

// Runs the compute entry point `main`, and leaves the resources as the shader left them.
absl::Status Dispatch(Module compute, Job& job);

// Draws a list of triangles on a square target that is cleared to zero, and returns its pixels row
// by row. Each vertex has one attribute, at location 0. Both entry points are named `main`.
absl::StatusOr<std::vector<Texel>> Draw(Module vertex, Module fragment,
                                        std::span<const Texel> vertices, uint32_t size, Job& job);

}  // namespace shale::vulkan
