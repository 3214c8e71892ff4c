#include "frontend/preprocessor/preprocessor.h"

#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "frontend/preprocessor/literals.h"
#include "frontend/preprocessor/options.h"
#include "frontend/preprocessor/text.h"
#include "frontend/preprocessor/token.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "middle/base/compilation.h"
#include "middle/base/diagnostics.h"
#include "middle/base/scalar.h"
#include "middle/base/sources.h"
#include "testing/text.h"

namespace shale::pp {
namespace {

using test::Repeated;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using namespace std::string_view_literals;

class PreprocessorTest : public testing::Test, public Host, public Includer {
 protected:
  PreprocessorTest() {
    options_.includer = this;
    options_.include_needs_extension = false;
  }

  // The tokens, and then each error's line and name in angle brackets.
  std::string Run(Language language, std::string_view text) {
    Compilation compilation({}, limits_);
    Preprocessor preprocessor(compilation, language, compilation.sources.AddFile("main", text),
                              options_, *this);
    std::vector<std::string> words;
    for (Token token = preprocessor.Next(); !token.is(TokenKind::kEnd);
         token = preprocessor.Next()) {
      words.emplace_back(Spelling(compilation.names, token));
      heard_.push_back(words.back());
    }
    for (const Diagnostic& diagnostic : compilation.diagnostics.all()) {
      if (diagnostic.severity != Severity::kError) continue;
      words.push_back(absl::StrCat("<", compilation.sources.Resolve(diagnostic.loc).line, " ",
                                   diagnostic.name, ">"));
      last_message_ = diagnostic.text;
    }
    return absl::StrJoin(words, " ");
  }
  std::string Glsl(std::string_view text) { return Run(Language::kGlsl, text); }
  std::string Hlsl(std::string_view text) { return Run(Language::kHlsl, text); }

  std::string Text(std::string_view text) {
    Compilation compilation;
    Preprocessor preprocessor(compilation, Language::kGlsl,
                              compilation.sources.AddFile("main", text), options_, *this);
    return WriteText(preprocessor);
  }

  Dialect OnVersion(const VersionDirective& directive) override {
    version_ = directive;
    return {directive.number == 0 ? 450 : directive.number, directive.profile == "es"};
  }
  void OnExtension(SourceLoc /*loc*/, std::string_view name, ExtensionBehavior behavior) override {
    heard_.push_back(absl::StrCat(name, ":", static_cast<int>(behavior)));
  }
  void OnPragma(SourceLoc /*loc*/, std::span<const Token> tokens) override {
    heard_.push_back(absl::StrCat("pragma:", tokens.size()));
  }
  std::string_view Predefined(std::string_view name) override {
    return name == "GL_known" ? "7" : "";
  }
  IncludeResult Include(const IncludeRequest& request) override {
    const auto found = files_.find(std::string(request.name));
    return found == files_.end() ? IncludeResult() : IncludeResult{found->first, found->second};
  }

  Options options_;
  Limits limits_;
  std::map<std::string, std::string> files_;
  VersionDirective version_;
  std::vector<std::string> heard_;
  std::string last_message_;
};

TEST_F(PreprocessorTest, TakesTheLongestToken) {
  EXPECT_EQ(Glsl("a+++b<<=c>>d^^e...f::g/**/h//i"), "a ++ + b <<= c >> d ^^ e ... f :: g h");
  EXPECT_EQ(Glsl("1.5e-3f+.5.x 0xe+1"), "1.5e-3f + .5 . x 0xe + 1");
  EXPECT_EQ(Hlsl("1.xxx 1.f.xx 1.#INF '\\''"), "1 . xxx 1.f . xx 1.#INF '\\''");
}

TEST_F(PreprocessorTest, JoinsLinesAnywhere) {
  EXPECT_EQ(Glsl("ab\\\ncd 1.\\\r\n5e\\\n+\\\n2 +\\\n= /\\\n* x *\\\n/ __LINE__"),
            "abcd 1.5e+2 += 8");
  EXPECT_EQ(Glsl("#def\\\nine F\\\n(x) x\nF(1) // a\\\nb"), "1");
  EXPECT_EQ(Glsl("#version 330\na\\\nb"), "ab <2 line-continuation>");
  EXPECT_EQ(Glsl("#version 330\n// a\\\nb"), "b");
}

TEST_F(PreprocessorTest, RescansAsCppDoes) {
  EXPECT_EQ(
      Hlsl("#define x 2\n#define f(a) f(x * (a))\n#define g f\n#define z z[0]\n#define t(a) a\n"
           "f(f(z)) % t(t(g)(0) + t)(1)"),
      "f ( 2 * ( f ( 2 * ( z [ 0 ] ) ) ) ) % f ( 2 * ( 0 ) ) + t ( 1 )");
  EXPECT_EQ(Glsl("#define A B\n#define B A\nA B"), "A B");
  EXPECT_EQ(Glsl("#define F(a) a\nF F\n(\n#if 0\n1\n#else\n2\n#endif\n) F"), "F 2 F");
}

TEST_F(PreprocessorTest, PastesAndStringizes) {
  EXPECT_EQ(
      Glsl("#define P(a, b, c) a##b##c\n#define D 3\nP(sampler, 2D,) P(, D,) P(>, >, =) P(,,)"),
      "sampler2D 3 >>=");
  EXPECT_EQ(Glsl("#define P(a, b) a##b\nP(+, -)"), "+ - <2 bad-paste>");
  EXPECT_EQ(Glsl("#define P ## a\n#define S(a) # b"), "<1 paste-position> <2 stringize-operand>");
  EXPECT_EQ(Hlsl("#define S(a) #a\n#define N 1\nS( N  +\"q\" )"), R"("N +\"q\"")");
}

TEST_F(PreprocessorTest, CountsArguments) {
  EXPECT_EQ(Hlsl("#define V(a, ...) f(a, ##__VA_ARGS__)\nV(1) V(1, 2, 3)"),
            "f ( 1 ) f ( 1 , 2 , 3 )");
  EXPECT_EQ(Hlsl("#define I(a) a\nI({1, 2})"), "{ 1 , 2 }");
  EXPECT_EQ(Glsl("#define F(a, b) a\nF(1)\nF(1, 2"),
            "<2 macro-argument-count> <3 unterminated-macro-call>");
}

TEST_F(PreprocessorTest, ChecksDefinitions) {
  EXPECT_EQ(Glsl("#define A 1 + 2\n#define A 1  +  2 // same\n#define A 1+2"),
            "<3 macro-redefined>");
  EXPECT_EQ(Hlsl("#define A 1\n#define A 2\nA"), "2");
  EXPECT_EQ(Glsl("#define GL_x\n#define F(a, a)\n#undef 1"),
            "<1 reserved-macro-name> <2 duplicate-macro-parameter> <3 expected-macro-name>");
}

TEST_F(PreprocessorTest, EvaluatesConditions) {
  EXPECT_EQ(Glsl("#if 1 + 2 * 3 != 7 || defined X\na\n#elif GL_known == 7 && !(0 && 1 / "
                 "0)\nb\n#else\nc\n#endif"),
            "b");
  EXPECT_EQ(Glsl("#if (-2147483647 - 1) / -1 == 0 && 0xffffffff == -1\na\n#endif"), "a");
  EXPECT_EQ(Hlsl("#if true ? 0xffffffff > 0 && -1 > 0u : 0\na\n#endif"), "a");
  EXPECT_EQ(Glsl("#version 300 es\n#if 1 || X\n#endif\n#if X\n#endif"), "<4 undefined-macro>");
  EXPECT_EQ(Glsl("#if 1 % 0\n#else\n#else\n#endif\n#endif\n#if 1"),
            "<1 directive-division-by-zero> <3 conditional-after-else> <5 conditional-without-if> "
            "<6 missing-endif>");
}

TEST_F(PreprocessorTest, SkipsWithoutBeingFooled) {
  EXPECT_EQ(Glsl("#if 0\n/*\n#else\n*/ ' $ \"/*\"\na \\\n#else\nb #else\n#if 1\n#else\n#endif\n "
                 "/**/ # else\nc\n#endif"),
            "c");
}

TEST_F(PreprocessorTest, NumbersLines) {
  EXPECT_EQ(Glsl("#line 10 3\n__LINE__ __FILE__ __VERSION__"), "10 3 450");
  EXPECT_EQ(Glsl("#version 150\n#line 10\n__LINE__"), "11");
  EXPECT_EQ(Hlsl("#define L __LINE__\n#line 5 \"x.h\"\n\nL __FILE__"), "6 \"x.h\"");
}

TEST_F(PreprocessorTest, TellsTheHostInOrder) {
  Glsl("// c\n#version 310 es\na\n#extension E : require\nb\n#pragma p(q)\nc");
  EXPECT_THAT(heard_, ElementsAre("a", "E:3", "b", "pragma:4", "c"));
  EXPECT_EQ(version_.number, 310u);
  EXPECT_FALSE(version_.on_first_line);
  EXPECT_EQ(Glsl("a\n#version 330\n__VERSION__"), "a 330 <2 version-not-first>");
}

TEST_F(PreprocessorTest, ReadsThePreambleAfterTheVersion) {
  options_.macros = {{"A", "1"}, {"F(x)", "x x"}, {"B", "2"}, {"B", std::nullopt}};
  options_.preamble = "F(A) __VERSION__";
  EXPECT_EQ(Glsl("#version 460\nB"), "1 1 460 B");
}

TEST_F(PreprocessorTest, IncludesFiles) {
  files_ = {{"d/once", "#pragma once\no"},
            {"guard", "// c\n#ifndef G\n#define G\ng\n#endif\n"},
            {"leaky", "#ifndef L\n#define L\n#endif\nl"},
            {"open", "#if 1"}};
  EXPECT_EQ(Glsl("#include \"d\\once\"\n#include <d/once>\n"), "o");
  EXPECT_EQ(Glsl("#define H <guard>\n#include H\n#include H\n#undef G\n#include H"), "g g");
  EXPECT_EQ(Glsl("#include <leaky>\n#include <leaky>"), "l l");
  EXPECT_EQ(Glsl("#include <open>\n#include <none>"), "<1 missing-endif> <2 include-not-found>");
  options_.include_needs_extension = true;
  EXPECT_EQ(
      Glsl("#include <leaky>\n#extension GL_GOOGLE_include_directive : enable\n#include <leaky>"),
      "l <1 include-extension>");
}

TEST_F(PreprocessorTest, ReadsFilesAsPeopleSaveThem) {
  EXPECT_EQ(Glsl("\xEF\xBB\xBF#version 460\r#define A 1\r\n/* \xff\0 */ // \0\xfe\rA __LINE__"sv),
            "1 4");
  EXPECT_TRUE(version_.on_first_line);
  EXPECT_EQ(Hlsl("\xFF\xFE"
                 "a\0"sv),
            "<0 encoding>");
  EXPECT_EQ(Hlsl("a\u00a0b"), "a b <1 lookalike-character>");
  EXPECT_THAT(last_message_, HasSubstr("non-breaking space"));
  EXPECT_EQ(Glsl("\u201c"), "<1 lookalike-character>");
  EXPECT_EQ(Hlsl("#include \u201ca.h\u201d"), "<1 lookalike-character>");
  EXPECT_THAT(last_message_, HasSubstr("curly quote"));
  EXPECT_EQ(Glsl("a\0 \"b\n/* c"sv),
            "a <1 stray-character> <1 unterminated-string> <2 unterminated-comment>");
}

TEST_F(PreprocessorTest, StopsAtItsLimits) {
  limits_.macro_tokens = 10'000;
  limits_.source_bytes = 1 << 20;
  files_ = {{"self", "#include <self>"}, {"empty", ""}};
  EXPECT_EQ(Glsl("#include <self>"), "<1 limit-include-depth>");
  EXPECT_THAT(Glsl(Repeated(1000, "#include <empty>\n")), HasSubstr("limit-source-bytes"));
  EXPECT_EQ(Glsl("#define T(x) x x\n" + Repeated(40, "T(") + "a" + Repeated(40, ")")),
            "<2 limit-macro-tokens>");
  EXPECT_EQ(Glsl("#if " + Repeated(5000, "(")), "<1 limit-nesting>");
  EXPECT_EQ(Glsl("#if " + Repeated(5000, "!")), "<1 limit-nesting>");
}

TEST_F(PreprocessorTest, WritesTextThatKeepsItsLines) {
  files_ = {{"h", "\nh"}};
  EXPECT_EQ(
      Text("#version 450\n#define M -\n  a=-M b; // c\n#pragma p\n#include <h>\nz\n#line 2\ny"),
      "#version 450\n\n  a=- - b;\n#pragma p\n#line 2 \"h\"\nh\n#line 6 \"main\"\nz\n#line 2 "
      "\"main\"\ny\n");
}

TEST_F(PreprocessorTest, FindsTheStagePragma) {
  Compilation compilation;
  const FileId file = compilation.sources.AddFile(
      "main",
      "#version 450\n#if 0\n#pragma shader_stage(vertex)\n#endif\n#pragma "
      "shader_stage(compute)\n#error");
  EXPECT_EQ(FindStagePragma(compilation, Language::kGlsl, file, options_), "compute");
  EXPECT_FALSE(compilation.diagnostics.has_errors());
}

class LiteralTest : public testing::Test {
 protected:
  Token Spelled(std::string_view text) { return {.payload = Raw(compilation_.names.Intern(text))}; }
  Number Glsl(std::string_view text) {
    return ParseNumber(compilation_, Language::kGlsl, Spelled(text));
  }
  Number Hlsl(std::string_view text) {
    return ParseNumber(compilation_, Language::kHlsl, Spelled(text));
  }

  Compilation compilation_;
};

TEST_F(LiteralTest, ReadsIntegers) {
  EXPECT_EQ(Glsl("017").integer, 15u);
  EXPECT_EQ(Glsl("0xFFFFFFFF").integer, ~uint64_t{0});
  EXPECT_EQ(Glsl("0xffffffffU").integer, 0xffffffffu);
  EXPECT_EQ(Glsl("1us").kind, ScalarKind::kUint16);
  EXPECT_EQ(Hlsl("0b101").integer, 5u);
  EXPECT_EQ(Hlsl("5000000000").kind, ScalarKind::kLiteralInt);
  EXPECT_EQ(Hlsl("5000000000u").kind, ScalarKind::kUint64);
  EXPECT_EQ(Hlsl("'\\n'").integer, 10u);
  EXPECT_FALSE(compilation_.diagnostics.has_errors());
}

TEST_F(LiteralTest, RoundsFloatsOnce) {
  EXPECT_EQ(Glsl("0.1").real, 0.1F);
  EXPECT_EQ(Glsl("0.1lf").real, 0.1);
  EXPECT_EQ(Glsl("09.5e+1").real, 95);
  // Through a double, this would be a tie and round down.
  EXPECT_EQ(Glsl("1.00000005960464477539062500001").real, 1.00000012F);
  EXPECT_EQ(Glsl("1e-45").real, std::numeric_limits<float>::denorm_min());
  EXPECT_EQ(Glsl("1e-99").real, 0);
  EXPECT_EQ(Glsl("1e99").real, std::numeric_limits<double>::infinity());
  EXPECT_EQ(Hlsl("1.#INF").real, std::numeric_limits<double>::infinity());
  EXPECT_EQ(Hlsl("2h").kind, ScalarKind::kFloat16);
  EXPECT_FALSE(compilation_.diagnostics.has_errors());
}

TEST_F(LiteralTest, RefusesMalformedNumbers) {
  for (const std::string_view text :
       {"08", "0x", "1f", "1e", "1e+", "1.0u", "0b1", "4294967296", "99999999999999999999l"}) {
    const uint32_t before = compilation_.diagnostics.error_count();
    Glsl(text);
    EXPECT_EQ(compilation_.diagnostics.error_count(), before + 1) << text;
  }
}

TEST_F(LiteralTest, ReplacesEscapes) {
  EXPECT_EQ(
      compilation_.names.Text(ParseString(compilation_, Spelled("\"a\\t\\x41\\101\\\"\\\nb\""))),
      "a\tAA\"b");
}

}  // namespace
}  // namespace shale::pp
