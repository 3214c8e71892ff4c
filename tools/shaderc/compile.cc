// The compiles and results of the C API.

#include "tools/driver/compile.h"

#include <string>
#include <string_view>
#include <utility>

#include "backend/listing/spirv_tools.h"
#include "shaderc/shaderc.h"
#include "tools/driver/assembly.h"
#include "tools/driver/render.h"
#include "tools/shaderc/objects.h"

namespace shale::c_api {
namespace {

enum class Form : uint8_t { kModule, kAssembly, kPreprocessed };

// The preprocessor copies each result, so only the last is held.
class CallbackIncluder final : public pp::Includer {
 public:
  explicit CallbackIncluder(const shaderc_compile_options& options) : options_(options) {}
  CallbackIncluder(const CallbackIncluder&) = delete;
  CallbackIncluder& operator=(const CallbackIncluder&) = delete;
  ~CallbackIncluder() override { Release(); }

  pp::IncludeResult Include(const pp::IncludeRequest& request) override {
    // Resolvers often point their result at these.
    name_ = request.name;
    includer_ = request.includer;
    // As in C, a "name" that is not found is looked for as a <name>.
    if (request.angled || !Resolve(shaderc_include_type_relative, request.depth))
      Resolve(shaderc_include_type_standard, request.depth);
    if (last_ == nullptr) return {};
    return {{last_->source_name, last_->source_name_length},
            {last_->content, last_->content_length}};
  }

 private:
  bool Resolve(shaderc_include_type type, size_t depth) {
    Release();
    last_ = options_.resolver(options_.include_data, name_.c_str(), type, includer_.c_str(), depth);
    return last_ != nullptr && last_->source_name_length != 0;
  }

  void Release() {
    shaderc_include_result* result = std::exchange(last_, nullptr);
    if (result != nullptr && options_.releaser != nullptr)
      options_.releaser(options_.include_data, result);
  }

  const shaderc_compile_options& options_;
  std::string name_;
  std::string includer_;
  shaderc_include_result* last_ = nullptr;
};

shaderc_compilation_status StatusOf(const driver::Report& error) {
  if (error.name == "no-stage") return shaderc_compilation_status_invalid_stage;
  if (error.name == "assembly") return shaderc_compilation_status_invalid_assembly;
  if (error.name == "invalid-module") return shaderc_compilation_status_validation_error;
  if (error.name == "option") return shaderc_compilation_status_configuration_error;
  if (error.name == "disassembly") return shaderc_compilation_status_internal_error;
  return shaderc_compilation_status_compilation_error;
}

shaderc_compilation_result_t Wrap(driver::Result made, Form form) {
  auto* result = new shaderc_compilation_result;
  if (made.ok() && form == Form::kPreprocessed) {
    result->text = std::move(made.preprocessed);
  } else if (made.ok() && form == Form::kModule) {
    result->words = std::move(made.modules[0].words);
  } else if (made.ok()) {
    if (const auto problem = listing::Disassemble(made.modules[0].words, result->text)) {
      made.reports.push_back({.name = "disassembly", .text = problem->text});
    }
  }
  for (const driver::Report& report : made.reports) {
    if (report.severity != Severity::kError) {
      ++result->warnings;
    } else if (result->errors++ == 0) {
      result->status = StatusOf(report);
    }
  }
  result->messages = driver::RenderText(made.reports);
  return result;
}

shaderc_compilation_result_t Mistake(const char* text) {
  return Wrap({.reports = {{.name = "option", .text = text}}}, Form::kModule);
}

shaderc_compilation_result_t Compile(Form form, std::string_view text, shaderc_shader_kind kind,
                                     const char* file_name, const char* entry_point,
                                     shaderc_compile_options_t given) {
  shaderc_compile_options own = given != nullptr ? *given : shaderc_compile_options();
  if (own.mistake != nullptr) return Mistake(own.mistake);
  if (file_name == nullptr) return Mistake("the source's name is null");
  driver::Options& options = own.options;
  CallbackIncluder includer(own);
  if (own.resolver != nullptr) options.preprocessor.includer = &includer;
  if (entry_point != nullptr) options.hlsl.entry_point = entry_point;
  if (form == Form::kPreprocessed) options.goal = driver::Goal::kPreprocess;
  driver::StripNamesIfOptimized(options);
  driver::Source source = SourceOfKind(kind);
  source.name = file_name;
  source.text = text;
  return Wrap(driver::Compile(source, options), form);
}

}  // namespace

driver::Source SourceOfKind(shaderc_shader_kind kind) {
  // In the order of Stage.
  static constexpr std::pair<shaderc_shader_kind, shaderc_shader_kind> kKinds[kStageCount] = {
      {shaderc_vertex_shader, shaderc_glsl_default_vertex_shader},
      {shaderc_tess_control_shader, shaderc_glsl_default_tess_control_shader},
      {shaderc_tess_evaluation_shader, shaderc_glsl_default_tess_evaluation_shader},
      {shaderc_geometry_shader, shaderc_glsl_default_geometry_shader},
      {shaderc_fragment_shader, shaderc_glsl_default_fragment_shader},
      {shaderc_compute_shader, shaderc_glsl_default_compute_shader},
      {shaderc_task_shader, shaderc_glsl_default_task_shader},
      {shaderc_mesh_shader, shaderc_glsl_default_mesh_shader},
      {shaderc_raygen_shader, shaderc_glsl_default_raygen_shader},
      {shaderc_intersection_shader, shaderc_glsl_default_intersection_shader},
      {shaderc_anyhit_shader, shaderc_glsl_default_anyhit_shader},
      {shaderc_closesthit_shader, shaderc_glsl_default_closesthit_shader},
      {shaderc_miss_shader, shaderc_glsl_default_miss_shader},
      {shaderc_callable_shader, shaderc_glsl_default_callable_shader},
  };
  for (uint32_t i = 0; i < kStageCount; ++i) {
    if (kind == kKinds[i].first) return {.stage = static_cast<Stage>(i)};
    if (kind == kKinds[i].second) return {.default_stage = static_cast<Stage>(i)};
  }
  return {};
}

// Functions with C's linkage are the same in any namespace, but do not inherit visibility across.
#pragma GCC visibility push(default)
extern "C" {

shaderc_compiler_t shaderc_compiler_initialize() { return new shaderc_compiler; }

void shaderc_compiler_release(shaderc_compiler_t compiler) { delete compiler; }

shaderc_compilation_result_t shaderc_compile_into_spv(shaderc_compiler_t /*compiler*/,
                                                      const char* source, size_t source_size,
                                                      shaderc_shader_kind kind,
                                                      const char* file_name,
                                                      const char* entry_point,
                                                      shaderc_compile_options_t options) {
  return Compile(Form::kModule, {source, source_size}, kind, file_name, entry_point, options);
}

shaderc_compilation_result_t shaderc_compile_into_spv_assembly(
    shaderc_compiler_t /*compiler*/, const char* source, size_t source_size,
    shaderc_shader_kind kind, const char* file_name, const char* entry_point,
    shaderc_compile_options_t options) {
  return Compile(Form::kAssembly, {source, source_size}, kind, file_name, entry_point, options);
}

shaderc_compilation_result_t shaderc_compile_into_preprocessed_text(
    shaderc_compiler_t /*compiler*/, const char* source, size_t source_size,
    shaderc_shader_kind kind, const char* file_name, const char* entry_point,
    shaderc_compile_options_t options) {
  return Compile(Form::kPreprocessed, {source, source_size}, kind, file_name, entry_point, options);
}

shaderc_compilation_result_t shaderc_assemble_into_spv(shaderc_compiler_t /*compiler*/,
                                                       const char* assembly, size_t assembly_size,
                                                       shaderc_compile_options_t options) {
  if (options != nullptr && options->mistake != nullptr) return Mistake(options->mistake);
  const driver::Source source{"assembly", {assembly, assembly_size}};
  return Wrap(driver::Assemble(source, options != nullptr ? options->options : driver::Options()),
              Form::kModule);
}

shaderc_compilation_status shaderc_result_get_compilation_status(
    shaderc_compilation_result_t result) {
  return result == nullptr ? shaderc_compilation_status_null_result_object : result->status;
}

const char* shaderc_result_get_bytes(shaderc_compilation_result_t result) {
  return result->words.empty() ? result->text.c_str()
                               : reinterpret_cast<const char*>(result->words.data());
}

size_t shaderc_result_get_length(shaderc_compilation_result_t result) {
  return result->words.size() * sizeof(uint32_t) + result->text.size();
}

const char* shaderc_result_get_error_message(shaderc_compilation_result_t result) {
  return result->messages.c_str();
}

size_t shaderc_result_get_num_errors(shaderc_compilation_result_t result) { return result->errors; }

size_t shaderc_result_get_num_warnings(shaderc_compilation_result_t result) {
  return result->warnings;
}

void shaderc_result_release(shaderc_compilation_result_t result) { delete result; }

}  // extern "C"
#pragma GCC visibility pop
}  // namespace shale::c_api
