// Runs generated programs as GLSL and as HLSL, with and without the optimiser. SEEDS=FIRST,COUNT in
// the environment chooses others than the quick sample.

#include <cstdlib>
#include <string>
#include <utility>

#include "absl/strings/str_split.h"
#include "gtest/gtest.h"
#include "testing/random_programs/program.h"
#include "testing/vulkan/execution.h"

namespace shale::random_programs {
namespace {

using vulkan::Dialect;
using vulkan::Level;

template <Dialect dialect>
class RandomPrograms : public vulkan::DialectTest<dialect> {
 protected:
  void RunSeeds() {
    const char* chosen = std::getenv("SEEDS");
    const std::pair<std::string, std::string> seeds =
        absl::StrSplit(chosen != nullptr ? chosen : "0,25", ',');
    const int first = std::stoi(seeds.first);
    for (int seed = first; seed < first + std::stoi(seeds.second); ++seed) {
      const Program program = Generate(seed);
      const std::string& source =
          dialect == Dialect::kGlsl ? program.source.glsl : program.source.hlsl;
      this->job_.resources = {vulkan::Storage(program.inputs)};
      this->Expect(source, program.expected);
      ASSERT_FALSE(this->HasFailure()) << "seed " << seed << ":\n" << source;
    }
  }
};

using Glsl = RandomPrograms<Dialect::kGlsl>;
using Hlsl = RandomPrograms<Dialect::kDxcHlsl>;

TEST_P(Glsl, GivesTheValuesThatTheGeneratorWorkedOut) { RunSeeds(); }
TEST_P(Hlsl, GivesTheValuesThatTheGeneratorWorkedOut) { RunSeeds(); }

INSTANTIATE_TEST_SUITE_P(, Glsl, testing::Values(Level::kNone, Level::kSpeed), vulkan::LevelName);
INSTANTIATE_TEST_SUITE_P(, Hlsl, testing::Values(Level::kNone, Level::kSpeed), vulkan::LevelName);

}  // namespace
}  // namespace shale::random_programs
