#include "testing/benchmarks/shaders.h"

#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "testing/text.h"

namespace shale::benchmarks {
namespace {

using test::Repeated;

// `body` computes the output `x` from the inputs `x` and `n`.
Shader Around(std::string_view declarations, std::string_view body) {
  return {
      absl::StrCat("#version 450\n"
                   "layout(location = 0) in float seed;\n"
                   "layout(location = 1) flat in int n;\n"
                   "layout(location = 0) out float result;\n",
                   declarations, "void main() {\nfloat x = seed;\n", body, "result = x;\n}\n")};
}

}  // namespace

Shader HugeFunction(int size) {
  return Around("", "float v0 = x;\n" + Repeated(size, "float v$1 = v$0 * x + $0.5; x -= v$1;\n"));
}

Shader ManyBranches(int size) {
  return Around("", Repeated(size, "float v$0 = x; if (n > $0) { v$0 = sin(x); } x += v$0;\n"));
}

Shader ManyFunctions(int size) {
  return Around(Repeated(size, "float F$0(float x) { return x * x + $0.5; }\n"),
                Repeated(size, "x = F$0(x);\n"));
}

Shader DeepCalls(int size) {
  return Around("float F0(float x) { return x; }\n" +
                    Repeated(size, "float F$1(float x) { return F$0(x * x) + $0.5; }\n"),
                absl::StrCat("x = F", size, "(x);\n"));
}

Shader LongSwitch(int size) {
  return Around("", "switch (n) {\n" + Repeated(size, "case $0: x *= $0.5; break;\n") + "}\n");
}

Shader LargeConstantArray(int size) {
  return Around("const float kTable[] = {" + Repeated(size, "$0.5, -$0.25,\n") + "};\n",
                "x *= kTable[n];\n");
}

Shader ManyMacros(int size) {
  return Around(Repeated(size, "#define M$0(a, b) ((a) * (b) + $0.5)\n"),
                Repeated(size, "x = M$0(x, seed);\n"));
}

Shader ManyIncludes(int size) {
  Shader shader = Around(Repeated(size, "#include \"$0.h\"\n#include \"common.h\"\n"),
                         Repeated(size, "x = x * kScale + k$0;\n"));
  shader.files.Add("common.h", "#pragma once\nconst float kScale = 0.5;\n");
  for (int i = 0; i < size; ++i) {
    shader.files.Add(absl::StrCat(i, ".h"), absl::Substitute("const float k$0 = $0.5;\n", i));
  }
  return shader;
}

}  // namespace shale::benchmarks
