#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "middle/base/scalar.h"
#include "middle/fold/evaluate.h"
#include "middle/fold/numbers.h"

namespace shale::fold {
namespace {

using enum ScalarKind;
using enum spv::Op;
using ::testing::ElementsAre;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Value {
  ScalarKind kind;
  std::vector<double> scalars;
  uint8_t columns = 1;
};

template <typename Op>
std::vector<double> Apply(Op op, const std::vector<Value>& values, ScalarKind kind, size_t size) {
  std::vector<std::vector<ScalarBits>> storage(values.size());
  std::vector<Operand> operands;
  for (const Value& value : values) {
    std::vector<ScalarBits>& bits = storage[operands.size()];
    for (double scalar : value.scalars) bits.push_back(FromDouble(value.kind, scalar));
    operands.push_back({value.kind, value.columns, bits});
  }
  std::vector<ScalarBits> bits(size);
  if (!Evaluate(op, operands, {kind, 1, bits})) return {};
  std::vector<double> result(size);
  for (size_t i = 0; i < size; ++i) result[i] = ToDouble(kind, bits[i]);
  return result;
}

TEST(Numbers, EverySmallFloatSurvivesADouble) {
  for (ScalarKind kind : {kFloatE4M3, kFloatE5M2, kBFloat16, kFloat16}) {
    for (ScalarBits bits = 0; bits >> BitsOf(kind) == 0; ++bits) {
      const double value = ToDouble(kind, bits);
      if (std::isnan(value)) continue;
      ASSERT_EQ(FromDouble(kind, value), bits);
    }
  }
}

TEST(Numbers, SmallFloatsRoundToEven) {
  EXPECT_EQ(FromDouble(kFloat16, 1), 0x3c00);
  EXPECT_EQ(FromDouble(kFloat16, 2049), FromDouble(kFloat16, 2048));
  EXPECT_EQ(FromDouble(kFloat16, 2051), FromDouble(kFloat16, 2052));
  EXPECT_EQ(FromDouble(kFloat16, 65519), 0x7bff);
  EXPECT_EQ(ToDouble(kFloat16, FromDouble(kFloat16, 65520)), kInfinity);
  EXPECT_EQ(FromDouble(kFloat16, 0x1p-24), 1);
  EXPECT_EQ(FromDouble(kFloat16, 0x1p-25), 0);
  EXPECT_EQ(FromDouble(kBFloat16, -2), 0xc000);
  EXPECT_EQ(ToDouble(kFloatE4M3, 0x7e), 448);
  EXPECT_EQ(ToDouble(kFloatE5M2, 0x7b), 57344);
}

TEST(Numbers, Conversions) {
  EXPECT_EQ(FromInteger(kInt8, 200), static_cast<ScalarBits>(-56));
  EXPECT_EQ(FromInteger(kUint, -1), 0xffffffff);
  EXPECT_EQ(FromDouble(kInt, -3.9), static_cast<ScalarBits>(-3));
  EXPECT_EQ(FromDouble(kInt, 1e30), 0x7fffffff);
  EXPECT_EQ(FromDouble(kUint64, kInfinity), ~ScalarBits{0});
  EXPECT_EQ(Convert(kFloat, kBool, FromDouble(kFloat, 0.5)), 1);
  // Through a double, this would round twice and fall short.
  const ScalarBits above_a_tie = (ScalarBits{1} << 62) + (ScalarBits{1} << 38) + 1;
  EXPECT_EQ(ToDouble(kFloat, Convert(kUint64, kFloat, above_a_tie)), 0x1p62 + 0x1p39);
}

TEST(Evaluate, Integers) {
  const Value a{kInt, {7, -7, 7, -0x1p31}};
  const Value b{kInt, {-2, 2, 2, -1}};
  EXPECT_THAT(Apply(OpSDiv, {a, b}, kInt, 4), ElementsAre(-3, -3, 3, -0x1p31));
  EXPECT_THAT(Apply(OpSRem, {a, b}, kInt, 4), ElementsAre(1, -1, 1, 0));
  EXPECT_THAT(Apply(OpSMod, {a, b}, kInt, 4), ElementsAre(-1, 1, 1, 0));
  EXPECT_THAT(Apply(OpULessThan, {a, b}, kBool, 4), ElementsAre(1, 0, 0, 1));
  EXPECT_THAT(Apply(OpShiftRightLogical, {a, {kUint, {28}}}, kInt, 4), ElementsAre(0, 15, 0, 8));
  EXPECT_THAT(Apply(OpBitFieldSExtract, {{kInt, {0xe0}}, {kInt, {4}}, {kInt, {4}}}, kInt, 1),
              ElementsAre(-2));
  EXPECT_THAT(Apply(GLSLstd450FindSMsb, {b}, kInt, 4), ElementsAre(0, 1, 1, -1));
  EXPECT_THAT(Apply(OpBitcast, {{kUint, {0x8001ff02}}}, kInt16, 2), ElementsAre(-254, -32767));
}

TEST(Evaluate, Floats) {
  const Value a{kFloat, {5.5, -5.5}};
  EXPECT_THAT(Apply(OpFMod, {a, {kFloat, {2}}}, kFloat, 2), ElementsAre(1.5, 0.5));
  EXPECT_THAT(Apply(OpFRem, {a, {kFloat, {2}}}, kFloat, 2), ElementsAre(1.5, -1.5));
  const Value nan{kFloat, {std::nan("")}};
  EXPECT_THAT(Apply(OpFOrdNotEqual, {nan, nan}, kBool, 1), ElementsAre(0));
  EXPECT_THAT(Apply(OpFUnordNotEqual, {nan, nan}, kBool, 1), ElementsAre(1));
  EXPECT_THAT(Apply(GLSLstd450PackSnorm2x16, {{kFloat, {1, -2}}}, kUint, 1),
              ElementsAre(0x80017fff));
  EXPECT_THAT(Apply(GLSLstd450UnpackHalf2x16, {{kUint, {0xc0003c00}}}, kFloat, 2),
              ElementsAre(1, -2));
}

TEST(Evaluate, MatricesLieColumnAfterColumn) {
  const Value m{kFloat, {1, 2, 3, 4, 5, 6}, 2};
  EXPECT_THAT(Apply(OpMatrixTimesVector, {m, {kFloat, {1, 10}}}, kFloat, 3),
              ElementsAre(41, 52, 63));
  EXPECT_THAT(Apply(OpVectorTimesMatrix, {{kFloat, {1, 10, 100}}, m}, kFloat, 2),
              ElementsAre(321, 654));
  EXPECT_THAT(Apply(OpTranspose, {m}, kFloat, 6), ElementsAre(1, 4, 2, 5, 3, 6));
  EXPECT_THAT(Apply(OpOuterProduct, {{kFloat, {1, 2}}, {kFloat, {3, 4}}}, kFloat, 4),
              ElementsAre(3, 6, 4, 8));
  const Value square{kFloat, {1, 2, 3, 4}, 2};
  EXPECT_THAT(Apply(GLSLstd450Determinant, {square}, kFloat, 1), ElementsAre(-2));
  EXPECT_THAT(Apply(GLSLstd450MatrixInverse, {square}, kFloat, 4), ElementsAre(-2, 1, 1.5, -0.5));
}

TEST(Evaluate, RefusesWhatItDoesNotKnow) {
  EXPECT_THAT(Apply(OpLoad, {{kInt, {1}}}, kInt, 1), ElementsAre());
  EXPECT_THAT(Apply(GLSLstd450InterpolateAtCentroid, {{kFloat, {1}}}, kFloat, 1), ElementsAre());
}

}  // namespace
}  // namespace shale::fold
