// Shaders to time: a typical one in each language, and shapes that expose work that grows faster
// than the text.
#pragma once

#include <string>

#include "tools/driver/file_system.h"
#include "tools/driver/options.h"

namespace shale::benchmarks {

// A fragment shader, with what it includes.
struct Shader {
  std::string text;
  driver::Language language = driver::Language::kGlsl;
  driver::MemoryFiles files;
};

Shader TypicalGlsl();
Shader TypicalHlsl();

// The text of each grows in step with `size`.
Shader HugeFunction(int size);
Shader ManyBranches(int size);
Shader ManyFunctions(int size);
Shader DeepCalls(int size);
Shader LongSwitch(int size);
Shader LargeConstantArray(int size);
Shader ManyMacros(int size);
Shader ManyIncludes(int size);

}  // namespace shale::benchmarks
