#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frontend/glsl/resource_limits.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/unit.h"

namespace shale::glsl {

struct Version {
  uint32_t number = 100;
  ast::Profile profile = ast::Profile::kNone;  // As written: none gets the version's default.
};

// GL_EXT_vulkan_glsl_relaxed: Vulkan shaders may keep OpenGL's plain uniforms and atomic counters,
// which are gathered into blocks.
struct RelaxedVulkanRules {
  struct Backing {
    std::string block;
    ast::Storage storage = ast::Storage::kUniform;  // Or kBuffer, or kPushConstant.
  };

  std::string default_block_name = "gl_DefaultUniformBlock";
  uint32_t default_block_set = ast::kUnset;
  uint32_t default_block_binding = ast::kUnset;
  std::string counter_block_name = "gl_AtomicCounterBlock";
  uint32_t counter_block_set = ast::kUnset;
  std::vector<Backing> backings;
};

// The defaults are those of the glslang command.
struct Options {
  uint32_t default_version = 100;         // For a source without #version.
  std::optional<Version> forced_version;  // Overrides #version.
  ResourceLimits limits;

  std::string source_entry_point = "main";  // The function that is the entry point.
  std::string entry_point;                  // Its name in the module, if that differs.
  bool library = false;                     // Every function is exported.

  // Whether the linker will assign what is missing, which is otherwise an error.
  bool automatic_bindings = false;
  bool automatic_locations = false;

  std::optional<RelaxedVulkanRules> relaxed_vulkan;
  bool relaxed_errors = false;         // Some errors whose meaning is clear become warnings.
  bool relaxed_set_limits = false;     // Sets and bindings may take any 31-bit value.
  bool auto_sampled_textures = false;  // Textures become combined samplers; samplers go away.
  bool hlsl_offsets = false;           // Block members are packed by the relaxed rules.
  bool no_storage_format = false;      // Storage images have the Unknown format.
  bool nan_clamp = false;              // min, max and clamp prefer the operand that is a number.
  bool discard_terminates = false;     // From SPIR-V 1.6, `discard` otherwise demotes.
};

}  // namespace shale::glsl
