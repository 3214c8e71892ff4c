#include "backend/listing/spirv_tools.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "backend/listing/assembly.h"
#include "spirv-tools/libspirv.h"

#ifdef SHALE_LOAD_SPIRV_TOOLS
#include <dlfcn.h>
#include <sys/auxv.h>

#include <cstdlib>
#endif

namespace shale::listing {
namespace {

#ifdef SHALE_LOAD_SPIRV_TOOLS
// Where Bazel keeps the files that the running program needs.
std::string RunfilesFolder() {
  if (const char* folder = secure_getenv("RUNFILES_DIR")) return folder;
  return std::string(reinterpret_cast<const char*>(getauxval(AT_EXECFN))) + ".runfiles";
}

// Linking the library would double the start-up time of every compile, and few of them need it.
void* OpenLibrary() {
  const std::string folders[] = {
      "$ORIGIN/../lib/shale/",                       // In a release.
      "$ORIGIN/../external/spirv_tools/on_demand/",  // From bazel-bin/tools.
      RunfilesFolder() + "/spirv_tools/on_demand/",
      "",  // The system's.
  };
  for (const std::string& folder : folders) {
    const std::string path = folder + "libSPIRV-Tools-shared.so";
    if (void* library = dlopen(path.c_str(), RTLD_LAZY)) return library;
    // The program may have loaded an older libstdc++ than this needs. A namespace has its own.
    if (void* library = dlmopen(LM_ID_NEWLM, path.c_str(), RTLD_LAZY)) return library;
  }
  return nullptr;
}

void* Library() {
  static void* const library = OpenLibrary();
  return library;
}

bool IsAvailable() { return Library() != nullptr; }
#define SPIRV_TOOLS(function) reinterpret_cast<decltype(&(function))>(dlsym(Library(), #function))
#else
bool IsAvailable() { return true; }
#define SPIRV_TOOLS(function) function
#endif

spv_target_env EnvironmentOf(Target target) {
  static constexpr spv_target_env kUniversal[] = {
      SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2, SPV_ENV_UNIVERSAL_1_3,
      SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5, SPV_ENV_UNIVERSAL_1_6};
  return kUniversal[(static_cast<uint32_t>(target.spirv) >> 8) & 0xff];
}

// A SPIR-V version that is too new for the client is checked under the first client that has it.
spv_target_env ClientEnvironmentOf(Target target) {
  const SpirvVersion spirv = target.spirv;
  if (target.client != Client::kVulkan) {
    const bool is_opengl = target.client == Client::kOpenGL && spirv == SpirvVersion::k1_0;
    return is_opengl ? SPV_ENV_OPENGL_4_5 : EnvironmentOf(target);
  }
  if (target.vulkan_minor >= 4) return SPV_ENV_VULKAN_1_4;
  if (target.vulkan_minor == 3 || spirv == SpirvVersion::k1_6) return SPV_ENV_VULKAN_1_3;
  if (target.vulkan_minor == 2 || spirv == SpirvVersion::k1_5) return SPV_ENV_VULKAN_1_2;
  if (spirv == SpirvVersion::k1_4) return SPV_ENV_VULKAN_1_1_SPIRV_1_4;
  if (target.vulkan_minor == 1 || spirv != SpirvVersion::k1_0) return SPV_ENV_VULKAN_1_1;
  return SPV_ENV_VULKAN_1_0;
}

// Calls `action(context, &diagnostic)`, which returns an spv_result_t.
template <typename Action>
std::optional<Problem> Run(spv_target_env environment, Action action) {
  if (!IsAvailable())
    return Problem{.text = "cannot load libSPIRV-Tools-shared.so", .tools_missing = true};
  spv_context context = SPIRV_TOOLS(spvContextCreate)(environment);
  spv_diagnostic diagnostic = nullptr;
  std::optional<Problem> problem;
  if (action(context, &diagnostic) != SPV_SUCCESS) {
    problem = Problem{diagnostic != nullptr ? diagnostic->error : "SPIRV-Tools gave no reason"};
    absl::StripTrailingAsciiWhitespace(&problem->text);
    if (diagnostic != nullptr && diagnostic->isTextSource) {
      problem->line = static_cast<uint32_t>(diagnostic->position.line + 1);
      problem->column = static_cast<uint32_t>(diagnostic->position.column + 1);
    } else if (diagnostic != nullptr) {
      problem->instruction = static_cast<uint32_t>(diagnostic->position.index);
    }
  }
  SPIRV_TOOLS(spvDiagnosticDestroy)(diagnostic);
  SPIRV_TOOLS(spvContextDestroy)(context);
  return problem;
}

}  // namespace

std::optional<Problem> Validate(std::span<const uint32_t> words, Target target, BlockRules rules) {
  return Run(ClientEnvironmentOf(target), [&](spv_context context, spv_diagnostic* diagnostic) {
    spv_validator_options options = SPIRV_TOOLS(spvValidatorOptionsCreate)();
    SPIRV_TOOLS(spvValidatorOptionsSetRelaxBlockLayout)(options, rules >= BlockRules::kRelaxed);
    SPIRV_TOOLS(spvValidatorOptionsSetScalarBlockLayout)(options, rules >= BlockRules::kScalar);
    SPIRV_TOOLS(spvValidatorOptionsSetWorkgroupScalarBlockLayout)(options,
                                                                  rules >= BlockRules::kScalar);
    SPIRV_TOOLS(spvValidatorOptionsSetSkipBlockLayout)(options, rules == BlockRules::kUnchecked);
    // These only ask whether the device has a feature, which a compiler cannot know.
    SPIRV_TOOLS(spvValidatorOptionsSetAllowLocalSizeId)(options, true);
    SPIRV_TOOLS(spvValidatorOptionsSetAllowOffsetTextureOperand)(options, true);
    SPIRV_TOOLS(spvValidatorOptionsSetAllowVulkan32BitBitwise)(options, true);
    spv_const_binary_t binary{words.data(), words.size()};
    const spv_result_t result =
        SPIRV_TOOLS(spvValidateWithOptions)(context, options, &binary, diagnostic);
    SPIRV_TOOLS(spvValidatorOptionsDestroy)(options);
    return result;
  });
}

std::optional<Problem> Disassemble(std::span<const uint32_t> words, std::string& text) {
  if (std::optional<std::string> assembly = AssemblyOf(words)) {
    text = *std::move(assembly);
    return std::nullopt;
  }
  // SPIRV-Tools knows more instruction sets, and can say what is wrong with a module.
  return Run(SPV_ENV_UNIVERSAL_1_6, [&](spv_context context, spv_diagnostic* diagnostic) {
    constexpr uint32_t kStyle =
        SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
    spv_text made = nullptr;
    const spv_result_t result = SPIRV_TOOLS(spvBinaryToText)(context, words.data(), words.size(),
                                                             kStyle, &made, diagnostic);
    if (result == SPV_SUCCESS) text.assign(made->str, made->length);
    SPIRV_TOOLS(spvTextDestroy)(made);
    return result;
  });
}

std::optional<Problem> Assemble(std::string_view text, Target target,
                                std::vector<uint32_t>& words) {
  return Run(EnvironmentOf(target), [&](spv_context context, spv_diagnostic* diagnostic) {
    spv_binary made = nullptr;
    const spv_result_t result =
        SPIRV_TOOLS(spvTextToBinary)(context, text.data(), text.size(), &made, diagnostic);
    if (result == SPV_SUCCESS) words.assign(made->code, made->code + made->wordCount);
    SPIRV_TOOLS(spvBinaryDestroy)(made);
    return result;
  });
}

}  // namespace shale::listing
