#include "testing/fuzz/targets.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "frontend/hlsl/options.h"
#include "middle/base/target.h"
#include "middle/passes/options.h"
#include "tools/commands/commands.h"
#include "tools/driver/compile.h"
#include "tools/driver/file_system.h"
#include "tools/driver/options.h"
#include "tools/driver/presets.h"
#include "tools/driver/render.h"
#include "tools/driver/report.h"
#include "tools/driver/targets.h"

namespace shale::fuzz {
namespace {

using driver::Extra;
using driver::Options;

// Every file holds the input, so that it can include itself, or be its own file of options.
class Mirror final : public driver::FileSystem {
 public:
  explicit Mirror(std::string_view text) : text_(text) {}

  int Read(const std::string& /*path*/, size_t /*limit*/, std::string& contents) override {
    contents = text_;
    return 0;
  }

 private:
  std::string_view text_;
};

// Options that change what is generated. Each is harmless to the language that it is not for.
using Variation = void (*)(Options&);
constexpr Variation kVariations[] = {
    [](Options& o) { o.target = driver::VulkanTarget(1); },
    [](Options& o) { o.target = driver::VulkanTarget(2); },
    [](Options& o) { o.target = {.vulkan_minor = 1, .spirv = SpirvVersion::k1_4}; },
    [](Options& o) { o.passes.level = passes::Level::kSize; },
    [](Options& o) { o.passes.preserve_bindings = o.passes.preserve_interface = true; },
    [](Options& o) { o.linker.invert_y = o.hlsl.dx_position_w = true; },
    [](Options& o) { o.glsl.hlsl_offsets = o.hlsl.row_major = true; },
    [](Options& o) { o.glsl.auto_sampled_textures = o.hlsl.flatten_resource_arrays = true; },
    [](Options& o) { o.glsl.no_storage_format = o.hlsl.unknown_image_format = true; },
    [](Options& o) { o.glsl.relaxed_errors = o.hlsl.dx9_compatible = true; },
    [](Options& o) { o.glsl.nan_clamp = o.hlsl.enable_16bit_types = true; },
    [](Options& o) { o.glsl.discard_terminates = o.hlsl.pack_stage_variables = true; },
    [](Options& o) { o.glsl.relaxed_vulkan.emplace(); },
    [](Options& o) { o.hlsl.layout = hlsl::LayoutRules::kDirect3D; },
    [](Options& o) { o.hlsl.layout = hlsl::LayoutRules::kOpenGL; },
    [](Options& o) { o.hlsl.layout = hlsl::LayoutRules::kScalar; },
    [](Options& o) { o.hlsl.version = hlsl::LanguageVersion::k2016; },
    [](Options& o) { o.hlsl.library = true; },
    [](Options& o) { o.hlsl.reflect = o.hlsl.maximal_reconvergence = true; },
    [](Options& o) { o.hlsl.nonzero_base_instance = o.hlsl.nonzero_base_vertex = true; },
    [](Options& o) { o.hlsl.vulkan_memory_model = true; },
};

// Letters choose: `a` is the first variation or stage, and `@` sets no switch.
struct Choices {
  explicit Choices(std::string_view input) {
    if (input.ends_with('\n')) input.remove_suffix(1);
    if (input.size() < 3) return;
    variation = static_cast<uint8_t>(input[input.size() - 3] - 'a');
    stage = static_cast<Stage>(static_cast<uint8_t>(input[input.size() - 2] - 'a') % kStageCount);
    const auto bit = [switches = input.back()](int n) { return (switches >> n & 1) != 0; };
    optimize = bit(0);
    other_dialect = bit(1);
    old_target = bit(2);
    debug_info = bit(3);
    describe = bit(4);
  }

  size_t variation = std::size(kVariations);  // None, if past the last.
  Stage stage = Stage::kVertex;
  bool optimize = false;
  // OpenGL for GLSL, glslang's conventions for HLSL, HLSL to preprocess.
  bool other_dialect = false;
  bool old_target = false;
  bool debug_info = false;
  bool describe = false;
};

void Apply(const Choices& choices, Options& options) {
  // Lower than the defaults, so that a bomb is over quickly under the sanitizers.
  options.limits = {.source_bytes = 1 << 20,
                    .include_depth = 8,
                    .macro_tokens = 1 << 15,
                    .template_instances = 200,
                    .value_scalars = 1 << 14,
                    .instructions = 1 << 16,
                    .errors = 50};
  options.target =
      choices.old_target ? Target() : Target{.vulkan_minor = 3, .spirv = SpirvVersion::k1_6};
  options.validation = driver::Validation::kAlways;
  options.passes = {.level = choices.optimize ? passes::Level::kSpeed : passes::Level::kNone,
                    .verify = true};
  options.spirv.lines = options.spirv.debug_info = choices.debug_info;
  if (choices.describe) options.extras = {Extra::kTree, Extra::kIr, Extra::kReflection};
  if (choices.variation < std::size(kVariations)) kVariations[choices.variation](options);
}

driver::Result Compile(std::string_view text, Stage stage, const Options& options) {
  Mirror files(text);
  return driver::Compile({.name = "input", .text = text, .stage = stage}, options, &files);
}

// The IR must be sound. A module must be valid, unless it holds the user's own SPIR-V.
std::string FindFault(std::string_view text, Stage stage, Options options) {
  const driver::Result result = Compile(text, stage, options);
  const std::string messages = driver::RenderText(result.reports);
  const auto has = [&](std::string_view name) {
    return std::ranges::count(result.reports, name, &driver::Report::name) != 0;
  };
  if (has("internal-ir")) return messages;
  if (!has("invalid-module")) return "";
  options.validation = driver::Validation::kWithInlineSpirv;
  return Compile(text, stage, options).ok() ? messages : "";
}

std::string Preprocessor(std::string_view input) {
  const Choices choices(input);
  Options options = driver::GlslcOptions();
  Apply(choices, options);
  options.language = choices.other_dialect ? driver::Language::kHlsl : driver::Language::kGlsl;
  options.goal = driver::Goal::kPreprocess;
  return FindFault(input, choices.stage, options);
}

std::string Glsl(std::string_view input) {
  const Choices choices(input);
  Options options = driver::GlslcOptions();
  Apply(choices, options);
  if (choices.other_dialect) options.target = {.client = Client::kOpenGL};
  options.linker.auto_map_bindings = options.linker.auto_map_locations = true;
  return FindFault(input, choices.stage, options);
}

std::string Hlsl(std::string_view input) {
  const Choices choices(input);
  Options options = choices.other_dialect ? driver::GlslcOptions() : driver::DxcOptions();
  Apply(choices, options);
  options.language = driver::Language::kHlsl;
  if (!choices.other_dialect) options.hlsl.shader_model = 68;
  return FindFault(input, choices.stage, options);
}

std::string Commands(std::string_view input) {
  const std::vector<std::string> arguments = absl::StrSplit(std::string(input), '\n');
  Mirror files(input);
  for (const auto parse : {cli::ParseCompile, cli::ParseGlslang, cli::ParseDxc})
    parse(arguments, files);
  return "";
}

}  // namespace

Entry TargetNamed(std::string_view name) {
  if (name == "preprocessor") return Preprocessor;
  if (name == "glsl") return Glsl;
  if (name == "hlsl") return Hlsl;
  return name == "commands" ? Commands : nullptr;
}

}  // namespace shale::fuzz
