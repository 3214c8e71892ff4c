#include "testing/vulkan/execution.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "testing/compile.h"

namespace shale::vulkan {
namespace {

// Fills the results, and one place beyond them, so that missing and extra writes show.
constexpr int32_t kUnwritten = -123456;

// Vulkan lets division and the elementary functions be inexact.
constexpr float kTolerance = 1e-4F;

constexpr std::string_view kGlslPrelude = R"(#version 460
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0) buffer Results { $scalar results[]; };
uint emitted = 0;
void Emit($scalar v) { results[emitted++] = v; }
void Emit($vector2 v) { Emit(v.x); Emit(v.y); }
void Emit($vector3 v) { Emit(v.xy); Emit(v.z); }
void Emit($vector4 v) { Emit(v.xy); Emit(v.zw); }
#line 1
)";

constexpr std::string_view kHlslPrelude = R"(
[[vk::binding(0)]] RWStructuredBuffer<$scalar> results;
static uint emitted = 0;
void Emit($scalar v) { results[emitted++] = v; }
void Emit($scalar2 v) { Emit(v.x); Emit(v.y); }
void Emit($scalar3 v) { Emit(v.xy); Emit(v.z); }
void Emit($scalar4 v) { Emit(v.xy); Emit(v.zw); }
#line 1
)";

struct LevelInfo {
  const char* name;
  const char* compile_flag;
  const char* dxc_flag;
};

const LevelInfo& Info(Level level) {
  static constexpr LevelInfo kLevels[] = {
      {"O0", "-O0", "-O0"}, {"O", "-O", "-O3"}, {"Os", "-Os", "-O1"}};
  return kLevels[static_cast<size_t>(level)];
}

std::string_view DxcProfile(std::string_view stage) {
  if (stage == "vert") return "vs_6_6";
  return stage == "frag" ? "ps_6_6" : "cs_6_6";
}

}  // namespace

Resource OffsetProbe(Resource::Kind kind) {
  Floats offsets(256);
  for (size_t i = 0; i < offsets.size(); ++i) offsets[i] = static_cast<float>(i * sizeof(float));
  return {kind, Bytes(offsets)};
}

Resource Gradient(Resource::Kind kind) {
  std::vector<Texel> texels;
  for (const float y : {0.F, 1.F}) {
    for (const float x : {0.F, 1.F, 2.F, 3.F}) texels.push_back({x, y, 10 * x + y, 1});
  }
  return {kind, Bytes(texels), /*width=*/4};
}

std::string LevelName(const ::testing::TestParamInfo<Level>& info) { return Info(info.param).name; }

std::vector<uint32_t> ExecutionTest::Compile(std::string_view stage,
                                             std::string_view source) const {
  const LevelInfo& level = Info(GetParam());
  const std::string command =
      dialect_ == Dialect::kDxcHlsl
          ? absl::StrCat("dxc -spirv -fspv-target-env=vulkan1.2 -T ", DxcProfile(stage), " ",
                         level.dxc_flag)
          : absl::StrCat("--target-env=vulkan1.2 -fshader-stage=", stage, " ", level.compile_flag,
                         dialect_ == Dialect::kHlsl ? " -x hlsl" : "");
  test::Compiled compiled = test::Compile(absl::StrCat(command, " ", flags_), "shader", source);
  EXPECT_EQ(compiled.fault, "");
  EXPECT_TRUE(compiled.accepted) << compiled.diagnostics;
  return compiled.fault.empty() ? std::move(compiled.words) : std::vector<uint32_t>();
}

Resource ExecutionTest::Run(std::string_view type, std::string_view source, Resource results) {
  const std::string prelude =
      absl::StrReplaceAll(dialect_ == Dialect::kGlsl ? kGlslPrelude : kHlslPrelude,
                          {{"$scalar", type}, {"$vector", type == "int" ? "ivec" : "vec"}});
  const std::vector<uint32_t> words = Compile("comp", absl::StrCat(prelude, source));
  if (words.empty()) return results;
  job_.resources.insert(job_.resources.begin(), std::move(results));
  EXPECT_EQ(Dispatch(words, job_), absl::OkStatus());
  results = std::move(job_.resources.front());
  job_.resources.erase(job_.resources.begin());
  return results;
}

void ExecutionTest::Expect(std::string_view source, const Floats& expected) {
  const auto actual =
      Values<float>(Run("float", source, Storage(Floats(expected.size() + 1, kUnwritten))));
  if (HasFailure()) return;
  for (size_t i = 0; i < expected.size(); ++i) {
    EXPECT_NEAR(actual[i], expected[i], kTolerance * std::max(1.F, std::abs(expected[i])))
        << "result " << i;
  }
  EXPECT_EQ(actual.back(), kUnwritten) << "more results than expected";
}

void ExecutionTest::Expect(std::string_view source, const Ints& expected) {
  const auto actual =
      Values<int32_t>(Run("int", source, Storage(Ints(expected.size() + 1, kUnwritten))));
  if (HasFailure()) return;
  for (size_t i = 0; i < expected.size(); ++i) EXPECT_EQ(actual[i], expected[i]) << "result " << i;
  EXPECT_EQ(actual.back(), kUnwritten) << "more results than expected";
}

}  // namespace shale::vulkan
