// Checks the shape of what lowering makes. What it computes is checked in testing/vulkan.
#include <cstdint>
#include <string>

#include "backend/listing/spirv_tools.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/text.h"
#include "tools/driver/compile.h"
#include "tools/driver/render.h"

namespace shale::lower {
namespace {

using test::Count;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Target kVulkan10;
constexpr Target kVulkan13 = {.vulkan_minor = 3, .spirv = SpirvVersion::k1_6};

// The assembly of a shader, once it has been validated.
std::string Assembly(const std::string& body, Target target = kVulkan10,
                     Stage stage = Stage::kCompute) {
  const driver::Result result =
      driver::Compile({.name = "test", .text = "#version 460\n" + body, .stage = stage},
                      {.target = target, .validation = driver::Validation::kAlways});
  std::string text;
  if (result.ok()) {
    EXPECT_FALSE(listing::Disassemble(result.modules[0].words, text));
  } else {
    ADD_FAILURE() << driver::RenderText(result.reports);
  }
  return text;
}

TEST(Lower, LeavesOutWhatNoEntryPointReaches) {
  const std::string text = Assembly("void idle() {} void busy() {} void main() { busy(); }");
  EXPECT_THAT(text, HasSubstr("%busy"));
  EXPECT_THAT(text, Not(HasSubstr("%idle")));
}

TEST(Lower, AStructHasACopyForEachLayout) {
  const std::string source = R"(
    struct Item { float weights[2]; };
    layout(binding = 0) uniform In { Item given; };
    layout(binding = 1) buffer Out { Item kept; };
    void main() { Item item = given; kept = item; })";
  const std::string old = Assembly(source);
  EXPECT_EQ(Count(old, "\"Item\""), 3);
  EXPECT_THAT(old, HasSubstr("ArrayStride 16"));
  EXPECT_THAT(old, HasSubstr("ArrayStride 4"));
  EXPECT_THAT(old, HasSubstr("BufferBlock"));
  const std::string recent = Assembly(source, kVulkan13);
  EXPECT_EQ(Count(recent, "OpCopyLogical"), 2);
  EXPECT_THAT(recent, Not(HasSubstr("BufferBlock")));
}

TEST(Lower, ALongOrSpecializedArrayChangesLayoutInALoop) {
  const std::string text = Assembly(R"(
    layout(constant_id = 0) const int count = 3;
    layout(binding = 0) uniform In { bool given[900]; float sized[count]; };
    layout(binding = 1) buffer Out { bool kept[900]; };
    float First(float values[count]) { return values[0]; }
    void main() { kept = given; kept[0] = First(sized) > 0; })");
  EXPECT_EQ(Count(text, "OpLoopMerge"), 2);
}

TEST(Lower, ALocalThatALoopCopiesHasNoLayout) {
  EXPECT_THAT(Assembly(R"(
    struct Item { bool flags[2]; };
    layout(binding = 0) buffer Data { Item stored[900]; };
    void main() { Item items[900] = stored; items[1] = items[0]; stored = items; })",
                       kVulkan13),
              HasSubstr("OpLoopMerge"));
}

TEST(Lower, LongArraysAreComparedInALoop) {
  EXPECT_THAT(Assembly("int a[1000000000], b[1000000000]; void main() { bool same = a == b; }"),
              HasSubstr("OpLoopMerge"));
}

TEST(Lower, ASwizzleWritesOnlyItsComponentsOfSharedMemory) {
  const std::string text = Assembly("shared vec4 v; void main() { v.zx = vec2(1, 2); }");
  EXPECT_EQ(Count(text, "OpStore"), 2);
  EXPECT_THAT(text, Not(HasSubstr("OpLoad")));
}

TEST(Lower, AFunctionHasACopyForEachFormatOfItsImage) {
  const std::string text = Assembly(R"(
    layout(binding = 0, rgba8) uniform writeonly image2D a;
    layout(binding = 1, rgba8) uniform writeonly image2D b;
    layout(binding = 2, r32f) uniform writeonly image2D c;
    void Clear(writeonly image2D image) { imageStore(image, ivec2(0), vec4(0)); }
    void main() { Clear(a); Clear(b); Clear(c); })");
  EXPECT_EQ(Count(text, "\"Clear\""), 2);
  EXPECT_EQ(Count(text, "OpFunctionCall"), 3);
}

TEST(Lower, AnAccessIsAsAlignedAsItsOffsetAllows) {
  const std::string text = Assembly(R"(
    #extension GL_EXT_buffer_reference : require
    layout(buffer_reference) buffer Node;
    layout(buffer_reference, buffer_reference_align = 32) buffer Node { Node next; int a; int b; };
    layout(push_constant) uniform Root { Node root; };
    void main() { root.next.a = root.b; })",
                                    kVulkan13);
  EXPECT_THAT(text, ContainsRegex("OpLoad %_ptr_PhysicalStorageBuffer_Node %[0-9]+ Aligned 32"));
  EXPECT_THAT(text, ContainsRegex("OpStore .* Aligned 8"));
  EXPECT_THAT(text, ContainsRegex("OpLoad %int %[0-9]+ Aligned 4"));
}

TEST(Lower, AStructIsAsAlignedAsItsLargestScalar) {
  const std::string text = Assembly(R"(
    #extension GL_EXT_buffer_reference : require
    layout(buffer_reference) buffer Pairs;
    struct Pair { int a; Pairs b; };
    layout(buffer_reference, buffer_reference_align = 4) buffer Pairs { Pair from; Pair to; };
    layout(push_constant) uniform Root { Pairs pairs; };
    void main() { pairs.to = pairs.from; })",
                                    kVulkan13);
  EXPECT_THAT(text, ContainsRegex("OpLoad %Pair.* Aligned 8"));
}

TEST(Lower, CoherenceMovesToAccessesInVulkansMemoryModel) {
  const std::string text = Assembly(R"(
    #extension GL_KHR_memory_scope_semantics : require
    #pragma use_vulkan_memory_model
    layout(binding = 0) coherent buffer Data { int a; int b; };
    layout(binding = 1) volatile buffer Count { uint n; };
    void main() { a = b; atomicAdd(n, 1); })",
                                    kVulkan13);
  EXPECT_THAT(text, HasSubstr("MakePointerVisible|NonPrivatePointer"));
  EXPECT_THAT(text, HasSubstr("MakePointerAvailable|NonPrivatePointer"));
  EXPECT_THAT(text, Not(HasSubstr("Coherent")));
  EXPECT_THAT(text, ContainsRegex("OpAtomicIAdd .* %uint_32768 "));
}

TEST(Lower, PreciseReachesThroughVariablesAndCalls) {
  const std::string text = Assembly(R"(
    layout(binding = 0) buffer Data { float x; float y; };
    shared float z;
    float Square(float v) { return v * v; }
    void main() { float sum = x + y; precise float exact = Square(sum); z = exact - x; })");
  EXPECT_EQ(Count(text, "NoContraction"), 2);
}

TEST(Lower, NonUniformReachesTheHandleThatIsSampled) {
  const std::string text = Assembly(R"(
    #extension GL_EXT_nonuniform_qualifier : require
    layout(binding = 0) uniform texture2D images[];
    layout(binding = 1) uniform sampler linear;
    void main() { textureLod(sampler2D(images[nonuniformEXT(gl_LocalInvocationIndex)], linear), vec2(0), 0); })");
  EXPECT_THAT(text, HasSubstr("SampledImageArrayNonUniformIndexing"));
  EXPECT_EQ(Count(text, " NonUniform\n"), 4);  // The index, pointer, image and sampled image.
}

TEST(Lower, SpecializationConstantsSizeArraysAndWorkgroups) {
  const std::string source = R"(
    layout(local_size_x_id = 1) in;
    layout(constant_id = 0) const int rows = 2;
    shared float cells[uint(rows) * gl_WorkGroupSize.x];
    void main() { cells[0] = 1; })";
  EXPECT_THAT(Assembly(source),
              ContainsRegex("BuiltIn WorkgroupSize.*OpSpecConstantOp %u?int IMul"));
  EXPECT_THAT(Assembly(source, kVulkan13), HasSubstr("LocalSizeId"));
}

TEST(Lower, AStoredSmallConstantNeedsNoArithmetic) {
  const std::string text = Assembly(R"(
    #extension GL_EXT_shader_16bit_storage : require
    layout(binding = 0) buffer Data { f16vec2 h; uint16_t u; };
    void main() { h = f16vec2(vec2(1, 2)); u = uint16_t(40000u); })",
                                    kVulkan13);
  EXPECT_THAT(text, Not(ContainsRegex("OpCapability (Float|Int)16")));
  EXPECT_THAT(text, HasSubstr("OpSConvert %ushort %int_40000"));
}

TEST(Lower, AVulkanUniformHasNoLocation) {
  EXPECT_THAT(Assembly("layout(location = 0, binding = 0) uniform sampler2D t; void main() {}"),
              Not(HasSubstr("Location")));
}

TEST(Lower, AConstantTableIsStoredOnce) {
  const std::string text = Assembly(R"(
    const int primes[] = {2, 3, 5, 7};
    layout(binding = 0) buffer Data { int i; };
    void main() { i = primes[primes[i] & 3]; })");
  EXPECT_EQ(Count(text, "OpVariable %_ptr_Private"), 1);
  EXPECT_EQ(Count(text, "OpStore"), 1);
}

TEST(Lower, LongChainsTakeNoStack) {
  std::string source = "layout(binding = 0) buffer Data { int x; }; void main() { int y = x; x = y";
  for (int i = 0; i < 100'000; ++i) source += "+y";
  const driver::Result result = driver::Compile(
      {.name = "test", .text = "#version 460\n" + source + "; }", .stage = Stage::kCompute});
  ASSERT_TRUE(result.ok());
  EXPECT_GT(result.modules[0].words.size(), 500'000U);
}

TEST(Lower, ALongChainOfConditionsDoesNotNestPastSpirvsLimit) {
  std::string source = "layout(binding = 0) buffer Data { int x; }; void main() { ";
  for (int i = 0; i < 1100; ++i) source += "if (x == 1) x = 2; else ";
  EXPECT_EQ(Count(Assembly(source + "x = 3; }"), "OpIEqual"), 1100);
}

TEST(Lower, InlineSpirvMustFitTheGrammar) {
  const auto error = [](const std::string& declaration, const std::string& call) {
    const std::string text = "#version 460\n#extension GL_EXT_spirv_intrinsics : require\n" +
                             declaration + "; void main() { " + call + "; }";
    const driver::Result result =
        driver::Compile({.name = "test", .text = text, .stage = Stage::kCompute});
    return result.ok() ? "" : std::string(result.reports.front().name);
  };
  EXPECT_EQ(error("spirv_instruction(id = 248) void Label()", "Label()"), "inline-spirv-opcode");
  EXPECT_EQ(error("spirv_instruction(id = 0) vec2 Nop()", "Nop().x"), "inline-spirv-result");
  EXPECT_EQ(error("spirv_instruction(id = 61) int Load()", "Load()"), "inline-spirv-operand");
}

TEST(Lower, AViewOfAHeapHasNoBinding) {
  const std::string text = Assembly(R"(
    #extension GL_EXT_descriptor_heap : require
    layout(descriptor_heap) buffer Counter { uint value; } counters[];
    void main() { ++counters[3].value; })",
                                    kVulkan13);
  EXPECT_THAT(text, HasSubstr("OpBufferPointerEXT"));
  EXPECT_THAT(text, Not(HasSubstr("Binding")));
}

}  // namespace
}  // namespace shale::lower
