#pragma once

#include <cstdint>

namespace shale {

// What one compile may use. Each is far above real shaders, and passing it is an error.
struct Limits {
  uint32_t source_bytes = 256u << 20;  // All files together. At most 1 GiB.
  uint32_t include_depth = 200;
  uint32_t macro_tokens = 8u << 20;  // Tokens that macro expansion makes.
  uint32_t nesting = 256;            // Of each recursive construct.
  uint32_t overloads = 4096;         // Of one name.
  uint32_t template_depth = 64;
  uint32_t template_instances = 20'000;
  uint32_t value_scalars = 1u << 22;  // In one value that is built or taken apart scalar by scalar.
  uint32_t instructions = 8u << 20;   // After inlining and unrolling.
  uint32_t errors = 2000;
};

}  // namespace shale
