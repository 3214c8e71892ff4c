#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/hlsl/options.h"
#include "frontend/hlsl/test_support.h"
#include "gtest/gtest.h"
#include "middle/ast/qualifiers.h"
#include "middle/base/target.h"

namespace shale::hlsl {
namespace {

using Names = std::vector<std::string>;
using Pair = std::pair<uint32_t, uint32_t>;

Pair SetAndBinding(const Parsed& parsed, std::string_view name) {
  const ast::Qualifiers& qualifiers = parsed.Global(name).qualifiers;
  return {qualifiers.set, qualifiers.binding};
}

Pair LocationAndComponent(const Parsed& parsed, std::string_view name) {
  const ast::Qualifiers& qualifiers = parsed.Global(name).qualifiers;
  return {qualifiers.location, qualifiers.component};
}

TEST(Bindings, FillTheGapsThatRegistersLeave) {
  const Parsed parsed(R"(
    Texture2D a, b, c, d;
    Texture2D one : register(t1), three : register(t3), spaced : register(space2);
    [[vk::binding(4)]] SamplerState four : register(s9);)",
                      Modern());
  EXPECT_EQ(SetAndBinding(parsed, "a"), Pair(0, 0));
  EXPECT_EQ(SetAndBinding(parsed, "b"), Pair(0, 2));
  EXPECT_EQ(SetAndBinding(parsed, "c"), Pair(0, 5));
  EXPECT_EQ(SetAndBinding(parsed, "d"), Pair(0, 6));
  EXPECT_EQ(SetAndBinding(parsed, "spaced"), Pair(2, 0));
  EXPECT_EQ(SetAndBinding(parsed, "four"), Pair(0, 4));
}

TEST(Bindings, AreShiftedForOneSpaceOrAll) {
  Options options = Modern();
  options.register_shifts = {{'t', 10}, {'t', 20, 1}};
  const Parsed parsed("Texture2D a : register(t1), b : register(t1, space1);", options);
  EXPECT_EQ(SetAndBinding(parsed, "a"), Pair(0, 11));
  EXPECT_EQ(SetAndBinding(parsed, "b"), Pair(1, 21));
}

TEST(Bindings, AreSharedWithTheAliasFor64BitAtomics) {
  const Parsed parsed(R"(
    RWByteAddressBuffer bytes : register(u3, space1);
    void f() { bytes.InterlockedAdd64(8, 1); })",
                      Modern());
  EXPECT_EQ(SetAndBinding(parsed, "bytes.64"), Pair(1, 3));
}

TEST(Locations, AreSharedWhenPacked) {
  Options options = Modern(Stage::kFragment);
  options.pack_stage_variables = true;
  const Parsed parsed("void main(float a : A, float3 b[2] : B, double c : C, float d[2] : D) {}",
                      options);
  EXPECT_EQ(LocationAndComponent(parsed, "in.var.A"), Pair(0, 0));
  EXPECT_EQ(LocationAndComponent(parsed, "in.var.B"), Pair(1, 0));
  EXPECT_EQ(LocationAndComponent(parsed, "in.var.C"), Pair(0, 2));
  EXPECT_EQ(LocationAndComponent(parsed, "in.var.D"), Pair(1, 3));
}

TEST(Locations, CollideOnlyWhereComponentsDo) {
  const auto errors = [](const std::string& component) {
    return Errors("void main(layout(location = 1) float2 a, layout(location = 1, component = " +
                      component + ") float2 b) {}",
                  Legacy(Stage::kFragment));
  };
  EXPECT_EQ(errors("2"), Names{});
  EXPECT_EQ(errors("1"), Names{"location-taken"});
  EXPECT_EQ(errors("3"), Names{"component-misplaced"});
}

struct Case {
  Stage stage;
  std::string_view error;  // Empty for none.
  std::string_view source;
};

constexpr Case kCases[] = {
    // Blocks.
    {Stage::kVertex, "member-overlap", R"(
      struct Inner { float4 a; [[vk::offset(8)]] float b; };
      struct Outer { Inner inner[2]; };
      StructuredBuffer<Outer> outers;
      void main() {})"},
    {Stage::kVertex, "member-misaligned", R"(
      struct S { [[vk::offset(6)]] float a; };
      cbuffer C { S s; }
      void main() {})"},
    {Stage::kVertex, "image-format-mismatch",
     R"([[vk::image_format("r32i")]] RWBuffer<float> b; void main() {})"},
    {Stage::kVertex, "matrix-order", "int2x3 m; void main() {}"},
    {Stage::kVertex, "", "row_major int2x3 m; static int2x3 n; void main() {}"},
    {Stage::kVertex, "resource-in-buffer",
     "struct S { StructuredBuffer<S> next; }; void main() {}"},
    // Signatures.
    {Stage::kVertex, "semantic-wrong-stage", "float4 main() : SV_Target { return 0; }"},
    {Stage::kCompute, "", R"(
      [numthreads(1, 1, 1)] void main(uint a : SV_GroupID, uint3 b : SV_GroupID) {})"},
    {Stage::kFragment, "", R"(
      void main([[vk::location(0)]] float a : A, [[vk::builtin("PointSize")]] float b : B) {})"},
    {Stage::kFragment, "entry-parameter", "void main(InputPatch<float, 3> p : P) {}"},
    {Stage::kFragment, "depth-modes-conflict", R"(
      [[vk::depth_unchanged]] float main() : SV_DepthLessEqual { return 0; })"},
    {Stage::kFragment, "location-too-high", "void main(float a[2000000] : A) {}"},
    {Stage::kCompute, "attribute-argument", "[numthreads(16, 65536, 65536)] void main() {}"},
    {Stage::kGeometry, "primitive-missing", "[maxvertexcount(1)] void main() {}"},
    {Stage::kMesh, "semantic-wrong-stage", R"(
      struct V { bool hidden : SV_CullPrimitive; };
      [numthreads(1, 1, 1)] [outputtopology("line")]
      void main(out vertices V v[2], out indices uint2 i[1]) {})"},
    {Stage::kMesh, "mesh-parameter", R"(
      [numthreads(1, 1, 1)] [outputtopology("point")]
      void main(out vertices indices uint i[1]) {})"},
    {Stage::kMiss, "entry-parameter", "void main(inout float a, inout float b) {}"},
    {Stage::kMiss, "entry-result", "float main(inout float a) : A { return a; }"},
    // What a stage lacks.
    {Stage::kFragment, "wrong-stage", "groupshared int g; void main() { g = 1; }"},
    {Stage::kFragment, "wrong-stage", "void main() { GroupMemoryBarrierWithGroupSync(); }"},
    {Stage::kVertex, "wrong-stage", R"(
      float f() { return ddx(1); }
      static float early = f();
      void main() {})"},
    {Stage::kVertex, "", R"(
      float f(float x) { return ddx(x); }
      void main(float x : X) { if (false) x = f(x); else if (true) x = 1; else discard; })"},
    {Stage::kVertex, "wrong-stage", R"(
      [[vk::shader_record_ext]] cbuffer R { float r; }
      float main() : A { return r; })"},
    // References.
    {Stage::kVertex, "not-assignable", R"(
      struct S { int n; void Reset() { Set(0); } void Set(int v) { n = v; } };
      S uniform_s;
      void main() { uniform_s.Reset(); })"},
    {Stage::kCompute, "atomic-argument", R"(
      void Count(inout uint n) { InterlockedAdd(n, 1); }
      void Forward(inout uint n) { Count(n); }
      groupshared uint total;
      [numthreads(1, 1, 1)] void main() { uint own = 0; Forward(total); Forward(own); })"},
    {Stage::kFragment, "not-assignable", R"(
      void main(nointerpolation float a : A) { GetAttributeAtVertex(a, 1) = 0; })"},
};

TEST(EntryPoints, GetAClearErrorForWhatVulkanWouldRefuse) {
  for (const Case& test : kCases) {
    EXPECT_EQ(Errors(test.source, Modern(test.stage)),
              test.error.empty() ? Names{} : Names{std::string(test.error)})
        << test.source;
  }
}

}  // namespace
}  // namespace shale::hlsl
