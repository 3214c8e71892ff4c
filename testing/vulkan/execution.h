// Fixtures that compile a shader at each optimisation level, run it and compare what it computes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "testing/vulkan/runner.h"

namespace shale::vulkan {

using Floats = std::vector<float>;
using Ints = std::vector<int32_t>;

template <typename T>
std::vector<std::byte> Bytes(const std::vector<T>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {bytes.begin(), bytes.end()};
}

template <typename T>
std::vector<T> Values(const Resource& resource) {
  std::vector<T> values(resource.bytes.size() / sizeof(T));
  std::memcpy(values.data(), resource.bytes.data(), resource.bytes.size());
  return values;
}

template <typename T>
Resource Storage(const std::vector<T>& values) {
  return {Resource::Kind::kStorageBuffer, Bytes(values)};
}

// A buffer in which each float is its own offset in bytes, so that a read tells where it read.
Resource OffsetProbe(Resource::Kind kind);

// An image of 4 by 2 texels, in which the texel at (x, y) is (x, y, 10 * x + y, 1).
Resource Gradient(Resource::Kind kind);

enum class Dialect : uint8_t {
  kGlsl,
  kHlsl,     // With the conventions of `compile -x hlsl`.
  kDxcHlsl,  // With those of `dxc`.
};

enum class Level : uint8_t { kNone, kSpeed, kSize };

class ExecutionTest : public ::testing::TestWithParam<Level> {
 protected:
  explicit ExecutionTest(Dialect dialect) : dialect_(dialect) {}

  // Returns a validated module, or fails the test and returns nothing. `stage` is a file extension.
  std::vector<uint32_t> Compile(std::string_view stage, std::string_view source) const;

  // Runs a compute shader and compares its results. A prelude declares `results`, an array of float
  // or int at binding 0, and `Emit`, which stores an invocation's next scalar or vector there.
  // The resources of `job_` are bound from 1 on, and hold their final contents afterwards.
  void Expect(std::string_view source, const Floats& expected);
  void Expect(std::string_view source, const Ints& expected);

  Job job_;
  std::string flags_;

 private:
  Resource Run(std::string_view type, std::string_view source, Resource results);

  Dialect dialect_;
};

template <Dialect dialect>
class DialectTest : public ExecutionTest {
 protected:
  DialectTest() : ExecutionTest(dialect) {}
};

std::string LevelName(const ::testing::TestParamInfo<Level>& info);

// Declares `Suite`, whose TEST_Ps run once for each level.
#define SHALE_EXECUTION_SUITE(Suite, dialect)                                                     \
  class Suite : public DialectTest<Dialect::dialect> {};                                          \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::Values(Level::kNone, Level::kSpeed, Level::kSize), \
                           LevelName)

}  // namespace shale::vulkan
