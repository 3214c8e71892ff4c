// Compiles a test's shader in this process, from a command line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace shale::test {

struct Compiled {
  bool accepted = false;
  std::string diagnostics;
  std::string preprocessed;  // Only with -E.
  std::string tree;
  std::string ir;          // Only with --dump-ir.
  std::string reflection;  // Only with --reflect.
  std::vector<uint32_t> words;
  // Set if the flags are wrong or the module is invalid, which no test may expect.
  std::string fault;
};

// `flags` are those of `compile`, or of `dxc` if that is their first word. Includes are looked for
// beside `path`. Every module is validated.
Compiled Compile(std::string_view flags, std::string_view path, std::string_view source);

}  // namespace shale::test
