// The same picture in each language: a triangle over the whole target, with an interpolated and a
// flat input, a derivative, a texture and a discarded diagonal.

#include <cstdint>
#include <span>
#include <vector>

#include "gtest/gtest.h"
#include "testing/vulkan/execution.h"

namespace shale::vulkan {
namespace {

constexpr uint32_t kSize = 4;

Texel ExpectedPixel(uint32_t x, uint32_t y) {
  if (x == y) return {};
  const auto centre = [](uint32_t i) { return (static_cast<float>(i) + 0.5F) / kSize; };
  const auto texel = static_cast<float>(10 * x + y / 2);
  return {centre(x), centre(y), 7 + 1.F / kSize, texel};
}

void ExpectPicture(Module vertex, Module fragment) {
  ASSERT_FALSE(vertex.empty() || fragment.empty());
  // Each vertex is a position and a texture coordinate.
  constexpr Texel kVertices[] = {{-1, -1, 0, 0}, {3, -1, 2, 0}, {-1, 3, 0, 2}};
  Job job = {.resources = {Gradient(Resource::Kind::kSampledImage)}};
  const auto pixels = Draw(vertex, fragment, kVertices, kSize, job);
  ASSERT_EQ(pixels.status(), absl::OkStatus());
  for (uint32_t i = 0; i < kSize * kSize; ++i) {
    const Texel expected = ExpectedPixel(i % kSize, i / kSize);
    for (size_t channel = 0; channel < expected.size(); ++channel) {
      EXPECT_NEAR((*pixels)[i][channel], expected[channel], 1e-4) << "pixel " << i;
    }
  }
}

SHALE_EXECUTION_SUITE(GlslDraw, kGlsl);

TEST_P(GlslDraw, Pixels) {
  ExpectPicture(Compile("vert", R"(#version 460
    layout(location = 0) in vec4 corner;
    layout(location = 0) out Varyings { vec2 uv; flat int id; } next;
    void main() {
      gl_Position = vec4(corner.xy, 0, 1);
      next.uv = corner.zw;
      next.id = gl_VertexIndex + 7;
    })"),
                Compile("frag", R"(#version 460
    #extension GL_EXT_samplerless_texture_functions : require
    layout(binding = 0) uniform texture2D image;
    layout(location = 0) in Varyings { vec2 uv; flat int id; };
    layout(location = 0) out vec4 color;
    void main() {
      ivec2 at = ivec2(gl_FragCoord.xy);
      color = vec4(uv, id + dFdx(uv.x), texelFetch(image, at / ivec2(1, 2), 0).z);
      if (at.x == at.y) discard;
    })"));
}

constexpr char kHlslPair[] = R"(
  Texture2D<float4> image : register(t0);
  struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    nointerpolation uint id : TEXCOORD1;
  };
  #if VERTEX
  Varyings main(float4 corner : POSITION, uint index : SV_VertexID) {
    Varyings next = {float4(corner.xy, 0, 1), corner.zw, index + 7};
    return next;
  }
  #else
  float4 main(Varyings v, uint coverage : SV_Coverage) : SV_Target {
    int2 at = int2(v.position.xy);
    float4 color = float4(v.uv, v.id + ddx(v.uv.x), image.Load(int3(at.x, at.y / 2, 0)).z);
    clip(at.x == at.y ? -1 : 1);
    return color * coverage;
  }
  #endif
)";

SHALE_EXECUTION_SUITE(HlslDraw, kHlsl);
SHALE_EXECUTION_SUITE(DxcDraw, kDxcHlsl);

TEST_P(HlslDraw, Pixels) {
  const std::vector<uint32_t> fragment = Compile("frag", kHlslPair);
  flags_ = "-DVERTEX=1";
  ExpectPicture(Compile("vert", kHlslPair), fragment);
}

TEST_P(DxcDraw, Pixels) {
  const std::vector<uint32_t> fragment = Compile("frag", kHlslPair);
  flags_ = "-DVERTEX=1";
  ExpectPicture(Compile("vert", kHlslPair), fragment);
}

}  // namespace
}  // namespace shale::vulkan
