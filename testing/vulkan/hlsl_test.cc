// Shader Model 5.1, through `compile -x hlsl`.

#include <cmath>
#include <cstdint>

#include "gtest/gtest.h"
#include "testing/vulkan/execution.h"

namespace shale::vulkan {
namespace {

using Kind = Resource::Kind;

SHALE_EXECUTION_SUITE(Hlsl, kHlsl);

TEST_P(Hlsl, FloatRemaindersTakeTheDividendsSign) {
  job_.resources = {Storage(Floats{7.5F, 2})};
  Expect(R"(
    [[vk::binding(1)]] StructuredBuffer<float> v;
    [numthreads(1, 1, 1)] void main() {
      Emit(float4(fmod(-v[0], v[1]), fmod(v[0], -v[1]), -v[0] % v[1], v[0] % -v[1]));
      Emit(float2(fmod(-7.5, 2.0), 7.5 % -2.0));
    })",
         Floats{std::fmod(-7.5F, 2.F), std::fmod(7.5F, -2.F), -1.5, 1.5, -1.5, 1.5});
}

TEST_P(Hlsl, IntegerRemaindersTakeTheDividendsSign) {
  job_.resources = {Storage(Ints{7, 3})};
  Expect(R"(
    [[vk::binding(1)]] StructuredBuffer<int> v;
    [numthreads(1, 1, 1)] void main() {
      Emit(int4(-v[0] % v[1], v[0] % -v[1], -7 % 3, 7 % -3));
    })",
         Ints{-7 % 3, 7 % -3, -7 % 3, 7 % -3});
}

TEST_P(Hlsl, CompoundAssignmentComputesInFloat) {
  job_.resources = {Storage(Floats{1.5F})};
  Expect(R"(
    [[vk::binding(1)]] StructuredBuffer<float> v;
    [numthreads(1, 1, 1)] void main() {
      int3 i = 10;
      i.x *= v[0];
      i.y /= v[0];
      i.z -= v[0];
      Emit(i);
    })",
         Ints{15, 6, 8});
}

TEST_P(Hlsl, SignIsAnInteger) {
  job_.resources = {Storage(Floats{-2.5F})};
  Expect(R"(
    [[vk::binding(1)]] StructuredBuffer<float> v;
    [numthreads(1, 1, 1)] void main() { Emit(float2(sign(v[0]), sign(v[0]) * 3 / 2)); })",
         Floats{-1, -1});
}

TEST_P(Hlsl, LdexpAndModf) {
  job_.resources = {Storage(Floats{-2.75F, 1.5F})};
  Expect(R"(
    [[vk::binding(1)]] StructuredBuffer<float> v;
    [numthreads(1, 1, 1)] void main() {
      Emit(ldexp(v[0], v[1]));
      float whole;
      Emit(modf(v[0], whole));
      int integer;
      modf(v[0], integer);
      Emit(float2(whole, integer));
    })",
         Floats{-2.75F * std::exp2(1.5F), -0.75, -2, -2});
}

TEST_P(Hlsl, ByteAddressBuffersCountBytes) {
  job_.resources = {Storage(Ints{10, 11, 12, 13, 14})};
  Expect(R"(
    [[vk::binding(1)]] RWByteAddressBuffer bytes;
    [numthreads(1, 1, 1)] void main() {
      uint size;
      bytes.GetDimensions(size);
      Emit(int4(size, bytes.Load3(4)));
      bytes.Store2(12, uint2(1, 2));
    })",
         Ints{20, 11, 12, 13});
  EXPECT_EQ(Values<int32_t>(job_.resources[0]), (Ints{10, 11, 12, 1, 2}));
}

TEST_P(Hlsl, InterlockedCompareStore) {
  job_.resources = {Storage(Ints{1, 2}), Storage(Ints{3})};
  Expect(R"(
    [[vk::binding(1)]] RWStructuredBuffer<int> words;
    [[vk::binding(2)]] RWByteAddressBuffer bytes;
    groupshared int local;
    [numthreads(1, 1, 1)] void main() {
      InterlockedCompareStore(words[0], 1, 10);
      InterlockedCompareStore(words[1], 1, 20);
      bytes.InterlockedCompareStore(0, 3, 30);
      local = 4;
      InterlockedCompareStore(local, 4, 40);
      Emit(int4(words[0], words[1], bytes.Load(0), local));
    })",
         Ints{10, 2, 30, 40});
}

TEST_P(Hlsl, PushConstantStructWithOffsets) {
  job_.push_constants = Bytes(Floats{1, 2, 3, 4, 5, 6});
  Expect(R"(
    struct Push { float a; [[vk::offset(16)]] float b; float c; };
    [[vk::push_constant]] Push push;
    [numthreads(1, 1, 1)] void main() { Emit(float3(push.a, push.b, push.c)); })",
         Floats{1, 5, 6});
}

TEST_P(Hlsl, MatricesAreWrittenByRows) {
  const Floats values = {1, 2, 3, 5, 8, 13};
  const auto m = [&](int row, int column) { return values[row * 3 + column]; };
  Floats expected = {m(1, 0), m(1, 1), m(1, 2), m(0, 2), m(1, 0)};
  for (const int row : {0, 1}) expected.push_back(m(row, 0) - m(row, 2));
  for (const int column : {0, 1, 2}) expected.push_back(10 * m(0, column) + 100 * m(1, column));
  for (const int row : {0, 1}) {
    expected.push_back(m(1, 0) * m(row, 0) + m(1, 1) * m(row, 1) + m(1, 2) * m(row, 2));
  }
  expected.insert(expected.end(), {m(1, 2) * m(1, 2), m(1, 0), m(1, 1)});
  job_.resources = {Storage(values)};
  Expect(R"(
    [[vk::binding(1)]] StructuredBuffer<float> v;
    [numthreads(1, 1, 1)] void main() {
      float2x3 m = {v[0], v[1], v[2], v[3], v[4], v[5]};
      Emit(m[1]);
      Emit(m._m02_m10);
      Emit(mul(m, float3(1, 0, -1)));
      Emit(mul(float2(10, 100), m));
      Emit(mul(m, transpose(m))[1]);
      Emit((m * m)._23);
      Emit(((float2x2)m)[1]);
    })",
         expected);
}

TEST_P(Hlsl, ConstantBufferPacking) {
  job_.resources = {OffsetProbe(Kind::kUniformBuffer), OffsetProbe(Kind::kUniformBuffer)};
  Expect(R"(
    [[vk::binding(1)]] cbuffer Packed {
      float a;
      float3 fills_register;
      float3 b;
      float2 would_straddle;
      float2x3 by_columns;
      row_major float2x3 by_rows;
    };
    [[vk::binding(2)]] cbuffer Placed { float placed : packoffset(c2.z); };
    [numthreads(1, 1, 1)] void main() {
      Emit(float3(fills_register.x, would_straddle.x, placed));
      Emit(float2(by_columns[1][2], by_rows[1][2]));
    })",
         Floats{4, 32, 2 * 16 + 8, 48 + 2 * 16 + 4, 96 + 16 + 8});
}

TEST_P(Hlsl, ResourcesInStructsLocalsAndCalls) {
  job_.resources = {Gradient(Kind::kSampledImage), {Kind::kSampler}, Storage(Floats{5})};
  Expect(R"(
    [[vk::binding(1)]] Texture2D<float4> image;
    [[vk::binding(2)]] SamplerState bilinear;
    [[vk::binding(3)]] RWStructuredBuffer<float> numbers;
    struct Material { Texture2D<float4> map; SamplerState state; float scale; };
    Material Make(float scale) {
      Material m = {image, bilinear, scale};
      return m;
    }
    float Shade(Material m, float2 uv) { return m.scale * m.map.SampleLevel(m.state, uv, 0).z; }
    float First(RWStructuredBuffer<float> from) { return from[0]; }
    [numthreads(1, 1, 1)] void main() { Emit(Shade(Make(First(numbers)), 0.5)); })",
         Floats{5 * (10 + 11 + 20 + 21) / 4.F});
}

TEST_P(Hlsl, ClassesNamespacesAndDefaults) {
  Expect(R"(
    namespace shapes {
      struct Base { int width; int Twice() { return 2 * width; } };
      static int made = 100;
    }
    namespace shapes {
      struct Box : Base { int height; void Grow(int by = 1) { height += by; made++; } };
    }
    [numthreads(1, 1, 1)] void main() {
      shapes::Box box;
      box.width = 3;
      box.height = 4;
      box.Grow();
      box.Grow(10);
      int2 flat[] = {1, int2(2, 3), 4};
      Emit(int3(box.Twice(), box.height, shapes::made));
      Emit(flat[1]);
    })",
         Ints{6, 15, 102, 3, 4});
}

}  // namespace
}  // namespace shale::vulkan
