#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "testing/vulkan/execution.h"

namespace shale::vulkan {
namespace {

using Kind = Resource::Kind;

SHALE_EXECUTION_SUITE(GlslResources, kGlsl);

std::string LayoutShader(std::string_view declaration) {
  return absl::StrCat("struct Pair { float a; vec2 b; };\n", declaration, R"( Block {
      float first;
      vec3 vector;
      float packed;
      float array[2];
      mat2x3 columns;
      layout(row_major) mat2x3 rows;
      Pair pairs[2];
      float last;
    };
    void main() {
      Pair copy[2] = pairs;
      mat2x3 loaded = rows;
      Emit(vec4(vector.z, packed, array[1], columns[1][2]));
      Emit(vec4(rows[1][2], loaded[0][1], copy[1].b.y, last));
    })");
}

// The block above as C++ lays it out, given the alignments that a packing rule prescribes.
template <size_t kVec2, size_t kVec3, size_t kLeastInArray>
Floats LayoutOffsets() {
  struct alignas(kLeastInArray) Element {
    float value;
  };
  struct alignas(std::max(kVec3, kLeastInArray)) Column {
    float values[3];
  };
  struct alignas(std::max(kVec2, kLeastInArray)) Row {
    float values[2];
  };
  struct alignas(std::max(kVec2, kLeastInArray)) Pair {
    float a;
    alignas(kVec2) float b[2];
  };
  struct Block {
    float first;
    alignas(kVec3) float vector[3];
    float packed;
    Element array[2];
    Column columns[2];
    Row rows[3];
    Pair pairs[2];
    float last;
  };
  return {offsetof(Block, vector[2]),         offsetof(Block, packed),
          offsetof(Block, array[1]),          offsetof(Block, columns[1].values[2]),
          offsetof(Block, rows[2].values[1]), offsetof(Block, rows[1].values[0]),
          offsetof(Block, pairs[1].b[1]),     offsetof(Block, last)};
}

TEST_P(GlslResources, Std140) {
  job_.resources = {OffsetProbe(Kind::kUniformBuffer)};
  Expect(LayoutShader("layout(binding = 1) uniform"), LayoutOffsets<8, 16, 16>());
}

TEST_P(GlslResources, Std430) {
  job_.resources = {OffsetProbe(Kind::kStorageBuffer)};
  Expect(LayoutShader("layout(binding = 1) buffer"), LayoutOffsets<8, 16, 4>());
}

TEST_P(GlslResources, ScalarLayout) {
  job_.resources = {OffsetProbe(Kind::kStorageBuffer)};
  Expect(LayoutShader("layout(binding = 1, scalar) buffer"), LayoutOffsets<4, 4, 4>());
}

TEST_P(GlslResources, ExplicitOffsetsAndRuntimeArrays) {
  job_.resources = {OffsetProbe(Kind::kStorageBuffer)};
  Expect(R"(
    layout(binding = 1, std430) buffer Block {
      layout(offset = 20) float a;
      layout(align = 64) float b;
      vec3 rest[];
    };
    void main() { Emit(vec4(a, b, rest[2].y, rest.length())); })",
         Floats{20, 64, 80 + 2 * 16 + 4, (1024 - 80) >> 4});
}

TEST_P(GlslResources, StructsMoveBetweenLayouts) {
  job_.resources = {OffsetProbe(Kind::kUniformBuffer), Storage(Floats(4))};
  Expect(R"(
    struct Item { float values[3]; bool flag; };
    layout(binding = 1) uniform From { Item from; };
    layout(binding = 2) buffer To { Item to; };
    void main() { to = from; Emit(float(to.flag)); })",
         Floats{1});
  Floats copied = Values<float>(job_.resources[1]);
  copied.pop_back();
  EXPECT_EQ(copied, (Floats{0, 16, 32}));
}

TEST_P(GlslResources, PushConstants) {
  job_.push_constants = Bytes(Floats{1, 0, 2, 3, 4, 5});
  Expect(R"(
    layout(push_constant) uniform Push { float scale; vec2 shift; float pair[2]; } push;
    void main() { Emit(vec4(push.scale, push.shift, push.pair[1])); })",
         Floats{1, 2, 3, 5});
}

TEST_P(GlslResources, SpecializationConstants) {
  job_.specialization = {5, std::bit_cast<uint32_t>(2.5F), 1, 3};
  Expect(R"(
    layout(constant_id = 0) const int kCount = 1;
    layout(constant_id = 1) const float kScale = 1;
    layout(constant_id = 2) const bool kChosen = false;
    layout(local_size_x_id = 3) in;
    layout(constant_id = 9) const int kUntouched = 42;
    const int kDerived = kChosen ? kCount * 2 + 1 : 1;
    void main() {
      if (gl_LocalInvocationIndex != 2) return;
      float values[kDerived];
      for (int i = 0; i < values.length(); ++i) values[i] = i * kScale;
      Emit(vec4(values.length(), values[kDerived - 1], gl_WorkGroupSize.x, kUntouched));
    })",
         Floats{11, 25, 3, 42});
}

TEST_P(GlslResources, SharedMemoryScan) {
  constexpr int kGroupSize = 32;
  Ints values(size_t{2} * kGroupSize);
  std::iota(values.begin(), values.end(), -9);
  job_.resources = {Storage(values)};
  job_.workgroups = {2, 1, 1};
  for (auto group = values.begin(); group != values.end(); group += kGroupSize) {
    std::partial_sum(group, group + kGroupSize, group);
  }
  Expect(R"(
    layout(local_size_x = 32) in;
    layout(binding = 1) readonly buffer Input { int values[]; };
    shared int sums[gl_WorkGroupSize.x];
    void main() {
      uint i = gl_LocalInvocationID.x;
      sums[i] = values[gl_GlobalInvocationID.x];
      for (uint step = 1; step < sums.length(); step <<= 1) {
        barrier();
        int before = i >= step ? sums[i - step] : 0;
        barrier();
        sums[i] += before;
      }
      results[gl_GlobalInvocationID.x] = sums[i];
    })",
         values);
}

TEST_P(GlslResources, Atomics) {
  job_.resources = {Storage(Ints{0, 0, 0, 0, 7})};
  Expect(R"(
    layout(local_size_x = 16) in;
    layout(binding = 1) buffer Totals { int sum; int least; uint most; uint bits; int lock; };
    shared int winners;
    void main() {
      int i = int(gl_LocalInvocationIndex);
      if (i == 0) winners = 0;
      barrier();
      atomicAdd(sum, i);
      atomicMin(least, i - 5);
      atomicMax(most, uint(i - 5));
      atomicOr(bits, 1u << 2 * i);
      if (atomicCompSwap(lock, 7, 99) == 7) atomicAdd(winners, 1);
      barrier();
      if (i == 0) Emit(winners);
    })",
         Ints{1});
  EXPECT_EQ(Values<int32_t>(job_.resources[0]), (Ints{15 * 16 / 2, -5, -1, 0x55555555, 99}));
}

TEST_P(GlslResources, Textures) {
  job_.resources = {
      Gradient(Kind::kCombinedImageSampler), Gradient(Kind::kSampledImage), {Kind::kSampler}};
  Expect(R"(
    layout(binding = 1) uniform sampler2D combined;
    layout(binding = 2) uniform texture2D separate;
    layout(binding = 3) uniform sampler linear;
    float Sample(texture2D t, sampler s, vec2 uv) { return textureLod(sampler2D(t, s), uv, 0).z; }
    void main() {
      Emit(vec2(textureSize(combined, 0)));
      Emit(texelFetch(combined, ivec2(3, 1), 0));
      Emit(Sample(separate, linear, vec2(0.5)));
      Emit(textureLodOffset(combined, vec2(0.125, 0.25), 0, ivec2(2, 1)).z);
      Emit(textureProjLod(combined, vec3(0.75, 0.5, 2), 0).z);
      Emit(textureGather(combined, vec2(0.5), 2));
    })",
         Floats{4, 2, 3, 1, 31, 1, (10 + 11 + 20 + 21) / 4.F, 21, 10, 11, 21, 20, 10});
}

TEST_P(GlslResources, StorageImages) {
  job_.resources = {Gradient(Kind::kStorageImage), Gradient(Kind::kStorageImage)};
  Expect(R"(
    layout(local_size_x = 4, local_size_y = 2) in;
    layout(binding = 1, rgba32f) readonly uniform image2D from;
    layout(binding = 2) writeonly uniform image2D to;
    void main() {
      ivec2 at = ivec2(gl_GlobalInvocationID);
      imageStore(to, imageSize(to) - 1 - at, imageLoad(from, at));
    })",
         Floats{});
  const auto from = Values<Texel>(job_.resources[0]);
  EXPECT_EQ(Values<Texel>(job_.resources[1]), std::vector(from.rbegin(), from.rend()));
}

}  // namespace
}  // namespace shale::vulkan
