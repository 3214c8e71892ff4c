// Runs each target on the inputs that once made it fail.

#include <cstddef>
#include <filesystem>
#include <string>

#include "gtest/gtest.h"
#include "testing/fuzz/targets.h"
#include "tools/driver/file_system.h"

namespace shale::fuzz {
namespace {

TEST(ReplayTest, FindsNoFault) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator("testing/fuzz/regressions")) {
    const Entry target = TargetNamed(file.path().extension().string().substr(1));
    ASSERT_NE(target, nullptr) << file.path();
    std::string input;
    ASSERT_EQ(driver::Disk().Read(file.path(), size_t{1} << 20, input), 0);
    EXPECT_EQ(target(input), "") << file.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace shale::fuzz
