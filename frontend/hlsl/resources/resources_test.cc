#include <string>
#include <string_view>
#include <vector>

#include "frontend/hlsl/options.h"
#include "frontend/hlsl/test_support.h"
#include "gtest/gtest.h"
#include "middle/ast/type.h"

namespace shale::hlsl {
namespace {

using Names = std::vector<std::string>;

TEST(Textures, TakeTheirFormatFromTheirTexelOrAttribute) {
  constexpr std::string_view kSource = R"(
    RWTexture2D<uint2> two;
    RWTexture2D<float3> three;
    [[vk::image_format("rgba8")]] RWTexture2D<float4> given;)";
  const auto format = [&](const Options& options, std::string_view name) {
    const Parsed parsed(kSource, options);
    return parsed.tree[parsed.Global(name).type].image().image_format();
  };
  EXPECT_EQ(format(Modern(), "two"), spv::ImageFormat::Rg32ui);
  EXPECT_EQ(format(Modern(), "three"), spv::ImageFormat::Unknown);
  EXPECT_EQ(format(Legacy(), "three"), spv::ImageFormat::Rgba32f);
  EXPECT_EQ(format(Modern(), "given"), spv::ImageFormat::Rgba8);
}

constexpr std::string_view kDeclarations = R"(
  struct Base { float a; };
  struct Derived : Base { float b; };
  template <class T> struct Box { T value; };
  Texture2D flat;
  TextureCube cube;
  SamplerState plain;
  RWTexture2D<uint2> pairs;
  [[vk::image_format("r8ui")]] RWTexture2D<uint> narrow;
  RWByteAddressBuffer bytes;
  RWStructuredBuffer<float> numbers;
  ConstantBuffer<Derived> constants;
  vk::BufferPointer<Derived, 8> pointer;
)";

struct Case {
  std::string_view error;  // Empty for none.
  std::string_view body;
};

constexpr Case kCases[] = {
    // Types.
    {"template-arguments", "StructuredBuffer<uint[]> b;"},
    {"template-arguments", "StructuredBuffer<string> b;"},
    {"template-arguments", "Texture2D<float2x2> t;"},
    {"", "uint flags = RAY_FLAG::RAY_FLAG_CULL_OPAQUE;"},
    {"", "struct Holder { Texture2D t; int i; } holder = (Holder)0;"},
    // Textures.
    {"", "flat.SampleLevel(plain, 0, 0, int2(1, 1)); flat.mips[1][uint2(0, 0)];"},
    {"no-matching-overload", "flat.SampleLevel(plain, 0);"},
    {"no-such-method", "cube.Load(0);"},
    {"not-indexable", "cube[uint3(0, 0, 0)];"},
    {"cannot-convert", "flat.SampleCmpLevelZero(plain, 0, 0);"},
    // Buffers.
    {"", "int i = bytes.Load<Box<int> >(0).value;"},
    {"incomplete-type", "struct Unknown; bytes.Load<Unknown>(0);"},
    {"cannot-convert", "float2 f = {numbers, 1};"},
    {"", "float3 f = {constants, 1};"},
    {"",
     "struct Both { RWStructuredBuffer<float> b; int i; } both = {ResourceDescriptorHeap[0], 1};"},
    // Atomics.
    {"", "uint64_t old; bytes.InterlockedMax64(8, -1, old);"},
    {"builtin-refused", "RWByteAddressBuffer copy = bytes; copy.InterlockedAdd64(0, 1);"},
    {"builtin-refused", "InterlockedAdd(pairs[uint2(0, 0)].x, 1);"},
    {"builtin-refused", "InterlockedAdd(narrow[uint2(0, 0)], 1);"},
    {"builtin-refused",
     "RWTexture2D<uint64_t> t; InterlockedCompareStoreFloatBitwise(t[(uint2)0], 1, 2);"},
    {"builtin-refused", "uint own; InterlockedAdd(own, 1);"},
    // Pointers.
    {"",
     "vk::static_pointer_cast<Base, 4>(pointer); vk::reinterpret_pointer_cast<int, 8>(pointer);"},
    {"builtin-refused", "vk::static_pointer_cast<Box<int>, 4>(pointer);"},
    {"builtin-refused", "vk::reinterpret_pointer_cast<Base, 16>(pointer);"},
    // Others.
    {"", "RayQuery<0> q; float3 corner = q.CommittedTriangleObjectPositions().p2;"},
    {"builtin-refused", "vk::ReadClock(vk::WorkgroupScope);"},
    {"no-matching-overload", "printf(5);"},
    {"void-argument", "printf(\"%d\", (void)0);"},
};

TEST(BuiltIns, AreCheckedAgainstTheirObjectsAndArguments) {
  for (const Case& test : kCases) {
    const std::string source =
        std::string(kDeclarations) + "void f() {" + std::string(test.body) + "}";
    EXPECT_EQ(Errors(source), test.error.empty() ? Names{} : Names{std::string(test.error)})
        << test.body;
  }
}

}  // namespace
}  // namespace shale::hlsl
