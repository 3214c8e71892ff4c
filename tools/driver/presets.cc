#include "tools/driver/presets.h"

#include <algorithm>
#include <charconv>

namespace shale::driver {

Options GlslcOptions() {
  Options options;
  options.preprocessor.include_needs_extension = false;
  options.glsl.default_version = 110;
  options.glsl.limits = decltype(options.glsl.limits)::GlslcDefaults();
  return options;
}

Options DxcOptions() {
  Options options;
  options.language = Language::kHlsl;
  options.validation = Validation::kWithInlineSpirv;
  options.preprocessor.include_needs_extension = false;
  options.hlsl.conventions = hlsl::Conventions::kDxc;
  options.hlsl.version = hlsl::LanguageVersion::k2021;
  options.hlsl.shader_model = 60;
  options.passes.level = passes::Level::kSpeed;
  return options;
}

void StripNamesIfOptimized(Options& options) {
  spirv::Options& spirv = options.spirv;
  if (options.passes.level != passes::Level::kNone) spirv.names = spirv.lines || spirv.debug_info;
}

std::optional<glsl::Version> ParseGlslVersion(std::string_view text) {
  static constexpr uint16_t kNumbers[] = {100, 110, 120, 130, 140, 150, 300, 310, 320,
                                          330, 400, 410, 420, 430, 440, 450, 460};
  // In the order of ast::Profile.
  static constexpr char kProfiles[][14] = {"", "core", "compatibility", "es"};
  uint32_t number = 0;
  const char* end = text.data() + text.size();
  const std::string_view suffix(std::from_chars(text.data(), end, number).ptr, end);
  const auto* profile =
      std::ranges::find_if(kProfiles, [&](const char* name) { return suffix == name; });
  if (!std::ranges::binary_search(kNumbers, number) || profile == std::end(kProfiles))
    return std::nullopt;
  return glsl::Version{number, static_cast<ast::Profile>(profile - kProfiles)};
}

}  // namespace shale::driver
