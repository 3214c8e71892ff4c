#pragma once

#include <cstdint>
#include <type_traits>

#include "frontend/preprocessor/preprocessor.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/compilation.h"
#include "middle/base/diagnostics.h"

namespace shale::pp {

// What the language, its version and its enabled extensions allow.
struct Rules {
  Compilation& compilation;
  Language language;
  bool relaxed_errors = false;
  Dialect dialect;
  bool has_420pack = false;
  bool has_spirv_intrinsics = false;  // A source may then define an extension of its own.
  bool has_include = false;
  bool has_named_lines = false;
  bool file_is_string = false;  // __FILE__, which in plain GLSL is a number.

  bool glsl() const { return language == Language::kGlsl; }
  bool Since(uint32_t desktop_version, uint32_t es_version) const {
    return !glsl() || dialect.version >= (dialect.es ? es_version : desktop_version);
  }
  // GLSL 4.60, 3.3: before 3.30, the number in a #line is that of the directive's own line.
  uint32_t LinesAfterLineDirective() const { return Since(330, 100) ? 0 : 1; }
  bool AllowsContinuation() const { return Since(420, 300) || has_420pack; }

  // Reports a fault whose meaning is clear. HLSL's compilers only warn of these.
  template <typename... Args>
  void ReportMild(SourceLoc loc, Error<Args...> error, std::type_identity_t<Args>... args) const {
    if (glsl() && !relaxed_errors) {
      compilation.diagnostics.Report(loc, error, args...);
    } else {
      compilation.diagnostics.Report(loc, Warning<Args...>{error.name, error.format}, args...);
    }
  }
};

}  // namespace shale::pp
