#include "backend/listing/listing.h"

#include <random>
#include <string>
#include <vector>

#include "backend/listing/spirv_tools.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace shale::listing {
namespace {

using ::testing::HasSubstr;

constexpr char kAssembly[] = R"(
  OpCapability Shader
  OpCapability Int64
  %std = OpExtInstImport "GLSL.std.450"
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main"
  OpExecutionMode %main LocalSize 1 1 1
  OpName %main "main"
  %void = OpTypeVoid
  %signature = OpTypeFunction %void
  %long = OpTypeInt 64 1
  %long2 = OpTypeVector %long 2
  %zero = OpConstantNull %long2
  %big = OpConstant %long 4294967296
  %main = OpFunction %void None %signature
  %entry = OpLabel
  OpSelectionMerge %end Flatten
  OpSwitch %big %end 4294967297 %case
  %case = OpLabel
  %abs = OpExtInst %long2 %std SAbs %zero
  OpBranch %end
  %end = OpLabel
  OpReturn
  OpFunctionEnd
)";

std::vector<uint32_t> Module() {
  std::vector<uint32_t> words;
  const std::optional<Problem> problem = Assemble(kAssembly, {}, words);
  EXPECT_FALSE(problem) << problem->text;
  return words;
}

TEST(Listing, AlignsColumnsAndIndentsConstructs) {
  std::string text;
  ASSERT_TRUE(Print(Module(), text));
  EXPECT_THAT(text, HasSubstr(R"(
               8:  5(int64_t) Constant 0 1
         2(main):           3 Function None 4
               9:             Label
                              SelectionMerge 10 Flatten
                              Switch 8 10
                                     case 4294967297: 11
              11:               Label
              12:  6(i64vec2)   ExtInst 1(GLSL.std.450) 5(SAbs) 7
                                Branch 10
              10:             Label
)"));
}

TEST(Listing, SaysWhereAModuleIsCutShort) {
  std::vector<uint32_t> words = Module();
  words.resize(6);
  std::string text;
  EXPECT_FALSE(Print(words, text));
  EXPECT_THAT(text, HasSubstr("word 5 is cut short"));
}

TEST(Listing, SurvivesDamage) {
  const std::vector<uint32_t> original = Module();
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<uint32_t> words = original;
    for (int i = 0; i < 3; ++i) words[random() % words.size()] ^= 1U << (random() % 20);
    std::string text;
    Print(words, text);
    ASSERT_TRUE(text.ends_with('\n'));
  }
}

TEST(SpirvTools, ValidatesAndDisassembles) {
  std::vector<uint32_t> words = Module();
  EXPECT_FALSE(Validate(words, {}));
  std::string text;
  EXPECT_FALSE(Disassemble(words, text));
  EXPECT_THAT(text, HasSubstr("%main = OpFunction %void None"));
  words.pop_back();
  EXPECT_THAT(Validate(words, {}).value_or(Problem()).text, HasSubstr("OpFunctionEnd"));
}

TEST(SpirvTools, LocatesErrorsInAssembly) {
  std::vector<uint32_t> words;
  const Problem problem =
      Assemble("OpCapability Shader\n  OpNothing", {}, words).value_or(Problem());
  EXPECT_EQ(problem.line, 2U);
  EXPECT_EQ(problem.column, 3U);
}

}  // namespace
}  // namespace shale::listing
