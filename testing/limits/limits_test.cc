// Very large and very deep shaders in both languages, at the default limits. Each is compiled on a
// small stack, under caps on memory and time; passing one of those ends the whole process.

#include <pthread.h>
#include <sys/resource.h>
#include <sys/time.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "middle/base/target.h"
#include "testing/text.h"
#include "tools/driver/compile.h"
#include "tools/driver/file_system.h"
#include "tools/driver/options.h"
#include "tools/driver/presets.h"
#include "tools/driver/render.h"

namespace shale::driver {
namespace {

using test::Nested;
using test::Repeated;

// The caps are for the build that is released. Sanitizers reserve terabytes, and both they and
// unoptimised code need many times the stack and the time.
#if defined(NDEBUG) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
constexpr bool kIsCapped = true;
#else
constexpr bool kIsCapped = false;
#endif
constexpr size_t kStackBytes = kIsCapped ? 512 << 10 : 64 << 20;
constexpr size_t kAmpleBytes = size_t{2} << 30;
constexpr time_t kCpuSeconds = 5;
// Other builds reach the costliest limits only if they are lower.
constexpr uint32_t kSlowdown = 32;

constexpr int kMany = 100'000;

void RunCapped(size_t bytes, std::function<void()> work) {
  rlimit memory;
  getrlimit(RLIMIT_AS, &memory);
  if (kIsCapped) {
    const rlimit cap{std::min<rlim_t>(bytes, memory.rlim_max), memory.rlim_max};
    const itimerval time{.it_value = {.tv_sec = kCpuSeconds}};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &cap), 0);
    ASSERT_EQ(setitimer(ITIMER_PROF, &time, nullptr), 0);
  }
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread;
  ASSERT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  const itimerval stopped{};
  setitimer(ITIMER_PROF, &stopped, nullptr);
  setrlimit(RLIMIT_AS, &memory);
}

class BothLanguages : public ::testing::TestWithParam<Language> {
 protected:
  bool is_hlsl() const { return GetParam() == Language::kHlsl; }

  // "ok", or the name of the last error. `X` is an int in a buffer, and `PRIVATE` declares a
  // global.
  std::string Outcome(std::string_view body, std::string_view globals = "") {
    const std::string text =
        is_hlsl()
            ? absl::StrCat("RWStructuredBuffer<int> b;\n#define X b[0]\n#define PRIVATE static\n",
                           globals, "\n[numthreads(1, 1, 1)] void main() {\n", body, "\n}")
            : absl::StrCat(
                  "#version 460\nlayout(binding = 0) buffer B { int X; };\n#define PRIVATE\n",
                  globals, "\nvoid main() {\n", body, "\n}");
    Result result;
    for (const passes::Level level : {passes::Level::kNone, passes::Level::kSpeed}) {
      options_.passes.level = level;
      RunCapped(bytes_, [&] { result = Compile({"a", text, Stage::kCompute}, options_, &files_); });
      if (!result.ok()) return result.reports.back().name;
    }
    return result.modules.empty() ? RenderText(result.reports) : "ok";
  }

  Options options_ = is_hlsl() ? DxcOptions() : GlslcOptions();
  MemoryFiles files_;
  size_t bytes_ = kAmpleBytes;
};

TEST_P(BothLanguages, LongChainsCompile) {
  EXPECT_EQ(Outcome("int a = X; X = a" + Repeated(kMany, " + a") + ";"), "ok");
  EXPECT_EQ(Outcome("int a = X; if (a > 0" + Repeated(kMany, " && a > 1") + ") X = 1;"), "ok");
  EXPECT_EQ(Outcome("int a = X; X = a" + Repeated(kMany, ".x") + ";"), "ok");
  EXPECT_EQ(Outcome(Repeated(1000, "if (X == $0) X = 7 * $1; else ") + "X = 0;"), "ok");
  EXPECT_EQ(Outcome("int a = X; X = " + Repeated(1000, "a == $0 ? 7 * $1 : ") + "0;"), "ok");
  EXPECT_EQ(Outcome("switch (X) {" + Repeated(10'000, "case $0: X = $1; break;") + "}"), "ok");
  EXPECT_EQ(
      Outcome("X = f10000(X);", "int f0(int a) { return a; }" +
                                    Repeated(10'000, "int f$1(int a) { return f$0(a) + 1; }")),
      "ok");
  EXPECT_EQ(Outcome("X = M100000;", "#define M0 1\n" + Repeated(kMany, "#define M$1 M$0\n")), "ok");
  EXPECT_EQ(Outcome("", Nested(kMany, "#if 1\n", "", "#endif\n")), "ok");
}

TEST_P(BothLanguages, ABillionElementsCostNoMemory) {
  bytes_ = 512 << 20;
  EXPECT_EQ(Outcome("a[X] = 1; X = a[7];", "PRIVATE int a[1000000000];"), "ok");
  EXPECT_EQ(Outcome("int a[1000000000]; a[X] = 1; int c[1000000000] = a; X = c[3];"), "ok");
  EXPECT_EQ(Outcome("int a[1000000000]; f(a); X = a[X];",
                    "void f(inout int a[1000000000]) { a[X] = 1; }"),
            "ok");
  EXPECT_EQ(Outcome("S60 s; S60 t = s;",
                    "struct S0 { int a; };" + Repeated(60, "struct S$1 { S$0 a, c; };")),
            "ok");
}

TEST_P(BothLanguages, NestingJustUnderTheLimitCompiles) {
  const int depth = static_cast<int>(options_.limits.nesting) - 8;
  EXPECT_EQ(Outcome("X = " + Nested(depth, "abs(", "X", ")") + ";"), "ok");
  EXPECT_EQ(Outcome(Nested(depth, "if (X > 0) ", "X = 1;", "")), "ok");
  EXPECT_EQ(Outcome(Nested(depth / 2, "for (int i = 0; i < X; ++i) {", "X = 1;", "}")), "ok");
}

TEST_P(BothLanguages, Nesting) {
  const std::string bodies[] = {
      "X = " + Nested(kMany, "(", "1", ")") + ";",
      "X = " + Nested(kMany, "- ", "X", "") + ";",
      "X = " + Nested(kMany, "abs(", "X", ")") + ";",
      "X = " + Nested(kMany, "X > 0 ? ", "1", " : 0") + ";",
      "int a[2]; X = " + Nested(kMany, "a[", "0", "]") + ";",
      "int a[1] = " + Nested(kMany, "{", "1", "}") + ";",
      "int a" + Repeated(kMany, "[1]") + ";",
      Nested(kMany, "{", "", "}"),
      Nested(kMany, "if (X > 0) ", ";", ""),
      Nested(kMany, "do ", ";", " while (X > 0);"),
      Nested(kMany, "switch (X) { default: ", "break;", "}"),
      Nested(kMany, "struct { ", "int a;", "} s;"),
      "struct S0 { int a; };" + Repeated(1000, "struct S$1 { S$0 a; };"),
      "#if " + Nested(kMany, "(", "1", ")") + "\n#endif",
      "#define F(a) a\nX = " + Nested(1000, "F(", "1", ")") + ";",
  };
  for (const std::string& body : bodies)
    EXPECT_EQ(Outcome(body), "limit-nesting") << body.substr(0, 40);
}

TEST_P(BothLanguages, BranchesPastSpirvsLimit) {
  EXPECT_EQ(Outcome("X = " + Repeated(kMany, "X > 0 ? X : ") + "0;"), "limit-spirv");
}

TEST_P(BothLanguages, SourceBytes) {
  files_.Add("0.h", "");
  for (int i = 1; i <= 40; ++i) {
    files_.Add(absl::StrCat(i, ".h"), Repeated(2, absl::StrCat("#include \"", i - 1, ".h\"\n")));
  }
  EXPECT_EQ(Outcome("", "#include \"40.h\""), "limit-source-bytes");
  options_.limits.source_bytes = 64;
  EXPECT_EQ(Outcome(""), "limit-source-bytes");
}

TEST_P(BothLanguages, IncludeDepth) {
  files_.Add("self.h", Repeated(2, "#include \"self.h\"\n"));
  EXPECT_EQ(Outcome("", "#include \"self.h\""), "limit-include-depth");
}

TEST_P(BothLanguages, MacroTokens) {
  if (!kIsCapped) options_.limits.macro_tokens /= kSlowdown;
  EXPECT_EQ(Outcome("X = M40;", "#define M0 1\n" + Repeated(40, "#define M$1 M$0 + M$0\n")),
            "limit-macro-tokens");
  EXPECT_EQ(Outcome("M60", "#define M0\n" + Repeated(60, "#define M$1 M$0 M$0\n")),
            "limit-macro-tokens");
  EXPECT_EQ(
      Outcome("int " + Nested(40, "P(", "a", ")") + ";", "#define Q(a) a##a\n#define P(a) Q(a)"),
      "limit-macro-tokens");
}

TEST_P(BothLanguages, Overloads) {
  EXPECT_EQ(Outcome("", Repeated(1000, "void f(int a[$1]) {}")), "ok");
  EXPECT_EQ(Outcome("", Repeated(kMany, "void f(int a[$1]) {}")), "limit-overloads");
}

TEST_P(BothLanguages, ValueScalars) {
  const std::string types = "struct S0 { int a; };" + Repeated(40, "struct S$1 { S$0 a, c; };");
  const std::string values =
      "const S0 k0 = S0(1);" + Repeated(40, "const S$1 k$1 = S$1(k$0, k$0);");
  EXPECT_EQ(Outcome(is_hlsl() ? "S40 s = (S40)X;" : values, types), "limit-value-scalars");
}

TEST_P(BothLanguages, Instructions) {
  if (!kIsCapped) options_.limits.instructions /= kSlowdown;
  // What need not be inlined or unrolled stops growing at the limit, and still compiles.
  EXPECT_EQ(Outcome("X = f60(X);", "int f0(int a) { return a * X; }" +
                                       Repeated(60, "int f$1(int a) { return f$0(f$0(a)); }")),
            "ok");
  options_.limits.instructions = 1000;
  EXPECT_EQ(Outcome(Repeated(1000, "X += X;")), "limit-instructions");
}

TEST_P(BothLanguages, ManyUsesOfALargeType) {
  const int count = kIsCapped ? 16'000 : 2000;
  if (!kIsCapped) options_.limits.instructions /= kSlowdown;
  const std::string type = "struct S {" + Repeated(count, "int m$0;") + "};";
  const std::string zeros = "0" + Repeated(count - 1, ", 0");
  const std::string constant =
      is_hlsl() ? "static const S k = {" + zeros + "};" : "const S k = S(" + zeros + ");";
  EXPECT_EQ(Outcome(Repeated(count, "X += k.m$0;"), type + constant), "ok");
  EXPECT_EQ(Outcome("", type + Repeated(count,
                                        is_hlsl() ? "ConstantBuffer<S> c$0;"
                                                  : "layout(binding = 1) uniform B$0 { S s$0; };")),
            "limit-instructions");
}

TEST_P(BothLanguages, Ids) {
  options_.max_id_bound = 1000;
  EXPECT_EQ(Outcome(Repeated(1000, "X += X;")), "limit-ids");
}

TEST_P(BothLanguages, Errors) { EXPECT_EQ(Outcome(Repeated(kMany, "nothing;\n")), "limit-errors"); }

INSTANTIATE_TEST_SUITE_P(Limits, BothLanguages,
                         ::testing::Values(Language::kGlsl, Language::kHlsl));

class Hlsl : public BothLanguages {};

TEST_P(Hlsl, Nesting) {
  EXPECT_EQ(Outcome("X = " + Repeated(kMany, "(int)") + "X;"), "limit-nesting");
  EXPECT_EQ(Outcome("", Nested(kMany, "namespace a {", "", "}")), "limit-nesting");
  EXPECT_EQ(Outcome("", "struct S0 { int a; };" + Repeated(1000, "struct S$1 : S$0 {};")),
            "limit-nesting");
  EXPECT_EQ(
      Outcome(Nested(kMany, "T<", "int", " >") + " t;", "template <class A> struct T { A a; };"),
      "limit-nesting");
}

TEST_P(Hlsl, Templates) {
  EXPECT_EQ(
      Outcome("X = T<0>::v;", "template <int N> struct T { static const int v = T<N + 1>::v; };"),
      "limit-template-depth");
  EXPECT_EQ(Outcome("X = T<30, 0>::v;", R"(
      template <int D, int N> struct T {
        static const int v = T<D - 1, 2 * N>::v + T<D - 1, 2 * N + 1>::v;
      };
      template <int N> struct T<0, N> { static const int v = 1; };)"),
            "limit-template-instances");
  EXPECT_EQ(Outcome("", Repeated(kMany, "template <class T> void f(T a[$1]) {}")),
            "limit-overloads");
}

TEST_P(Hlsl, LongSearches) {
  if (!kIsCapped) options_.limits.instructions /= kSlowdown;
  EXPECT_EQ(Outcome("", Repeated(kMany, "namespace n$0 { static int v; } using namespace n$0;")),
            "limit-instructions");
  EXPECT_EQ(Outcome("", Repeated(kMany, "[[vk::ext_decorate(0)]]") + "static int v;"),
            "limit-instructions");
}

INSTANTIATE_TEST_SUITE_P(Limits, Hlsl, ::testing::Values(Language::kHlsl));

}  // namespace
}  // namespace shale::driver
