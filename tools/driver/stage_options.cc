#include "tools/driver/stage_options.h"

namespace shale::driver {

pp::Options PreprocessorOptions(const Options& options) {
  pp::Options preprocessor = options.preprocessor;
  preprocessor.relaxed_errors |= options.glsl.relaxed_errors;
  return preprocessor;
}

glsl::Options GlslOptions(const Options& options) {
  glsl::Options glsl = options.glsl;
  glsl.automatic_bindings = options.linker.auto_map_bindings;
  glsl.automatic_locations = options.linker.auto_map_locations;
  return glsl;
}

hlsl::Options HlslOptions(const Options& options, Stage stage) {
  hlsl::Options hlsl = options.hlsl;
  hlsl.stage = stage;
  hlsl.invert_y |= options.linker.invert_y;
  return hlsl;
}

linker::Options LinkerOptions(const Options& options) {
  const bool is_hlsl = options.language == Language::kHlsl;
  linker::Options linker = options.linker;
  // HLSL's entry point wrapper does this as it stores the position.
  linker.invert_y = options.linker.invert_y && !is_hlsl;
  linker.is_library = is_hlsl ? options.hlsl.library : options.glsl.library;
  linker.allow_missing_entry_point |= is_hlsl && !options.hlsl.require_entry_point;
  linker.interface_is_final = is_hlsl && options.hlsl.conventions == hlsl::Conventions::kDxc;
  linker.max_transform_feedback_buffers =
      options.glsl.limits[glsl::Resource::kMaxTransformFeedbackBuffers];
  linker.max_transform_feedback_interleaved_components =
      options.glsl.limits[glsl::Resource::kMaxTransformFeedbackInterleavedComponents];
  return linker;
}

lower::Options LowerOptions(const Options& options) {
  // glslang's legalisation of HLSL drops them.
  const bool keeps_unused =
      options.passes.level == passes::Level::kNone &&
      (options.language != Language::kHlsl || options.hlsl.conventions == hlsl::Conventions::kDxc);
  return {.unused_resources = keeps_unused || options.passes.preserve_bindings,
          .scopes = options.spirv.debug_info};
}

passes::Options PassOptions(const Options& options) {
  passes::Options passes = options.passes;
  passes.verify |= options.validation == Validation::kAlways;
  return passes;
}

spirv::Options WriterOptions(const Options& options) {
  spirv::Options spirv = options.spirv;
  if (options.language == Language::kHlsl)
    spirv.allowed_extensions = options.hlsl.allowed_extensions;
  return spirv;
}

listing::BlockRules BlockRulesOf(const Options& options) {
  const hlsl::LayoutRules rules = options.hlsl.layout;
  if (options.language == Language::kHlsl && rules == hlsl::LayoutRules::kDirect3D) {
    return listing::BlockRules::kUnchecked;
  }
  // The source may ask for any packing, block by block, which is then the device's to support.
  return listing::BlockRules::kScalar;
}

}  // namespace shale::driver
