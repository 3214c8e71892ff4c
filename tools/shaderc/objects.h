// What the handles of the C API point to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shaderc/shaderc.h"
#include "tools/driver/compile.h"
#include "tools/driver/options.h"
#include "tools/driver/presets.h"

// NOLINTBEGIN(readability-identifier-naming): the C API fixes these names.

struct shaderc_compiler {};

struct shaderc_compile_options {
  shale::driver::Options options = shale::driver::GlslcOptions();
  std::optional<shale::SpirvVersion> spirv;  // Outlasts a later choice of environment.
  shaderc_include_resolve_fn resolver = nullptr;
  shaderc_include_result_release_fn releaser = nullptr;
  void* include_data = nullptr;
  // The setters cannot fail, so a compile reports the first impossible value.
  const char* mistake = nullptr;
};

struct shaderc_compilation_result {
  shaderc_compilation_status status = shaderc_compilation_status_success;
  std::vector<uint32_t> words;
  std::string text;  // The output, where it is not a module.
  std::string messages;
  size_t errors = 0;
  size_t warnings = 0;
};

// NOLINTEND(readability-identifier-naming)

namespace shale::c_api {

// A Source with nothing but the stage, or the default stage, that `kind` stands for.
driver::Source SourceOfKind(shaderc_shader_kind kind);

}  // namespace shale::c_api
