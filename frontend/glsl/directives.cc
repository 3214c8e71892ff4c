#include "frontend/glsl/directives.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/builtins/availability.h"
#include "frontend/builtins/extension.h"
#include "frontend/glsl/features.h"
#include "middle/base/diagnostics.h"
#include "middle/base/spelling.h"
#include "middle/base/target.h"

namespace shale::glsl {
namespace {

using ast::Profile;
using builtins::Behavior;
using builtins::Extension;
using Text = std::string_view;

constexpr uint16_t kEsVersions[] = {100, 300, 310, 320};
constexpr uint16_t kDesktopVersions[] = {110, 120, 130, 140, 150, 330, 400,
                                         410, 420, 430, 440, 450, 460};

bool IsEsVersion(uint32_t number) { return std::ranges::count(kEsVersions, number) != 0; }

Profile ProfileNamed(Text name) {
  if (name == "es") return Profile::kEs;
  if (name == "core") return Profile::kCore;
  return name == "compatibility" ? Profile::kCompatibility : Profile::kNone;
}

Profile DefaultProfile(uint32_t number) {
  if (IsEsVersion(number)) return Profile::kEs;
  return number >= 150 ? Profile::kCore : Profile::kNone;
}

struct NamedPragma {
  char name[28];
  Pragma pragma;
};
constexpr NamedPragma kPragmas[] = {
    {"use_vulkan_memory_model", Pragma::kVulkanMemoryModel},
    {"use_storage_buffer", Pragma::kStorageBufferClass},
    {"use_variable_pointers", Pragma::kVariablePointers},
    {"use_replicated_composites", Pragma::kReplicatedComposites},
    {"promote_uint32_indices", Pragma::kPromoteIndices},
    {"shader_64bit_indexing", Pragma::k64BitIndexing},
};

// By Stage.
constexpr char kStageMacros[kStageCount][36] = {
    "GL_VERTEX_SHADER",
    "GL_TESSELLATION_CONTROL_SHADER",
    "GL_TESSELLATION_EVALUATION_SHADER",
    "GL_GEOMETRY_SHADER",
    "GL_FRAGMENT_SHADER",
    "GL_COMPUTE_SHADER",
    "GL_TASK_SHADER_NV",
    "GL_MESH_SHADER_NV",
    "GL_RAY_GENERATION_SHADER_EXT",
    "GL_INTERSECTION_SHADER_EXT",
    "GL_ANY_HIT_SHADER_EXT",
    "GL_CLOSEST_HIT_SHADER_EXT",
    "GL_MISS_SHADER_EXT",
    "GL_CALLABLE_SHADER_EXT",
};

void ReportUnknownExtension(Diagnostics& diagnostics, SourceLoc loc, Text name, bool required) {
  constexpr Error<Text> kRequired{"unknown-extension", "the extension {0} is not supported"};
  constexpr Warning<Text> kWanted{"unknown-extension", "the extension {0} is not supported"};
  constexpr Note<Text> kNearest{"did-you-mean", "did you mean {0}?"};
  if (required) {
    diagnostics.Report(loc, kRequired, name);
  } else {
    diagnostics.Report(loc, kWanted, name);
  }
  NearestName nearest(name);
  for (Extension known : builtins::AllExtensions()) nearest.Consider(builtins::NameOf(known));
  if (!nearest.best().empty()) diagnostics.Report(loc, kNearest, nearest.best());
}

// The first version of SPIR-V in which an extension can be expressed.
SpirvVersion LeastSpirvFor(Extension extension) {
  const bool needs_1_4 =
      extension == Extension::EXT_ray_tracing || extension == Extension::EXT_mesh_shader;
  return needs_1_4 ? SpirvVersion::k1_4 : SpirvVersion::k1_0;
}

}  // namespace

Directives::Directives(Compilation& compilation, Stage stage, const Options& options)
    : requested(compilation.arena),
      compilation_(compilation),
      diagnostics_(compilation.diagnostics),
      options_(options) {
  dialect.stage = stage;
  dialect.client = compilation.target.client;
}

// GLSL 4.60, 3.3. After an error, gives the version that was most likely meant.
Version Directives::CheckVersion(const pp::VersionDirective& directive) {
  constexpr Error<uint32_t> kUnknown{"unknown-version", "there is no version {0} of GLSL or ESSL"};
  constexpr Error<Text> kUnknownProfile{
      "unknown-profile", "'{0}' is not a profile; use 'core', 'compatibility' or 'es'"};
  constexpr Error<uint32_t, Text> kWrongProfile{"wrong-profile",
                                                "version {0} has no '{1}' profile"};
  constexpr Error<uint32_t> kNeedsEs{"missing-profile", "version {0} must be written '{0} es'"};
  constexpr Error<> kNotFirst{"version-not-on-first-line",
                              "in ESSL 3.00 and later, #version must be on the first line"};
  const SourceLoc loc = directive.loc;
  const uint32_t number = directive.number;
  const Profile written = ProfileNamed(directive.profile);
  if (!IsEsVersion(number) && std::ranges::count(kDesktopVersions, number) == 0) {
    diagnostics_.Report(loc, kUnknown, number);
    return written == Profile::kEs ? Version{320, Profile::kEs} : Version{460, Profile::kCore};
  }
  const bool modern_es = IsEsVersion(number) && number != 100;
  if (modern_es && !directive.on_first_line && !options_.relaxed_errors)
    diagnostics_.Report(loc, kNotFirst);
  if (directive.profile.empty()) {
    if (modern_es) diagnostics_.Report(loc, kNeedsEs, number);
  } else if (written == Profile::kNone) {
    diagnostics_.Report(loc, kUnknownProfile, directive.profile);
  } else if (number < 150 || modern_es != (written == Profile::kEs)) {
    diagnostics_.Report(loc, kWrongProfile, number, directive.profile);
  } else {
    return {number, written};
  }
  return {number, DefaultProfile(number)};
}

// GL_KHR_vulkan_glsl and GL_ARB_gl_spirv.
void Directives::CheckTarget(SourceLoc loc, Version& version) {
  constexpr Error<Text> kTooOld{"version-too-old",
                                "compiling to SPIR-V needs #version {0} or later"};
  constexpr Error<> kCompatibility{"compatibility-profile",
                                   "the compatibility profile cannot be compiled to SPIR-V"};
  if (dialect.client == Client::kNone) return;
  const bool es = version.profile == Profile::kEs;
  const bool vulkan = dialect.client == Client::kVulkan;
  if (version.profile == Profile::kCompatibility) diagnostics_.Report(loc, kCompatibility);
  const uint32_t least_desktop = vulkan ? 140 : 330;
  if (version.number >= (es ? 310 : least_desktop)) return;
  diagnostics_.Report(loc, kTooOld, vulkan ? "140, 310 es" : "330, 310 es");
  const bool meant_es = es && version.number != 100;
  version = meant_es ? Version{310, Profile::kEs} : Version{460, Profile::kCore};
}

pp::Dialect Directives::OnVersion(const pp::VersionDirective& directive) {
  Version version{options_.default_version};
  if (options_.forced_version) {
    version = *options_.forced_version;
  } else if (directive.number != 0) {
    version = CheckVersion(directive);
  }
  if (version.profile == Profile::kNone) version.profile = DefaultProfile(version.number);
  CheckTarget(directive.loc, version);
  profile = version.profile;
  dialect.version = static_cast<uint16_t>(version.number);
  dialect.es = profile == Profile::kEs;
  dialect.compatibility = profile == Profile::kCompatibility;
  // Rectangle textures are older than #extension, and so are on unless a directive turns them off.
  if (!dialect.es) dialect.Set(Extension::ARB_texture_rectangle, Behavior::kEnable);
  return {version.number, dialect.es};
}

void Directives::CheckStage(SourceLoc loc) {
  const auto require = [&](Stages stages, const builtins::Availability& feature) {
    if (!stages.Has(dialect.stage) || dialect.Has(feature)) return;
    const Text what = compilation_.arena.Join({"a ", StageName(dialect.stage), " shader"});
    dialect.Require(feature, diagnostics_, loc, what);
  };
  require(Stage::kGeometry, feature::kGeometry);
  require(feature::kTessellationStages, feature::kTessellation);
  require(Stage::kCompute, feature::Since(420, 310).Or(Extension::ARB_compute_shader));
  require(feature::kMeshStages, feature::kMeshShading);
  require(feature::kRayStages, feature::Since(460, builtins::kNever));
}

void Directives::OnExtension(SourceLoc loc, Text name, pp::ExtensionBehavior written) {
  constexpr Error<> kEnableAll{"enable-all-extensions", "'all' can only be 'warn' or 'disable'"};
  constexpr Error<Text> kNeedsSpirv{"needs-spirv-version", "{0} needs SPIR-V 1.4 or later"};
  constexpr Warning<Text> kTooOld{"version-too-old", "{0} needs version 400, so it stays disabled"};
  const Behavior behavior = written == pp::ExtensionBehavior::kDisable ? Behavior::kDisable
                            : written == pp::ExtensionBehavior::kWarn  ? Behavior::kWarn
                                                                       : Behavior::kEnable;
  ++generation;
  if (name == "all") {
    if (behavior == Behavior::kEnable) return diagnostics_.Report(loc, kEnableAll);
    return dialect.SetAll(behavior);
  }
  const Extension extension = builtins::FindExtension(name);
  if (extension == Extension::kNone) {
    const bool required = written == pp::ExtensionBehavior::kRequire;
    return ReportUnknownExtension(diagnostics_, loc, name, required);
  }
  if (extension == Extension::ARB_gpu_shader_int64 && !dialect.es && dialect.version < 400)
    return diagnostics_.Report(loc, kTooOld, name);
  dialect.Set(extension, behavior);
  if (behavior == Behavior::kDisable) return;
  if (compilation_.target.spirv < LeastSpirvFor(extension))
    diagnostics_.Report(loc, kNeedsSpirv, name);
  if (std::ranges::count(requested, extension) == 0) requested.push_back(extension);
}

bool Directives::Spells(std::span<const pp::Token> tokens, View<Text> words) const {
  return std::ranges::equal(tokens, words, {},
                            [&](pp::Token token) { return Spelling(compilation_.names, token); });
}

// `#pragma optimize(on)` and `#pragma debug(off)`, which change nothing here.
void Directives::CheckSwitchPragma(SourceLoc loc, Text name, std::span<const pp::Token> rest) {
  constexpr Error<Text> kMalformed{"malformed-pragma", "expected '{0}(on)' or '{0}(off)'"};
  const bool has_one_argument = rest.size() == 3 && rest[0].is(pp::TokenKind::kLeftParen) &&
                                rest[2].is(pp::TokenKind::kRightParen);
  constexpr Error<Text> kInFunction{"misplaced-pragma",
                                    "'#pragma {0}' cannot be inside a function"};
  if (!has_one_argument) diagnostics_.Report(loc, kMalformed, name);
  if (inside_function && dialect.client == Client::kNone)
    diagnostics_.Report(loc, kInFunction, name);
}

// GLSL 4.60, 4.8.1.
void Directives::OnStandardPragma(SourceLoc loc, std::span<const pp::Token> rest) {
  constexpr Error<> kInFragment{"invariant-all-in-fragment-shader",
                                "a fragment shader cannot make all its outputs invariant"};
  if (!Spells(rest, {"invariant", "(", "all", ")"})) return;
  if (dialect.es && dialect.version >= 300 && dialect.stage == Stage::kFragment)
    diagnostics_.Report(loc, kInFragment);
  pragmas.Add(Pragma::kInvariantAll);
}

void Directives::OnPragma(SourceLoc loc, std::span<const pp::Token> tokens) {
  constexpr Error<Text> kTakesNothing{"malformed-pragma", "nothing may follow '{0}'"};
  constexpr Error<> kNeedsSpirv{"needs-spirv-version",
                                "'use_variable_pointers' needs SPIR-V 1.3 or later"};
  if (tokens.empty()) return;
  const Text name = Spelling(compilation_.names, tokens.front());
  const std::span<const pp::Token> rest = tokens.subspan(1);
  if (name == "optimize" || name == "debug") return CheckSwitchPragma(loc, name, rest);
  if (name == "STDGL") return OnStandardPragma(loc, rest);
  for (const NamedPragma& known : kPragmas) {
    if (name != known.name || dialect.client == Client::kNone) continue;
    if (!rest.empty()) diagnostics_.Report(loc, kTakesNothing, name);
    if (known.pragma == Pragma::kVariablePointers && compilation_.target.spirv < SpirvVersion::k1_3)
      diagnostics_.Report(loc, kNeedsSpirv);
    pragmas.Add(known.pragma);
  }
}

Text Directives::Predefined(Text name) {
  const auto when = [](bool defined, Text value = "1") { return defined ? value : Text(); };
  if (name == "VULKAN") return when(dialect.client == Client::kVulkan, "100");
  if (name == "GL_SPIRV") return when(dialect.client == Client::kOpenGL, "100");
  if (name == "GL_ES") return when(dialect.es);
  if (name == "GL_es_profile") return when(dialect.es && dialect.version >= 300);
  if (name == "GL_core_profile") return when(!dialect.es && dialect.version >= 150);
  if (name == "GL_compatibility_profile") return when(profile == Profile::kCompatibility);
  if (name == "GL_FRAGMENT_PRECISION_HIGH") return when(dialect.es || dialect.version >= 130);
  if (name == kStageMacros[Raw(dialect.stage)]) return when(!dialect.es);
  const Extension extension = builtins::FindExtension(name);
  return when(extension != Extension::kNone &&
              builtins::IsOffered(extension, dialect.version, dialect.es));
}

}  // namespace shale::glsl
