#include "frontend/hlsl/test_support.h"

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/hlsl/hlsl.h"
#include "middle/base/diagnostics.h"

namespace shale::hlsl {
namespace {

constexpr Target kTarget{.vulkan_minor = 3, .spirv = SpirvVersion::k1_6};
// Lower than the default, so that the tests of it are quick.
constexpr Limits kLimits{.instructions = 1 << 18};

}  // namespace

Options Modern() {
  return {.conventions = Conventions::kDxc,
          .version = LanguageVersion::k2021,
          .shader_model = 66,
          .library = true};
}

Options Modern(Stage stage) {
  Options options = Modern();
  options.stage = stage;
  options.library = false;
  return options;
}

Options Legacy(Stage stage) { return {.stage = stage, .require_entry_point = false}; }

Parsed::Parsed(std::string_view source, const Options& options)
    : compilation(kTarget, kLimits),
      tree(compilation),
      unit(Parse(tree, compilation.sources.AddFile("test.hlsl", source), {}, options)) {}

const ast::Variable& Parsed::Global(std::string_view name) const {
  for (const ast::VariableId id : unit.globals) {
    if (tree.Text(tree[id].name) == name) return tree[id];
  }
  std::abort();
}

std::vector<std::string> Messages(std::string_view source, const Options& options) {
  const Parsed parsed(source, options);
  std::vector<std::string> errors;
  for (const Diagnostic& diagnostic : parsed.compilation.diagnostics.all()) {
    if (diagnostic.severity == Severity::kError)
      errors.push_back(std::string(diagnostic.name) + ": " + std::string(diagnostic.text));
  }
  return errors;
}

std::vector<std::string> Errors(std::string_view source, const Options& options) {
  std::vector<std::string> names = Messages(source, options);
  for (std::string& name : names) name.resize(name.find(':'));
  return names;
}

std::vector<std::string> Faults(std::string_view source, const Options& options) {
  const std::string questions = R"(
    template <class A, class B> struct Same { static const bool value = false; };
    template <class A> struct Same<A, A> { static const bool value = true; };
    #define SAME(...) static_assert(Same<__VA_ARGS__>::value, #__VA_ARGS__)
    #define TYPE(expression, ...) SAME(decltype(expression), __VA_ARGS__)
  )";
  return Messages(questions + std::string(source), options);
}

}  // namespace shale::hlsl
