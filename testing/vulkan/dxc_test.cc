// HLSL 2021 and Shader Model 6, through `dxc`.

#include <cstdint>
#include <string_view>

#include "gtest/gtest.h"
#include "testing/vulkan/execution.h"

namespace shale::vulkan {
namespace {

using Kind = Resource::Kind;

SHALE_EXECUTION_SUITE(Dxc, kDxcHlsl);

TEST_P(Dxc, Templates) {
  Expect(R"(
    template <typename T> T Half(T v) { return v / 2; }
    template <> uint Half<uint>(uint v) { return 99; }
    template <typename T, int N = 3> struct Stack {
      T items[N];
      int size;
      void Push(T item) { items[size++] = item; }
      template <typename U> U Top() { return (U)items[size - 1]; }
      int Capacity() { return N; }
    };
    template <typename T> struct Lanes { static const int value = 1; };
    template <typename T, int N> struct Lanes<vector<T, N> > { static const int value = N; };
    [numthreads(1, 1, 1)] void main() {
      int seven = 7;
      Emit(float4(Half(seven), Half<float>(seven), Half(7u), Half(float2(1, 3)).y));
      Stack<float> stack = (Stack<float>)0;
      stack.Push(1.5);
      stack.Push(2.5);
      Emit(float3(stack.Top<int>(), stack.Top<float>(), stack.Capacity()));
      Emit(float2(Lanes<int>::value, Lanes<float3>::value));
    })",
         Floats{3, 3.5, 99, 1.5, 2, 2.5, 3, 1, 3});
}

TEST_P(Dxc, OperatorOverloads) {
  Expect(R"(
    struct Complex {
      int re, im;
      Complex operator+(Complex o) { Complex r = {re + o.re, im + o.im}; return r; }
      Complex operator*(Complex o) {
        Complex r = {re * o.re - im * o.im, re * o.im + im * o.re};
        return r;
      }
      bool operator==(Complex o) { return re == o.re && im == o.im; }
      int operator[](int i) { return i == 0 ? re : im; }
      int operator()(int x, int y) { return re * x + im * y; }
    };
    [numthreads(1, 1, 1)] void main() {
      Complex a = {1, 2}, b = {3, 4};
      Complex c = a + a * b;
      Emit(int4(c[0], c[1], c == c, c == a));
      Emit(b(10, 100));
    })",
         Ints{1 + (1 * 3 - 2 * 4), 2 + (1 * 4 + 2 * 3), 1, 0, 430});
}

constexpr std::string_view kLogicalOperators = R"(
    bool Trace(int id, bool value) { Emit(id); return value; }
    [numthreads(1, 1, 1)] void main() {
      bool a = Trace(1, false) && Trace(2, true);
      bool b = Trace(3, true) || Trace(4, true);
    })";

TEST_P(Dxc, LogicalOperatorsShortCircuitIn2021) { Expect(kLogicalOperators, Ints{1, 3}); }

TEST_P(Dxc, LogicalOperatorsEvaluateBothSidesIn2018) {
  flags_ = "-HV 2018";
  Expect(kLogicalOperators, Ints{1, 2, 3, 4});
}

TEST_P(Dxc, BitFieldsAndEnums) {
  // A bit-field of another type starts a new word.
  job_.resources = {Storage(Ints{0x7a5, 0xf})};
  Expect(R"(
    enum class Mode { kOff, kOn = 4, kNext };
    struct Packed { uint low : 4; uint middle : 4; int high : 4; };
    [[vk::binding(1)]] RWStructuredBuffer<Packed> packed;
    [numthreads(1, 1, 1)] void main() {
      Emit(int4(packed[0].low, packed[0].middle, packed[0].high, (int)Mode::kNext));
      packed[0].middle = 0x13;
    })",
         Ints{5, 10, -1, 5});
  EXPECT_EQ(Values<int32_t>(job_.resources[0]), (Ints{0x735, 0xf}));
}

TEST_P(Dxc, TemplatedByteAddressLoads) {
  job_.resources = {OffsetProbe(Kind::kStorageBuffer)};
  Expect(R"(
    struct Vertex { float3 position; float2 uv[2]; };
    [[vk::binding(1)]] ByteAddressBuffer bytes;
    [numthreads(1, 1, 1)] void main() {
      Vertex v = bytes.Load<Vertex>(8);
      Emit(float3(v.position.x, v.uv[1].y, sizeof(Vertex)));
    })",
         Floats{8, 8 + 12 + 12, 28});
}

constexpr std::string_view kMatrices = R"(
    [[vk::binding(1)]] cbuffer Matrices {
      float4x4 plain;
      row_major float4x4 by_rows;
      column_major float4x4 by_columns;
    };
    [numthreads(1, 1, 1)] void main() {
      Emit(float3(plain[1][2], by_rows[1][2], by_columns[1][2]));
      Emit(float2(mul(plain, float4(0, 0, 1, 0)).y, mul(float4(0, 1, 0, 0), plain).z));
    })";

// The offsets of row 1, column 2 in a matrix of four by four.
constexpr float kInRows = 1 * 16 + 2 * 4;
constexpr float kInColumns = 2 * 16 + 1 * 4;

TEST_P(Dxc, MatricesAreStoredByColumns) {
  job_.resources = {OffsetProbe(Kind::kUniformBuffer)};
  Expect(kMatrices, Floats{kInColumns, 64 + kInRows, 128 + kInColumns, kInColumns, kInColumns});
}

TEST_P(Dxc, ZprStoresMatricesByRows) {
  flags_ = "-Zpr";
  job_.resources = {OffsetProbe(Kind::kUniformBuffer)};
  Expect(kMatrices, Floats{kInRows, 64 + kInRows, 128 + kInColumns, kInRows, kInRows});
}

// Emits the offsets of b, c, d[1] and e in a constant buffer, and then in a structured buffer,
// whose stride comes last.
constexpr std::string_view kPacking = R"(
    struct Data { float a; float2 b; float3 c; float d[2]; float e; };
    [[vk::binding(1)]] ConstantBuffer<Data> constants;
    [[vk::binding(2)]] StructuredBuffer<Data> structured;
    void EmitOffsets(Data data) { Emit(float4(data.b.x, data.c.x, data.d[1], data.e)); }
    [numthreads(1, 1, 1)] void main() {
      Emit(float4(constants.b.x, constants.c.x, constants.d[1], constants.e));
      EmitOffsets(structured[0]);
      Emit(structured[1].a);
    })";

struct Packing {
  const char* flags;
  Floats offsets;
};

TEST_P(Dxc, PackingRules) {
  const Packing rules[] = {
      // std140 and std430, but a vector that does not straddle 16 bytes aligns as its scalar does.
      {"", {4, 16, 48, 64, 4, 16, 32, 36, 48}},
      {"-fvk-use-gl-layout", {8, 16, 48, 64, 8, 16, 32, 36, 48}},
      // A constant buffer's array leaves the rest of its last register free.
      {"-fvk-use-dx-layout", {4, 16, 48, 52, 4, 12, 28, 32, 36}},
      {"-fvk-use-scalar-layout", {4, 12, 28, 32, 4, 12, 28, 32, 36}},
  };
  job_.resources = {OffsetProbe(Kind::kUniformBuffer), OffsetProbe(Kind::kStorageBuffer)};
  for (const Packing& rule : rules) {
    SCOPED_TRACE(rule.flags);
    flags_ = rule.flags;
    Expect(kPacking, rule.offsets);
  }
}

// Four invocations fit in one wave on any driver that has quad operations.
TEST_P(Dxc, Waves) {
  const Ints values = {3, -1, 4, 2};
  Ints expected;
  int sum = 0;
  int positives = 0;
  for (const int value : values) {
    expected.insert(expected.end(), {3 - 1 + 4 + 2, -1, sum, positives,  //
                                     values[0], values[2], 0b1101, 3,    //
                                     1, 0, value > 0 ? 3 * 4 * 2 : -1});
    sum += value;
    positives += value > 0 ? 1 : 0;
  }
  job_.resources = {Storage(values)};
  Expect(R"(
    [[vk::binding(1)]] StructuredBuffer<int> values;
    [numthreads(4, 1, 1)] void main() {
      uint lane = WaveGetLaneIndex();
      int v = values[lane];
      emitted = 11 * lane;
      Emit(int4(WaveActiveSum(v), WaveActiveMin(v), WavePrefixSum(v), WavePrefixCountBits(v > 0)));
      Emit(int4(WaveReadLaneFirst(v), WaveReadLaneAt(v, 2), WaveActiveBallot(v > 0).x,
                WaveActiveCountBits(v > 0)));
      Emit(int2(WaveActiveAnyTrue(v < 0), WaveActiveAllEqual(v)));
      if (v > 0) v = WaveActiveProduct(v);
      Emit(v);
    })",
         expected);
}

}  // namespace
}  // namespace shale::vulkan
