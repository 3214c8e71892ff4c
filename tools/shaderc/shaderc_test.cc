#include "shaderc/shaderc.h"

#include <malloc.h>

#include <cstdint>
#include <cstring>
#include <fstream>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kShader[] = R"(#version 450
uniform texture2D sky;
uniform sampler bilinear;
layout(location = 0) out vec4 color;
void main() { color = texture(sampler2D(sky, bilinear), vec2(0)) * float(gl_MaxDrawBuffers); })";

struct Outcome {
  shaderc_compilation_status status;
  std::string bytes;
  std::string messages;
  size_t errors;
};

Outcome Take(shaderc_compilation_result_t result) {
  Outcome outcome{shaderc_result_get_compilation_status(result),
                  {shaderc_result_get_bytes(result), shaderc_result_get_length(result)},
                  shaderc_result_get_error_message(result),
                  shaderc_result_get_num_errors(result)};
  shaderc_result_release(result);
  return outcome;
}

class CApi : public ::testing::Test {
 protected:
  CApi() { shaderc_compile_options_set_auto_bind_uniforms(options_, true); }
  ~CApi() override {
    shaderc_compile_options_release(options_);
    shaderc_compiler_release(compiler_);
  }

  Outcome Call(decltype(shaderc_compile_into_spv)& function, std::string_view text,
               shaderc_shader_kind kind = shaderc_fragment_shader) const {
    return Take(function(compiler_, text.data(), text.size(), kind, "a.frag", "Main", options_));
  }

  shaderc_compiler_t compiler_ = shaderc_compiler_initialize();
  shaderc_compile_options_t options_ = shaderc_compile_options_initialize();
};

TEST_F(CApi, AppliesOptions) {
  shaderc_compile_options_set_target_spirv(options_, shaderc_spirv_version_1_4);
  shaderc_compile_options_set_target_env(options_, shaderc_target_env_vulkan,
                                         shaderc_env_version_vulkan_1_2);
  shaderc_compile_options_set_binding_base(options_, shaderc_uniform_kind_texture, 7);
  shaderc_compile_options_set_binding_base_for_stage(options_, shaderc_vertex_shader,
                                                     shaderc_uniform_kind_texture, 9);
  shaderc_compile_options_set_limit(options_, shaderc_limit_max_draw_buffers, 23);
  const std::string text = Call(shaderc_compile_into_spv_assembly, kShader).bytes;
  EXPECT_THAT(text, HasSubstr("; Version: 1.4"));
  EXPECT_THAT(text, HasSubstr("OpDecorate %sky Binding 7"));
  EXPECT_THAT(text, HasSubstr("OpConstant %float 23"));
}

TEST_F(CApi, CompilesHlsl) {
  shaderc_compile_options_set_source_language(options_, shaderc_source_language_hlsl);
  EXPECT_THAT(
      Call(shaderc_compile_into_spv_assembly, "float4 Main() : SV_Target { return 1; }").bytes,
      ContainsRegex("OpEntryPoint Fragment %[A-Za-z0-9_]+ \"Main\""));
}

TEST_F(CApi, ACloneIsIndependent) {
  shaderc_compile_options_add_macro_definition(options_, "AB", 1, "first", 5);
  shaderc_compile_options_add_macro_definition(options_, "A", 1, "second", 6);
  shaderc_compile_options_t clone = shaderc_compile_options_clone(options_);
  shaderc_compile_options_add_macro_definition(clone, "A", 1, nullptr, 0);
  shaderc_compile_options_release(clone);
  EXPECT_THAT(Call(shaderc_compile_into_preprocessed_text, "#version 450\nA").bytes,
              HasSubstr("second"));
}

TEST_F(CApi, ResolvesAndReleasesEachInclude) {
  std::vector<std::string> log;
  shaderc_compile_options_set_include_callbacks(
      options_,
      [](void* data, const char* name, int type, const char* from, size_t depth) {
        static_cast<std::vector<std::string>*>(data)->push_back(std::string(name) + " " +
                                                                std::to_string(type) + " " + from +
                                                                " " + std::to_string(depth));
        const char* text = depth == 1 ? "#include <inner>\n" : "it is locked";
        return new shaderc_include_result{name, depth == 1 ? std::strlen(name) : 0, text,
                                          std::strlen(text)};
      },
      [](void* data, shaderc_include_result* result) {
        static_cast<std::vector<std::string>*>(data)->push_back("release");
        delete result;
      },
      &log);
  const Outcome outcome = Call(shaderc_compile_into_spv, "#version 450\n#include \"outer\"\n");
  EXPECT_THAT(log, ElementsAre("outer 0 a.frag 1", "release", "inner 1 outer 2", "release"));
  EXPECT_THAT(outcome.messages, HasSubstr("it is locked"));
}

TEST_F(CApi, LooksForAQuotedIncludeAsAStandardOneToo) {
  static shaderc_include_result missing{"", 0, "not here", 8};
  static shaderc_include_result found{"main.h", 6, "void main() {}", 14};
  shaderc_compile_options_set_include_callbacks(
      options_,
      [](void*, const char*, int type, const char*, size_t) {
        return type == shaderc_include_type_standard ? &found : &missing;
      },
      nullptr, nullptr);
  EXPECT_EQ(Call(shaderc_compile_into_spv, "#version 450\n#include \"main.h\"\n").status,
            shaderc_compilation_status_success);
}

TEST_F(CApi, TellsFailuresApart) {
  const Outcome wrong = Call(shaderc_compile_into_spv, "#version 450\nvoid main() { a;\nb; }");
  EXPECT_EQ(wrong.status, shaderc_compilation_status_compilation_error);
  EXPECT_EQ(wrong.errors, 2U);
  EXPECT_EQ(wrong.bytes, "");
  EXPECT_EQ(Call(shaderc_compile_into_spv, kShader, shaderc_glsl_infer_from_source).status,
            shaderc_compilation_status_invalid_stage);
  EXPECT_EQ(Take(shaderc_assemble_into_spv(compiler_, "Op", 2, nullptr)).status,
            shaderc_compilation_status_invalid_assembly);
  shaderc_compile_options_set_target_env(options_, shaderc_target_env_webgpu, 0);
  EXPECT_EQ(Call(shaderc_compile_into_spv, kShader).status,
            shaderc_compilation_status_configuration_error);
}

TEST_F(CApi, AssemblesItsOwnAssembly) {
  const std::string text = Call(shaderc_compile_into_spv_assembly, kShader).bytes;
  const Outcome outcome =
      Take(shaderc_assemble_into_spv(compiler_, text.data(), text.size(), options_));
  EXPECT_EQ(outcome.bytes.size(), Call(shaderc_compile_into_spv, kShader).bytes.size());
  EXPECT_THAT(text, Not(""));
}

// Compiles that take every path: each language and output, the optimiser, includes and errors.
class Workload : public CApi {
 protected:
  static constexpr size_t kKinds = 6;

  Workload() {
    shaderc_compile_options_set_include_callbacks(
        options_,
        [](void*, const char* name, int, const char*, size_t) {
          return new shaderc_include_result{name, std::strlen(name), kShader, std::strlen(kShader)};
        },
        [](void*, shaderc_include_result* result) { delete result; }, nullptr);
    shaderc_compile_options_set_optimization_level(options_,
                                                   shaderc_optimization_level_performance);
    shaderc_compile_options_set_source_language(hlsl_, shaderc_source_language_hlsl);
  }
  ~Workload() override { shaderc_compile_options_release(hlsl_); }

  Outcome Do(size_t number) const {
    constexpr std::string_view kHlsl =
        "Texture2D sky; float4 main() : SV_Target { return sky[int2(1, 2)]; }";
    switch (number % kKinds) {
      case 0:
        return Call(shaderc_compile_into_spv, kShader);
      case 1:
        return Call(shaderc_compile_into_spv_assembly, kShader);
      case 2:
        return Call(shaderc_compile_into_preprocessed_text, kShader);
      case 3:
        return Call(shaderc_compile_into_spv, "#version 450\n#include <second_version>");
      default:
        return Take(shaderc_compile_into_spv(compiler_, kHlsl.data(), kHlsl.size() - number % 2,
                                             shaderc_fragment_shader, "a.hlsl", "main", hlsl_));
    }
  }

  shaderc_compile_options_t hlsl_ = shaderc_compile_options_initialize();
};

TEST_F(Workload, EightThreadsGiveTheSameBytesAsOne) {
  std::vector<Outcome> outcomes(100 * kKinds);
  std::vector<std::thread> threads(8);
  for (size_t t = 0; t < threads.size(); ++t) {
    threads[t] = std::thread([&, t] {
      for (size_t i = t; i < outcomes.size(); i += threads.size()) outcomes[i] = Do(i);
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const Outcome alone = Do(i);
    ASSERT_EQ(alone.errors != 0, i % kKinds == 3 || i % kKinds == 5) << alone.messages;
    ASSERT_EQ(outcomes[i].bytes, alone.bytes);
    ASSERT_EQ(outcomes[i].messages, alone.messages);
  }
}

TEST_F(Workload, MemoryDoesNotGrow) {
#if defined(NDEBUG) && defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
  // What the allocator has handed out, and the pages that are mapped in any way.
  const auto use_after = [&](size_t compiles) {
    for (size_t i = 0; i < compiles; ++i) Do(i);
    int64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return std::pair(static_cast<int64_t>(mallinfo2().uordblks), pages);
  };
  const auto [bytes_before, pages_before] = use_after(100 * kKinds);
  const auto [bytes_after, pages_after] = use_after(100'000);
  ASSERT_GT(pages_before, 0);
  EXPECT_LT(bytes_after - bytes_before, 16'384);
  EXPECT_LT(pages_after - pages_before, 256);
#else
  GTEST_SKIP() << "needs an optimised build on glibc's allocator";
#endif
}

TEST(CApiVersions, Parse) {
  int version = 0;
  shaderc_profile profile = shaderc_profile_none;
  EXPECT_TRUE(shaderc_parse_version_profile("310es", &version, &profile));
  EXPECT_EQ(version, 310);
  EXPECT_EQ(profile, shaderc_profile_es);
  EXPECT_FALSE(shaderc_parse_version_profile("450 core", &version, &profile));
}

}  // namespace
