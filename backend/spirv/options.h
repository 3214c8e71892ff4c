#pragma once

#include <string>
#include <vector>

namespace shale::spirv {

// A path that starts with `from` is recorded with `to` in its place.
struct PathPrefix {
  std::string from;
  std::string to;
};

// What the writer records beyond the program itself.
struct Options {
  bool names = true;   // OpName, OpMemberName, OpSource and OpSourceExtension.
  bool lines = false;  // OpLine, and the file's name in OpSource.
  bool source_text =
      false;  // The text of each file: in DebugSource with `debug_info`, else OpSource.
  bool debug_info = false;             // NonSemantic.Shader.DebugInfo.100.
  std::vector<PathPrefix> prefix_map;  // The last that matches is applied.
  std::vector<std::string> processes;  // For OpModuleProcessed, from SPIR-V 1.1.
  // The only extensions that the module may declare. None at all allows every one.
  std::vector<std::string> allowed_extensions;
};

}  // namespace shale::spirv
