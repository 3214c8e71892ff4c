#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "middle/base/target.h"

namespace shale::linker {

enum class ResourceClass : uint8_t {
  kSampler,
  kTexture,
  kImage,
  kUniformBuffer,
  kStorageBuffer,
  kUnorderedAccess,  // What HLSL puts in a `u` register.
  kCombinedSampler,
  kAccelerationStructure,
};

// Added to the bindings of a class of resources. One that names a set wins over one that does not,
// and otherwise the last wins.
struct BindingShift {
  ResourceClass resource_class = ResourceClass::kSampler;
  uint32_t amount = 0;
  std::optional<Stage> stage;
  std::optional<uint32_t> set;
};

// Places the resource with this name or HLSL register, such as "t0". With no name, places all that
// lack a set.
struct ResourceSet {
  std::optional<Stage> stage;
  std::string name;
  uint32_t set = 0;
  uint32_t binding = 0;  // Only with a name.
};

struct UniformLocation {
  std::string name;
  uint32_t location = 0;
};

struct Options {
  bool auto_map_bindings = false;
  bool auto_map_locations = false;
  // Give a name the same automatic location or binding in every stage. Otherwise each stage is
  // numbered by itself, in its own order of declaration.
  bool map_across_stages = false;
  bool hlsl_io_mapping = false;  // Classify resources by their HLSL register class.
  bool bindings_per_resource_type = false;
  std::vector<BindingShift> shifts;
  std::vector<ResourceSet> resource_sets;
  uint32_t first_uniform_location = 0;
  std::vector<UniformLocation> uniform_locations;

  bool invert_y = false;  // Negate the y of each position as it leaves its stage.
  bool keep_uncalled = false;
  bool is_library = false;  // No entry point is needed, and functions may lack bodies.
  bool allow_missing_entry_point = false;  // Only warn, and leave EntryPoint::function none.
  bool validate_io = false;  // Every input that is used must be an output of the stage before.
  bool remove_unread_outputs = false;  // Those that the next stage does not read.
  // The front end has settled bindings and locations, as DXC's conventions do. Leave them alone.
  bool interface_is_final = false;

  uint32_t max_transform_feedback_buffers = 4;
  uint32_t max_transform_feedback_interleaved_components = 64;
};

}  // namespace shale::linker
