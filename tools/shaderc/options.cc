// The options of the C API.

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "shaderc/shaderc.h"
#include "spirv/unified1/spirv.hpp11"
#include "tools/driver/presets.h"
#include "tools/driver/targets.h"
#include "tools/shaderc/objects.h"

namespace shale::c_api {
namespace {

void Reject(shaderc_compile_options_t options, const char* mistake) {
  if (options->mistake == nullptr) options->mistake = mistake;
}

std::optional<Stage> StageOf(shaderc_compile_options_t options, shaderc_shader_kind kind) {
  const driver::Source source = SourceOfKind(kind);
  if (!source.stage && !source.default_stage) Reject(options, "a binding was set for no stage");
  return source.stage ? source.stage : source.default_stage;
}

void SetBase(shaderc_compile_options_t options, std::optional<Stage> stage,
             shaderc_uniform_kind kind, uint32_t base) {
  using enum linker::ResourceClass;
  // In the order of shaderc_uniform_kind.
  constexpr linker::ResourceClass kClasses[] = {kImage,         kSampler,       kTexture,
                                                kUniformBuffer, kStorageBuffer, kUnorderedAccess};
  if (static_cast<size_t>(kind) >= std::size(kClasses))
    return Reject(options, "unknown kind of uniform");
  options->options.linker.shifts.push_back({kClasses[kind], base, stage});
}

void Place(shaderc_compile_options_t options, std::optional<Stage> stage, const char* name,
           const char* set, const char* binding) {
  linker::ResourceSet place{stage, name};
  if (!absl::SimpleAtoi(set, &place.set) || !absl::SimpleAtoi(binding, &place.binding)) {
    return Reject(options, "a register's set and binding must be numbers");
  }
  options->options.linker.resource_sets.push_back(place);
}

std::optional<Target> TargetOf(shaderc_target_env environment, uint32_t version) {
  if (environment == shaderc_target_env_opengl) {
    if (version == 0 || version == shaderc_env_version_opengl_4_5) return driver::kOpenGLTarget;
  } else if (environment == shaderc_target_env_vulkan) {
    // VK_API_VERSION_MINOR, if the major version is 1.
    const uint32_t minor = version == 0 ? 0 : (version - shaderc_env_version_vulkan_1_0) >> 12;
    if (minor <= driver::kNewestVulkanMinor) return driver::VulkanTarget(minor);
  }
  return std::nullopt;
}

static_assert(static_cast<int>(ast::Profile::kCore) == shaderc_profile_core &&
              static_cast<int>(ast::Profile::kEs) == shaderc_profile_es);
static_assert(static_cast<int>(passes::Level::kSize) == shaderc_optimization_level_size &&
              static_cast<int>(passes::Level::kSpeed) == shaderc_optimization_level_performance);
static_assert(static_cast<int>(glsl::Resource::kMaxDualSourceDrawBuffersEXT) ==
              shaderc_limit_max_dual_source_draw_buffers_ext);

}  // namespace

// Functions with C's linkage are the same in any namespace, but do not inherit visibility across.
#pragma GCC visibility push(default)
extern "C" {

shaderc_compile_options_t shaderc_compile_options_initialize() {
  return new shaderc_compile_options;
}

shaderc_compile_options_t shaderc_compile_options_clone(shaderc_compile_options_t options) {
  return options == nullptr ? new shaderc_compile_options : new shaderc_compile_options(*options);
}

void shaderc_compile_options_release(shaderc_compile_options_t options) { delete options; }

void shaderc_compile_options_set_source_language(shaderc_compile_options_t options,
                                                 shaderc_source_language language) {
  options->options.language =
      language == shaderc_source_language_hlsl ? driver::Language::kHlsl : driver::Language::kGlsl;
}

void shaderc_compile_options_set_forced_version_profile(shaderc_compile_options_t options,
                                                        int version, shaderc_profile profile) {
  if (static_cast<uint32_t>(profile) > shaderc_profile_es)
    return Reject(options, "unknown profile");
  options->options.glsl.forced_version = {static_cast<uint32_t>(version),
                                          static_cast<ast::Profile>(profile)};
}

void shaderc_compile_options_add_macro_definition(shaderc_compile_options_t options,
                                                  const char* name, size_t name_length,
                                                  const char* value, size_t value_length) {
  std::vector<pp::MacroOption>& macros = options->options.preprocessor.macros;
  const pp::MacroOption macro{std::string(name, name_length),
                              value == nullptr ? "" : std::string(value, value_length)};
  std::erase_if(macros, [&](const pp::MacroOption& old) { return old.name == macro.name; });
  macros.push_back(macro);
}

void shaderc_compile_options_set_limit(shaderc_compile_options_t options, shaderc_limit limit,
                                       int value) {
  if (static_cast<uint32_t>(limit) > shaderc_limit_max_dual_source_draw_buffers_ext)
    return Reject(options, "unknown limit");
  options->options.glsl.limits.Set(static_cast<glsl::Resource>(limit), value);
}

void shaderc_compile_options_set_vulkan_rules_relaxed(shaderc_compile_options_t options,
                                                      bool enable) {
  options->options.glsl.relaxed_vulkan =
      enable ? std::optional(glsl::RelaxedVulkanRules()) : std::nullopt;
}

void shaderc_compile_options_set_hlsl_16bit_types(shaderc_compile_options_t options, bool enable) {
  options->options.hlsl.enable_16bit_types = enable;
}

void shaderc_compile_options_set_include_callbacks(shaderc_compile_options_t options,
                                                   shaderc_include_resolve_fn resolver,
                                                   shaderc_include_result_release_fn releaser,
                                                   void* user_data) {
  options->resolver = resolver;
  options->releaser = releaser;
  options->include_data = user_data;
}

void shaderc_compile_options_set_suppress_warnings(shaderc_compile_options_t options) {
  options->options.warnings.suppress = true;
}

void shaderc_compile_options_set_warnings_as_errors(shaderc_compile_options_t options) {
  options->options.warnings.as_errors = true;
}

void shaderc_compile_options_set_target_env(shaderc_compile_options_t options,
                                            shaderc_target_env target, uint32_t version) {
  const std::optional<Target> known = TargetOf(target, version);
  if (!known) return Reject(options, "the target must be Vulkan 1.0 to 1.4, or OpenGL 4.5");
  options->options.target = *known;
  options->options.target.spirv = options->spirv.value_or(known->spirv);
}

void shaderc_compile_options_set_target_spirv(shaderc_compile_options_t options,
                                              shaderc_spirv_version version) {
  const uint32_t minor = (static_cast<uint32_t>(version) - shaderc_spirv_version_1_0) >> 8;
  if (minor > driver::kNewestSpirvMinor)
    return Reject(options, "SPIR-V's version must be 1.0 to 1.6");
  options->spirv = options->options.target.spirv = driver::SpirvVersionOf(minor);
}

void shaderc_compile_options_set_optimization_level(shaderc_compile_options_t options,
                                                    shaderc_optimization_level level) {
  if (static_cast<uint32_t>(level) > shaderc_optimization_level_performance)
    return Reject(options, "unknown level of optimisation");
  options->options.passes.level = static_cast<passes::Level>(level);
}

void shaderc_compile_options_set_generate_debug_info(shaderc_compile_options_t options) {
  options->options.spirv.lines = options->options.spirv.source_text = true;
}

void shaderc_compile_options_set_max_id_bound(shaderc_compile_options_t options,
                                              uint32_t max_id_bound) {
  options->options.max_id_bound = max_id_bound;
}

void shaderc_compile_options_set_hlsl_functionality1(shaderc_compile_options_t options,
                                                     bool enable) {
  options->options.hlsl.reflect = enable;
}

void shaderc_compile_options_set_invert_y(shaderc_compile_options_t options, bool enable) {
  options->options.linker.invert_y = enable;
}

void shaderc_compile_options_set_nan_clamp(shaderc_compile_options_t options, bool enable) {
  options->options.glsl.nan_clamp = enable;
}

void shaderc_compile_options_set_auto_bind_uniforms(shaderc_compile_options_t options,
                                                    bool enable) {
  options->options.linker.auto_map_bindings = enable;
}

void shaderc_compile_options_set_auto_map_locations(shaderc_compile_options_t options,
                                                    bool enable) {
  options->options.linker.auto_map_locations = enable;
}

void shaderc_compile_options_set_auto_combined_image_sampler(shaderc_compile_options_t options,
                                                             bool enable) {
  options->options.glsl.auto_sampled_textures = enable;
}

void shaderc_compile_options_set_preserve_bindings(shaderc_compile_options_t options, bool enable) {
  options->options.passes.preserve_bindings = enable;
}

void shaderc_compile_options_set_hlsl_io_mapping(shaderc_compile_options_t options, bool enable) {
  options->options.linker.hlsl_io_mapping = enable;
}

void shaderc_compile_options_set_hlsl_offsets(shaderc_compile_options_t options, bool enable) {
  options->options.glsl.hlsl_offsets = enable;
}

void shaderc_compile_options_set_binding_base(shaderc_compile_options_t options,
                                              shaderc_uniform_kind kind, uint32_t base) {
  SetBase(options, std::nullopt, kind, base);
}

void shaderc_compile_options_set_binding_base_for_stage(shaderc_compile_options_t options,
                                                        shaderc_shader_kind stage,
                                                        shaderc_uniform_kind kind, uint32_t base) {
  SetBase(options, StageOf(options, stage), kind, base);
}

void shaderc_compile_options_set_hlsl_register_set_and_binding(shaderc_compile_options_t options,
                                                               const char* reg, const char* set,
                                                               const char* binding) {
  Place(options, std::nullopt, reg, set, binding);
}

void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
    shaderc_compile_options_t options, shaderc_shader_kind stage, const char* reg, const char* set,
    const char* binding) {
  Place(options, StageOf(options, stage), reg, set, binding);
}

void shaderc_get_spv_version(unsigned int* version, unsigned int* revision) {
  *version = spv::Version;
  *revision = spv::Revision;
}

bool shaderc_parse_version_profile(const char* text, int* version, shaderc_profile* profile) {
  const std::optional<glsl::Version> parsed = driver::ParseGlslVersion(text);
  if (!parsed) return false;
  *version = static_cast<int>(parsed->number);
  *profile = static_cast<shaderc_profile>(parsed->profile);
  return true;
}

}  // extern "C"
#pragma GCC visibility pop
}  // namespace shale::c_api
