#include "testing/fuzz/mutator.h"

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "middle/base/target.h"
#include "testing/fuzz/targets.h"
#include "tools/driver/compile.h"
#include "tools/driver/options.h"
#include "tools/driver/presets.h"

namespace shale::fuzz {
namespace {

constexpr std::string_view kGlsl = R"(#version 450
struct Light { vec3 tint; float range[2]; };
layout(binding = 0) uniform Scene { Light lights[4]; mat4 view; int count; };
layout(location = 0) out vec4 colour;
void main() {
  colour = view * vec4(1.0);
  for (int i = 0; i < count; ++i) colour.xyz += lights[i].tint * lights[i].range[1];
  if (colour.w < 0.5) discard;
}
// eA
)";

constexpr std::string_view kHlsl = R"(
struct Light { float3 tint; float range[2]; };
cbuffer Scene { Light lights[4]; float4x4 view; int count; };
float4 main(float4 colour : COLOR) : SV_Target {
  for (int i = 0; i < count; ++i) colour.xyz += lights[i].tint * lights[i].range[1];
  clip(colour.w - 0.5);
  return mul(view, colour);
}
// eA
)";

void ExpectSoundMutants(std::string_view shader, const driver::Options& options, Entry target) {
  std::set<std::string> valid;
  for (uint32_t seed = 0; seed < 500; ++seed) {
    const std::string mutant = Mutate(shader, shader, options.language, seed);
    EXPECT_THAT(mutant, testing::EndsWith("// eA\n"));
    EXPECT_EQ(target(mutant), "") << mutant;
    if (driver::Compile({"mutant", mutant, Stage::kFragment}, options).ok()) valid.insert(mutant);
  }
  EXPECT_GT(valid.size(), 25U);
}

TEST(Mutants, OftenCompileAndNeverToAnInvalidModule) {
  ExpectSoundMutants(kGlsl, driver::GlslcOptions(), TargetNamed("glsl"));
  ExpectSoundMutants(kHlsl, driver::DxcOptions(), TargetNamed("hlsl"));
}

TEST(Mutants, OfNothingAreNothing) { EXPECT_EQ(Mutate("", "", driver::Language::kGlsl, 0), ""); }

}  // namespace
}  // namespace shale::fuzz
