#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "middle/base/arena.h"
#include "middle/base/target.h"
#include "middle/linker/options.h"
#include "middle/linker/ranges.h"
#include "tools/driver/compile.h"
#include "tools/driver/options.h"
#include "tools/driver/report.h"

namespace shale::linker {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Stage kVertex = Stage::kVertex;
constexpr Stage kFragment = Stage::kFragment;

class LinkerTest : public testing::Test {
 protected:
  LinkerTest() {
    options_.extras = driver::Extra::kTree;
    options_.validation = driver::Validation::kAlways;
    options_.linker.auto_map_bindings = options_.linker.auto_map_locations = true;
  }

  // Returns the names of the errors.
  std::string Link(std::initializer_list<std::pair<Stage, std::string_view>> shaders) {
    std::vector<std::string> texts;
    texts.reserve(shaders.size());
    std::vector<driver::Source> sources;
    for (const auto& [stage, text] : shaders)
      sources.push_back({.name = "shader",
                         .text = texts.emplace_back(absl::StrCat("#version 460\n", text)),
                         .stage = stage});
    const driver::Result result = driver::Compile(sources, options_);
    tree_ = result.tree;
    std::vector<std::string> names;
    for (const driver::Report& report : result.reports) names.push_back(report.name);
    return absl::StrJoin(names, " ");
  }

  // Matches a tree in which the variable has this layout value.
  static auto Has(std::string_view variable, std::string_view value) {
    return ContainsRegex(absl::StrCat("'", variable, "' \\(layout\\([^)]* ", value, "[ )]"));
  }

  driver::Options options_;
  std::string tree_;
};

TEST_F(LinkerTest, ChecksCalls) {
  EXPECT_EQ(Link({{kVertex, "void f() {}"}}), "missing-entry-point");
  EXPECT_EQ(Link({{kVertex, "void f(); void main() { f(); }"}}), "undefined-function");
  EXPECT_EQ(Link({{kVertex, "void g(); void f() { g(); } void g() { f(); } void main() {}"}}),
            "recursion");
  EXPECT_EQ(Link({{kVertex,
                   "void g(); void idle() { g(); } int first() { return 1; } int x = first(); void "
                   "main() {}"}}),
            "");
  EXPECT_THAT(tree_, AllOf(HasSubstr("Definition: first("), Not(HasSubstr("idle"))));
}

TEST_F(LinkerTest, MergesTheUnitsOfAStage) {
  EXPECT_EQ(
      Link({{kVertex, R"(struct S { float x; }; float a[]; int k = 1; uniform U { S s; } u; S f(S);
                               void main() { a[1] = f(u.s).x; })"},
            {kVertex, R"(struct S { float x; }; float a[]; int k = 1; uniform U { S s; } v;
                               S f(S p) { a[4] = k; return p == v.s ? p : S(a[1]); })"}}),
      "");
  EXPECT_THAT(tree_, AllOf(ContainsRegex("'a' \\( global 5-element"), Not(HasSubstr("'v'"))));
}

TEST_F(LinkerTest, RefusesUnitsThatDisagree) {
  EXPECT_EQ(Link({{kVertex, "int a; void main() {}"}, {kVertex, "float a;"}}), "link-type");
  EXPECT_EQ(Link({{kVertex, "void main() {}"}, {kVertex, "void main() {}"}}), "link-redefinition");
  EXPECT_EQ(Link({{kVertex, "int a = 1; void main() {}"}, {kVertex, "int a = 2;"}}),
            "link-initializer");
  EXPECT_EQ(
      Link({{kVertex, "int a[2]; void main() {}"}, {kVertex, "int a[]; void f() { a[2] = 0; }"}}),
      "link-array-size");
  EXPECT_EQ(Link({{Stage::kCompute, "layout(local_size_x = 2) in; void main() {}"},
                  {Stage::kCompute, "layout(local_size_x = 4) in;"}}),
            "contradictory-layout");
  EXPECT_EQ(Link({{Stage::kCompute, "layout(local_size_x = 2) in; void main() {}"},
                  {Stage::kCompute, "layout(local_size_x = 2, local_size_y = 2) in;"}}),
            "contradictory-layout");
  EXPECT_EQ(Link({{Stage::kCompute, "layout(local_size_x = 2) in; void main() {}"},
                  {Stage::kCompute, "layout(local_size_x = 2, local_size_y = 1) in;"}}),
            "");
}

TEST_F(LinkerTest, MatchesStages) {
  EXPECT_EQ(
      Link({{kFragment, "in vec2 v; void main() {}"}, {kVertex, "out vec3 v; void main() {}"}}),
      "link-type");
  EXPECT_EQ(Link({{kVertex, "uniform U { int a; }; void main() {}"},
                  {kFragment, "uniform U { int b; }; void main() {}"}}),
            "link-mismatch");
  options_.linker.validate_io = true;
  EXPECT_EQ(Link({{kVertex, "void main() {}"},
                  {kFragment, "in float v, idle; out float o; void main() { o = v; }"}}),
            "unfed-input");
}

TEST_F(LinkerTest, RefusesUnitsThatRedeclareBuiltinsDifferently) {
  EXPECT_EQ(Link({{kFragment, "layout(depth_less) out float gl_FragDepth; void main() {}"},
                  {kFragment, "void f() { gl_FragDepth = 1; }"}}),
            "contradictory-layout");
  EXPECT_EQ(Link({{kVertex, "out gl_PerVertex { vec4 gl_Position; }; void main() {}"},
                  {kVertex, "out gl_PerVertex { float gl_PointSize; };"}}),
            "link-mismatch");
}

TEST_F(LinkerTest, ChecksVertexArraysAgainstAnotherUnitsLayout) {
  constexpr std::string_view kMain =
      "layout(triangles) in; layout(points, max_vertices = 1) out; void main() {}";
  EXPECT_EQ(Link({{Stage::kGeometry, kMain}, {Stage::kGeometry, "in float v[3];"}}), "");
  EXPECT_EQ(Link({{Stage::kGeometry, kMain}, {Stage::kGeometry, "in float v[2];"}}),
            "array-size-layout");
}

TEST_F(LinkerTest, StagesShareTheirUniforms) {
  const auto link = [&](std::string_view vertex, std::string_view fragment) {
    return Link({{kVertex, absl::StrCat(vertex, " void main() {}")},
                 {kFragment, absl::StrCat(fragment, " void main() {}")}});
  };
  EXPECT_EQ(link("uniform A { int a; };", "uniform B { int a; };"), "link-name");
  EXPECT_EQ(link("uniform A { int a; };", "uniform A { layout(offset = 4) int a; };"),
            "link-mismatch");
  EXPECT_EQ(link("layout(push_constant) uniform P { int a; };",
                 "layout(push_constant) uniform P { float a; };"),
            "link-type");
  options_.target = {.client = Client::kOpenGL};
  EXPECT_EQ(link("layout(location = 0) uniform int a[2];", "layout(location = 1) uniform int b;"),
            "location-overlap");
  EXPECT_EQ(
      link("layout(location = 0) uniform int a[2];", "layout(location = 0) uniform int a[2];"), "");
}

TEST_F(LinkerTest, RefusesOverlaps) {
  constexpr std::string_view kStart = "void main() {} layout(location = 1) out vec2 a[2]; ";
  EXPECT_EQ(
      Link({{kVertex, absl::StrCat(kStart, "layout(location = 2, component = 2) out vec2 b;")}}),
      "");
  EXPECT_EQ(Link({{kVertex, absl::StrCat(kStart, "layout(location = 0) out mat2 b;")}}),
            "location-overlap");
  EXPECT_EQ(
      Link({{kVertex, absl::StrCat(kStart, "layout(location = 2, component = 2) out int b;")}}),
      "location-aliasing");
}

TEST_F(LinkerTest, ChecksOffsetsOnceArraysHaveSizes) {
  constexpr std::string_view kBlock = "uniform B { vec4 a[]; layout(offset = 32) vec4 b; }; ";
  EXPECT_EQ(Link({{kVertex, absl::StrCat(kBlock, "void main() { gl_Position = a[1]; }")}}), "");
  EXPECT_EQ(Link({{kVertex, absl::StrCat(kBlock, "void main() { gl_Position = a[2]; }")}}),
            "overlapping-offset");
}

TEST_F(LinkerTest, RefusesMoreLocationsThanCanBeNumbered) {
  EXPECT_EQ(Link({{kVertex, "out mat4 a[0x7fffffff]; void main() {}"}}), "limit-locations");
}

TEST_F(LinkerTest, WorksOutFeedbackStrides) {
  EXPECT_EQ(Link({{kVertex,
                   "layout(xfb_offset = 0) out double a; layout(xfb_offset = 8) out float b; void "
                   "main() {}"}}),
            "");
  EXPECT_THAT(tree_, Has("b", "xfb_stride=16"));
  EXPECT_EQ(Link({{kVertex,
                   "layout(xfb_offset = 0) out vec2 a; layout(xfb_offset = 4) out float b; void "
                   "main() {}"}}),
            "xfb-overlap");
  EXPECT_EQ(Link({{kVertex, "layout(xfb_offset = 0, xfb_stride = 4) out vec2 a; void main() {}"}}),
            "xfb-stride");
}

TEST_F(LinkerTest, NumbersLocationsAroundThoseGiven) {
  EXPECT_EQ(Link({{kVertex,
                   "out float a; out mat2 b; layout(location = 2) out float c; out float d; void "
                   "main() {}"}}),
            "");
  EXPECT_THAT(tree_, AllOf(Has("a", "location=0"), Has("b", "location=3"), Has("d", "location=5")));
}

TEST_F(LinkerTest, BindsWhatIsLive) {
  options_.linker.shifts = {{.resource_class = ResourceClass::kStorageBuffer, .amount = 10}};
  EXPECT_EQ(
      Link(
          {{kVertex,
            R"(uniform A { int x; } dead; uniform B { int x; } b[4]; layout(binding = 0) uniform C { int x; } c;
                               uniform D { int x; } d; layout(binding = 1) buffer E { int x; } e; buffer F { int x; } f;
                               void main() { f.x = d.x + b[0].x; if (false) f.x = dead.x; })"}}),
      "");
  EXPECT_THAT(tree_, AllOf(Has("b", "binding=1"), Has("d", "binding=2"), Has("e", "binding=11"),
                           Has("f", "binding=10"), Has("dead", "binding=0")));
}

TEST_F(LinkerTest, MapsAcrossStagesOnRequest) {
  options_.linker.map_across_stages = true;
  EXPECT_EQ(
      Link({{kVertex, "uniform A { float x; } a; out float p, q; void main() { p = q = a.x; }"},
            {kFragment,
             "uniform B { float x; } b; uniform A { float x; } c; in float q; out float o; void "
             "main() { o = q + b.x + c.x; }"}}),
      "");
  EXPECT_THAT(tree_, AllOf(Has("b", "binding=1"), Has("c", "binding=0"), Has("q", "location=1"),
                           Not(Has("q", "location=0"))));
}

TEST_F(LinkerTest, GathersLooseUniformsOfAllStagesUnderRelaxedRules) {
  options_.glsl.relaxed_vulkan.emplace();
  EXPECT_EQ(Link({{kVertex, R"(uniform float a; layout(binding = 2) uniform atomic_uint n;
                               void main() { gl_Position = vec4(a + atomicCounterIncrement(n)); })"},
                  {kFragment,
                   R"(uniform struct S { float x; sampler2D map; } s; uniform float a; out vec4 o;
                                 void main() { o = texture(s.map, vec2(a, s.x)); })"}}),
            "");
  EXPECT_THAT(tree_,
              AllOf(ContainsRegex("float a, [^\n]* s\\}"), Not(ContainsRegex("\\} s, [^\n]* a\\}")),
                    Has("s.map", "binding=1"), HasSubstr("uint n}")));
}

TEST(RangesTest, FindsTheFirstGapThatFits) {
  Arena arena;
  Ranges ranges(arena);
  ranges.Add(6, 1'000'000'000);
  ranges.Add(0, 1);
  ranges.Add(2, 1);
  EXPECT_EQ(ranges.FindFree(0, 1), 1u);
  EXPECT_EQ(ranges.FindFree(0, 3), 3u);
  ranges.Add(1, 5);
  EXPECT_EQ(ranges.FindFree(0, 1), 1'000'000'006u);
}

}  // namespace
}  // namespace shale::linker
