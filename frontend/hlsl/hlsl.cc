#include "frontend/hlsl/hlsl.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "frontend/hlsl/headers/headers.h"
#include "frontend/hlsl/interface/entry_points.h"
#include "frontend/hlsl/parser/declarations.h"
#include "frontend/hlsl/parser/instances.h"
#include "frontend/hlsl/parser/parser.h"
#include "frontend/hlsl/parser/variables.h"
#include "frontend/preprocessor/preprocessor.h"
#include "frontend/preprocessor/text.h"

namespace shale::hlsl {
namespace {

constexpr Warning<> kBadPackMatrix{
    "bad-pragma", "'pack_matrix' takes '(row_major)' or '(column_major)', so this is ignored"};

// The values of __SHADER_TARGET_STAGE, which the other names stand for.
struct StageMacro {
  std::string_view name;
  uint32_t value;
};
constexpr StageMacro kLibraryMacro{"__SHADER_STAGE_LIBRARY", 6};
constexpr StageMacro kStageMacros[] = {{"__SHADER_STAGE_VERTEX", 1},
                                       {"__SHADER_STAGE_HULL", 3},
                                       {"__SHADER_STAGE_DOMAIN", 4},
                                       {"__SHADER_STAGE_GEOMETRY", 2},
                                       {"__SHADER_STAGE_PIXEL", 0},
                                       {"__SHADER_STAGE_COMPUTE", 5},
                                       {"__SHADER_STAGE_AMPLIFICATION", 14},
                                       {"__SHADER_STAGE_MESH", 13},
                                       kLibraryMacro};

// Tells the preprocessor what HLSL predefines, and hears its pragmas.
class Host final : public pp::Host {
 public:
  Host(Compilation& compilation, const Options& options)
      : compilation_(compilation), options_(options) {}

  void set_context(Context* context) { context_ = context; }

  void OnPragma(SourceLoc loc, std::span<const pp::Token> tokens) override {
    const auto is = [&](size_t i, std::string_view text) {
      return i < tokens.size() &&
             absl::EqualsIgnoreCase(pp::Spelling(compilation_.names, tokens[i]), text);
    };
    if (context_ == nullptr || !is(0, "pack_matrix")) return;
    if (!is(1, "(") || !(is(2, "row_major") || is(2, "column_major")) || !is(3, ")")) {
      return compilation_.diagnostics.Report(loc, kBadPackMatrix);
    }
    context_->row_major = is(2, "row_major");
  }

  bool ExpandsBeforePasting() override { return options_.conventions == Conventions::kGlslang; }

  std::string_view Predefined(std::string_view name) override {
    if (options_.conventions == Conventions::kGlslang) {
      return name == "VULKAN" && compilation_.target.client == Client::kVulkan ? "100" : "";
    }
    if (name == "__hlsl_dx_compiler" || name == "__spirv__") return "1";
    if (name == "__HLSL_ENABLE_16_BIT") return options_.enable_16bit_types ? "1" : "";
    if (name == "__HLSL_VERSION") return Number(Raw(options_.version));
    if (name == "__SHADER_TARGET_MAJOR") return Number(options_.shader_model / 10u);
    if (name == "__SHADER_TARGET_MINOR") return Number(options_.shader_model % 10u);
    if (name == "__SPIRV_MAJOR_VERSION__") return Number(Raw(compilation_.target.spirv) >> 16);
    if (name == "__SPIRV_MINOR_VERSION__")
      return Number(Raw(compilation_.target.spirv) >> 8 & 0xff);
    if (name == "__SHADER_TARGET_STAGE") {
      const bool is_library = options_.library || options_.stage > Stage::kMesh;
      return Number(is_library ? kLibraryMacro.value : kStageMacros[Raw(options_.stage)].value);
    }
    for (const StageMacro& macro : kStageMacros) {
      if (name == macro.name) return Number(macro.value);
    }
    return {};
  }

  std::string_view BuiltinHeader(std::string_view name) override { return StandardHeader(name); }
  bool HasFeature(std::string_view name) override { return name == "hlsl_vk_buffer_pointer"; }

 private:
  std::string_view Number(uint32_t value) const {
    return compilation_.arena.Copy(absl::StrCat(value));
  }

  Compilation& compilation_;
  const Options& options_;
  Context* context_ = nullptr;
};

}  // namespace

ast::Unit Parse(ast::Tree& tree, FileId file, const pp::Options& preprocessor_options,
                const Options& options) {
  ast::Unit unit(tree.compilation.arena);
  unit.file = file;
  unit.language = spv::SourceLanguage::HLSL;
  unit.version = options.shader_model * 10u;

  Host host(tree.compilation, options);
  pp::Preprocessor preprocessor(tree.compilation, pp::Language::kHlsl, file, preprocessor_options,
                                host);
  Parser parser(tree, unit, preprocessor, options);
  host.set_context(&parser);
  ParseUnit(parser);
  CheckRequiredBodies(parser);
  CheckMembersAreDefined(parser);
  FinishUnit(parser);
  return unit;
}

std::string Preprocess(Compilation& compilation, FileId file,
                       const pp::Options& preprocessor_options, const Options& options) {
  Host host(compilation, options);
  pp::Preprocessor preprocessor(compilation, pp::Language::kHlsl, file, preprocessor_options, host);
  return pp::WriteText(preprocessor);
}

}  // namespace shale::hlsl
