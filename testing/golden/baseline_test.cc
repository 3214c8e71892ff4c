#include "testing/golden/baseline.h"

#include "gtest/gtest.h"

namespace shale::golden {
namespace {

TEST(BaselineTest, FlagsComeFromTheFirstLineOnly) {
  EXPECT_EQ(FlagsOf("// flags: -O -DA=1\r\n#version 450"), "-O -DA=1");
  EXPECT_EQ(FlagsOf("#version 450\n// flags: -O"), "");
}

TEST(BaselineTest, NameMustMatchVerdict) {
  const test::Compiled rejected = {.diagnostics = "error"};
  EXPECT_EQ(Baseline("fail_a.frag", rejected).value_or(""), "=== diagnostics\nerror\n");
  EXPECT_FALSE(Baseline("a.frag", rejected).ok());
  EXPECT_FALSE(Baseline("fail_a.frag", {.accepted = true}).ok());
}

TEST(BaselineTest, FaultsAreNeverRecorded) {
  EXPECT_FALSE(Baseline("a.frag", {.accepted = true, .fault = "invalid module"}).ok());
  EXPECT_FALSE(Baseline("fail_a.frag", {.fault = "unknown flag"}).ok());
}

TEST(BaselineTest, DifferenceLeavesOutCommonLines) {
  EXPECT_EQ(Difference("a\nb\nz\n", "a\nc\nd\nz\n"), "from line 2:\n- b\n+ c\n+ d\n");
  EXPECT_EQ(Difference("a\n", "a\na\n"), "from line 2:\n+ a\n");
}

}  // namespace
}  // namespace shale::golden
