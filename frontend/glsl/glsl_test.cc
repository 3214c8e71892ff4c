#include "frontend/glsl/glsl.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "frontend/glsl/options.h"
#include "frontend/glsl/resource_limits.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "middle/ast/tree.h"
#include "middle/base/compilation.h"
#include "middle/base/diagnostics.h"
#include "middle/base/target.h"
#include "testing/text.h"

namespace shale::glsl {
namespace {

using test::Repeated;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Optional;

struct Input {
  Stage stage = Stage::kFragment;
  Client client = Client::kNone;
  Options options;
};

// Each error as "line: name".
std::vector<std::string> Errors(std::string_view source, const Input& input = {}) {
  Compilation compilation({.client = input.client});
  ast::Tree tree(compilation);
  Parse(tree, compilation.sources.AddFile("test", source), input.stage, {}, input.options);
  std::vector<std::string> errors;
  for (const Diagnostic& diagnostic : compilation.diagnostics.all()) {
    if (diagnostic.severity != Severity::kError) continue;
    errors.push_back(absl::StrCat(compilation.sources.Resolve(diagnostic.loc).line, ": ",
                                  std::string(diagnostic.name)));
  }
  return errors;
}

// A rule, as a line that breaks it and a line that keeps it.
struct Rule {
  const char* version;
  Stage stage;
  const char* wrong;
  const char* error;
  const char* right;
};

// clang-format off
constexpr Rule kRules[] = {
    {"110", Stage::kVertex, "float f = 1;", "cannot-convert", "float f = 1.0;"},
    {"120", Stage::kVertex, "int i = 5 % 2;", "needs-version-or-extension", "float f = 1;"},
    {"120", Stage::kVertex, "float a[(1, 2)];", "not-constant-integer", "float a[2];"},
    {"130", Stage::kVertex, "int filter;", "reserved-word", "int sample, buffer, patch;"},
    {"130", Stage::kVertex, "out flat int i;", "needs-version-or-extension", "flat out int i;"},
    {"330", Stage::kVertex, "uint u = 1;", "cannot-convert", "float f = 1u;"},
    {"330", Stage::kFragment, "in struct S { int i; } s;", "needs-flat", "flat in struct S { int i; } s;"},
    {"330", Stage::kGeometry, "layout(lines) in; in vec2 v[3];", "wrong-vertex-array-size", "layout(lines) in; in vec2 v[]; float a[v.length() - 1];"},
    {"450", Stage::kVertex, "float a[]; float f() { return a[3]; } float a[3];", "index-out-of-range", "float a[]; float f() { return a[3]; } float a[4];"},
    {"450", Stage::kVertex, "in bool b;", "bad-interface-type", "in int i;"},
    {"450", Stage::kVertex, "layout(location = 0, component = 3) out vec2 v;", "component-overflow", "layout(location = 0, component = 2) out vec2 v;"},
    {"450", Stage::kVertex, "layout(xfb_offset = 4) out double d;", "misaligned-offset", "layout(xfb_offset = 8) out double d;"},
    {"450", Stage::kVertex, "layout(std140) uniform B { vec4 a; layout(offset = 8) float b; };", "overlapping-offset", "layout(std140) uniform B { vec3 a; layout(offset = 12) float b; };"},
    {"450", Stage::kVertex, "layout(location = 3) out gl_PerVertex { vec4 gl_Position; };", "bad-redeclaration", "out gl_PerVertex { vec4 gl_Position; };"},
    {"450", Stage::kVertex, "uniform B { int a; }; uniform B { int b; };", "redeclared", "uniform B { int a; }; out B { int b; };"},
    {"450", Stage::kVertex, "layout(r32i) uniform image2D i;", "image-format", "layout(r32f) uniform image2D i;"},
    {"450", Stage::kVertex, "void f(out sampler2D s) {}", "opaque-out-parameter", "void f(in sampler2D s) {}"},
    {"450", Stage::kVertex, "layout(binding = 0) uniform atomic_uint a[2]; layout(binding = 0, offset = 4) uniform atomic_uint b;", "overlapping-offset", "layout(binding = 0) uniform atomic_uint a[2], b;"},
    {"450", Stage::kTessControl, "out float v[]; void f() { v[0] = 1; }", "write-to-other-vertex", "out float v[3]; void f() { v[gl_InvocationID] = 1; }"},
    {"450", Stage::kCompute, "layout(local_size_z = 65) in;", "limit-exceeded", "layout(local_size_z = 64) in;"},
    {"450", Stage::kCompute, "void f() { discard; }", "wrong-stage", "void f() { return; }"},
    {"450", Stage::kVertex, "uniform B { int a; } b; bool f() { return b == b; }", "bad-operand", "uniform B { int a; } b; bool f() { return b.a == b.a; }"},
    {"450", Stage::kVertex, "layout(location = 0, index = 1) out vec4 v;", "misplaced-qualifier", "layout(location = 0) out vec4 v;"},
    {"450", Stage::kFragment, "layout(location = 31) out vec4 v[2];", "limit-exceeded", "layout(location = 30) out vec4 v[2];"},
    {"450", Stage::kFragment, "layout(location = 0, index = 2) out vec4 v;", "layout-value", "layout(location = 0, index = 1) out vec4 v;"},
    {"450", Stage::kTessControl, "void main() { true ? barrier() : main(); }", "misplaced-call", "void main() { barrier(); }"},
    {"450", Stage::kCompute, "buffer B { vec4 v[0x10000000]; int i; };", "limit-block-size", "buffer B { vec4 v[0x8000000]; int i; };"},
    {"400", Stage::kVertex, "subroutine int T(); subroutine(T) float f() { return 1.0; }", "subroutine-signature", "subroutine int T(); subroutine(T) int f() { return 1; }"},
    {"400", Stage::kVertex, "subroutine void T(); subroutine(T) void f() {} void f(int i) {}", "overloaded-subroutine", "subroutine void T(); subroutine(T) void f() {} void g() { f(); }"},
    {"400", Stage::kVertex, "subroutine void T(); subroutine(T) subroutine(T) void f() {}", "repeated-qualifier", "subroutine void T(); subroutine(T) void f() {}"},
    {"400", Stage::kVertex, "subroutine void T(); uniform T t;", "misplaced-qualifier", "subroutine void T(); subroutine uniform T t; void f() { t(); }"},
    {"400", Stage::kVertex, "subroutine int T(int); subroutine uniform T t[2]; int i = t[1]();", "no-matching-overload", "subroutine int T(int); subroutine uniform T t[2]; int i = t[1](2);"},
    {"430", Stage::kVertex, "subroutine void T(); layout(index = 3) subroutine(T) void f() {} layout(index = 3) subroutine(T) void g() {}", "repeated-subroutine-index", "subroutine void T(); layout(index = 3) subroutine(T) void f() {}"},
    {"110", Stage::kVertex, "void f(float[2] a);", "needs-version-or-extension", "void f(float a[2]);"},
    {"300 es", Stage::kVertex, "struct sin { int i; };", "redeclared", "void f() { struct sin { int i; }; }"},
    {"100", Stage::kFragment, "float f;", "missing-precision", "precision lowp float; float f;"},
    {"100", Stage::kVertex, "uniform float u; float f = u;", "needs-version-or-extension", "const float u = 1.0; float f = u;"},
    {"300 es", Stage::kVertex, "float sin(int i);", "redeclared", "float sine(int i);"},
    {"310 es", Stage::kFragment, "void f() { precision highp float; } float g;", "missing-precision", "void f() { precision highp float; float g; }"},
};
// clang-format on

TEST(GlslTest, AppliesEachRuleOnlyWhereItIsBroken) {
  for (const Rule& rule : kRules) {
    SCOPED_TRACE(rule.wrong);
    const std::string head = absl::StrCat("#version ", rule.version, "\n");
    EXPECT_THAT(Errors(head + rule.wrong, {rule.stage}),
                ElementsAre(absl::StrCat("2: ", rule.error)));
    EXPECT_THAT(Errors(head + rule.right, {rule.stage}), IsEmpty());
  }
}

TEST(GlslTest, AnExtensionHoldsFromItsDirectiveOn) {
  EXPECT_THAT(Errors("#version 330\n"
                     "double a;\n"
                     "#extension GL_ARB_gpu_shader_fp64 : enable\n"
                     "double b = 1.0lf;\n"
                     "#extension GL_ARB_gpu_shader_fp64 : disable\n"
                     "double c;\n"),
              ElementsAre("2: needs-version-or-extension", "6: needs-version-or-extension"));
}

TEST(GlslTest, GoesOnAfterSyntaxErrorsWithoutFollowOnErrors) {
  EXPECT_THAT(Errors("#version 450\n"
                     "struct S { int a b; float c; };\n"
                     "void f(int, 3) { f(); }\n"
                     "void main() {\n"
                     "  int x = ;\n"
                     "  for (int i = 0; i < ; ++i) { f(x); }\n"
                     "  S s; s.c = y;\n"
                     "}\n"),
              ElementsAre("2: syntax", "3: syntax", "5: syntax", "6: syntax", "7: undeclared"));
}

TEST(GlslTest, SurvivesEveryTruncationOfASource) {
  constexpr std::string_view kSource =
      "#version 450\nlayout(std140) uniform B { struct { int a[2]; } s; } b[2]; "
      "int f(in int a) { switch (a) { case 1: do a = a > 0 ? int[](1)[0] : -a; while (false); } "
      "[[unroll]] for (;;) if (true) break; else return f(b[0].s.a.length()); }";
  for (size_t size = kSource.find("int f") + 1; size < kSource.size(); ++size)
    EXPECT_FALSE(Errors(kSource.substr(0, size)).empty()) << size;
}

TEST(GlslTest, WhatIsOnlyUnportableIsAnErrorOnlyWhenChecking) {
  constexpr std::string_view kSource = "#version 450\nvoid main() { int f(); }";
  EXPECT_THAT(Errors(kSource), ElementsAre("2: local-function"));
  EXPECT_THAT(Errors(kSource, {.client = Client::kVulkan}), IsEmpty());
}

TEST(GlslTest, VulkanNeedsBlocksAndBindings) {
  constexpr std::string_view kSource = "#version 450\nuniform float f;\nuniform sampler2D s;";
  Input input{.client = Client::kVulkan};
  EXPECT_THAT(Errors(kSource, input),
              ElementsAre("2: uniform-outside-block", "3: missing-binding"));
  input.options.automatic_bindings = true;
  EXPECT_THAT(Errors(kSource, input), ElementsAre("2: uniform-outside-block"));
}

TEST(GlslTest, VulkanPlacesAVectorAnywhereWithinSixteenBytes) {
  const auto errors = [](std::string_view member) {
    return Errors(absl::StrCat("#version 450\nlayout(binding = 0) uniform B { ",
                               std::string(member), " v; };"),
                  {.client = Client::kVulkan});
  };
  EXPECT_THAT(errors("layout(offset = 4) vec3"), IsEmpty());
  EXPECT_THAT(errors("layout(offset = 8) vec3"), ElementsAre("2: misaligned-offset"));
}

TEST(GlslTest, LongChainsNeedNoDepth) {
  EXPECT_THAT(Errors("#version 450\nint f(int a) { return a" + Repeated(20'000, " + a") + "; }"),
              IsEmpty());
  EXPECT_THAT(
      Errors("#version 450\nvoid f(bool b) {" + Repeated(2'000, " if (b) {} else") + " {} }"),
      IsEmpty());
}

TEST(GlslTest, DeepNestingIsOneError) {
  for (std::string_view opener :
       {"(", "{", "-", "a = ", "b ? ", "f(", "if (b) ", "int x[] = {", "struct { "}) {
    SCOPED_TRACE(opener);
    const std::string opening = opener == "int x[] = {"
                                    ? "int x[] = " + Repeated(5'000, "{")
                                    : Repeated(5'000, absl::StrCat(opener, " "));
    EXPECT_EQ(Errors("#version 450\nint a; bool b; void f() { " + opening).back(),
              "2: limit-nesting");
  }
}

TEST(GlslTest, AppendixLimitsFollowTheResourceLimits) {
  constexpr std::string_view kSource =
      "uniform int n; float a[4];\n"
      "void main() {\n"
      "  for (int i = 0; i < 4; ++i) a[i] = 0.0;\n"
      "  for (int i = 0; i < n; ++i) {}\n"
      "  a[n] = 1.0;\n"
      "}";
  Input input{.stage = Stage::kVertex};
  EXPECT_THAT(Errors(kSource, input), IsEmpty());
  ASSERT_EQ(input.options.limits.Parse("nonInductiveForLoops 0 generalVariableIndexing 0"),
            std::nullopt);
  EXPECT_THAT(Errors(kSource, input), ElementsAre("4: limit-loop", "5: limit-index"));
}

TEST(ResourceLimitsTest, ReadsWhatItWrites) {
  ResourceLimits limits;
  ASSERT_EQ(limits.Parse(ResourceLimits::GlslcDefaults().ToText()), std::nullopt);
  EXPECT_EQ(limits[Resource::kMaxDrawBuffers], 8);
  EXPECT_EQ(limits[Resource::kMinProgramTexelOffset], -8);
}

TEST(ResourceLimitsTest, NamesWhatIsWrong) {
  ResourceLimits limits;
  EXPECT_THAT(limits.Parse("MaxLight 1"), Optional(HasSubstr("'MaxLight' is not")));
  EXPECT_THAT(limits.Parse("MaxLights"), Optional(HasSubstr("needs an integer")));
}

}  // namespace
}  // namespace shale::glsl
