// The instructions of GLSL.std.450. Floats are computed as doubles, and rounded once.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>

#include "middle/base/list.h"
#include "middle/base/scalar.h"
#include "middle/fold/evaluate.h"
#include "middle/fold/lanes.h"
#include "middle/fold/numbers.h"

namespace shale::fold {
namespace {

double Clamp(double x, double low, double high) { return std::fmin(std::fmax(x, low), high); }

double SmoothStep(double from, double to, double x) {
  const double t = Clamp((x - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

double Ldexp(double x, int64_t exponent) {
  constexpr int64_t kBeyondAnyDouble = 4096;
  return std::ldexp(x, static_cast<int>(std::clamp(exponent, -kBeyondAnyDouble, kBeyondAnyDouble)));
}

int64_t HighestBit(uint64_t value) { return 63 - std::countl_zero(value); }

// clang-format off
std::optional<double> FloatFunction(GLSLstd450 op, const Lane& lane) {
  const double x = lane.Float(0);
  const double y = lane.Float(1);
  const double z = lane.Float(2);
  switch (op) {
    case GLSLstd450Round: return std::round(x);
    case GLSLstd450RoundEven: return std::nearbyint(x);
    case GLSLstd450Trunc: return std::trunc(x);
    case GLSLstd450FAbs: return std::abs(x);
    case GLSLstd450FSign: return x > 0 ? 1 : x < 0 ? -1 : 0;
    case GLSLstd450Floor: return std::floor(x);
    case GLSLstd450Ceil: return std::ceil(x);
    case GLSLstd450Fract: return x - std::floor(x);
    case GLSLstd450Radians: return x * (std::numbers::pi / 180);
    case GLSLstd450Degrees: return x * (180 / std::numbers::pi);
    case GLSLstd450Sin: return std::sin(x);
    case GLSLstd450Cos: return std::cos(x);
    case GLSLstd450Tan: return std::tan(x);
    case GLSLstd450Asin: return std::asin(x);
    case GLSLstd450Acos: return std::acos(x);
    case GLSLstd450Atan: return std::atan(x);
    case GLSLstd450Sinh: return std::sinh(x);
    case GLSLstd450Cosh: return std::cosh(x);
    case GLSLstd450Tanh: return std::tanh(x);
    case GLSLstd450Asinh: return std::asinh(x);
    case GLSLstd450Acosh: return std::acosh(x);
    case GLSLstd450Atanh: return std::atanh(x);
    case GLSLstd450Atan2: return std::atan2(x, y);
    case GLSLstd450Pow: return std::pow(x, y);
    case GLSLstd450Exp: return std::exp(x);
    case GLSLstd450Log: return std::log(x);
    case GLSLstd450Exp2: return std::exp2(x);
    case GLSLstd450Log2: return std::log2(x);
    case GLSLstd450Sqrt: return std::sqrt(x);
    case GLSLstd450InverseSqrt: return 1 / std::sqrt(x);
    case GLSLstd450FMin:
    case GLSLstd450NMin: return std::fmin(x, y);
    case GLSLstd450FMax:
    case GLSLstd450NMax: return std::fmax(x, y);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp: return Clamp(x, y, z);
    case GLSLstd450FMix: return x * (1 - z) + y * z;
    case GLSLstd450Step: return y < x ? 0 : 1;
    case GLSLstd450SmoothStep: return SmoothStep(x, y, z);
    case GLSLstd450Fma: return std::fma(x, y, z);
    case GLSLstd450Ldexp: return Ldexp(x, lane.Signed(1));
    default: return std::nullopt;
  }
}

std::optional<uint64_t> IntegerFunction(GLSLstd450 op, const Lane& lane) {
  const int64_t s = lane.Signed(0);
  const uint64_t u = lane.Unsigned(0);
  switch (op) {
    case GLSLstd450SAbs: return s < 0 ? 0 - u : u;
    case GLSLstd450SSign: return std::clamp<int64_t>(s, -1, 1);
    case GLSLstd450UMin: return std::min(u, lane.Unsigned(1));
    case GLSLstd450SMin: return std::min(s, lane.Signed(1));
    case GLSLstd450UMax: return std::max(u, lane.Unsigned(1));
    case GLSLstd450SMax: return std::max(s, lane.Signed(1));
    case GLSLstd450UClamp: return std::min(std::max(u, lane.Unsigned(1)), lane.Unsigned(2));
    case GLSLstd450SClamp: return std::min(std::max(s, lane.Signed(1)), lane.Signed(2));
    case GLSLstd450FindILsb: return u == 0 ? int64_t{-1} : std::countr_zero(u);
    case GLSLstd450FindUMsb: return HighestBit(u);
    case GLSLstd450FindSMsb: return HighestBit(static_cast<uint64_t>(s < 0 ? ~s : s));
    default: return std::nullopt;
  }
}
// clang-format on

std::optional<ScalarBits> EvaluateLane(GLSLstd450 op, const Lane& lane, ScalarKind kind) {
  if (IsFloat(kind)) {
    const std::optional<double> value = FloatFunction(op, lane);
    return value ? std::optional(FromDouble(kind, *value)) : std::nullopt;
  }
  const std::optional<uint64_t> bits = IntegerFunction(op, lane);
  return bits ? std::optional(Wrap(kind, *bits)) : std::nullopt;
}

// The determinant of what is left of a square matrix without the columns and rows in two masks.
double Minor(const Operand& matrix, uint32_t columns_gone, uint32_t rows_gone) {
  const uint32_t size = matrix.columns;
  const auto column = static_cast<uint32_t>(std::countr_one(columns_gone));
  if (column == size) return 1;
  double sum = 0;
  double sign = 1;
  for (uint32_t row = 0; row < size; ++row) {
    if ((rows_gone >> row & 1) != 0) continue;
    sum += sign * FloatAt(matrix, column * size + row) *
           Minor(matrix, columns_gone | 1u << column, rows_gone | 1u << row);
    sign = -sign;
  }
  return sum;
}

bool Inverse(const Operand& matrix, Result result) {
  const double determinant = Minor(matrix, 0, 0);
  return FillFloats(result, [&](size_t i) {
    const size_t column = i / matrix.columns;
    const size_t row = i % matrix.columns;
    const double minor = Minor(matrix, 1u << row, 1u << column);
    return ((row + column) % 2 == 0 ? minor : -minor) / determinant;
  });
}

double Distance(const Operand& a, const Operand& b) {
  double sum = 0;
  for (size_t i = 0; i < a.scalars.size(); ++i) {
    const double difference = FloatAt(a, i) - FloatAt(b, i);
    sum += difference * difference;
  }
  return std::sqrt(sum);
}

double Refract(const Operand& incident, const Operand& normal, double eta, size_t i) {
  const double cosine = Dot(normal, incident);
  const double k = 1 - eta * eta * (1 - cosine * cosine);
  if (k < 0) return 0;
  return eta * FloatAt(incident, i) - (eta * cosine + std::sqrt(k)) * FloatAt(normal, i);
}

// Component `i` of a function whose components depend on each other.
double Geometric(GLSLstd450 op, View<Operand> operands, size_t i) {
  const Operand& a = operands.front();
  const Operand& b = operands[operands.size() > 1 ? 1 : 0];
  switch (op) {
    case GLSLstd450Determinant:
      return Minor(a, 0, 0);
    case GLSLstd450Length:
      return std::sqrt(Dot(a, a));
    case GLSLstd450Distance:
      return Distance(a, b);
    case GLSLstd450Normalize:
      return FloatAt(a, i) / std::sqrt(Dot(a, a));
    case GLSLstd450Cross:
      return FloatAt(a, (i + 1) % 3) * FloatAt(b, (i + 2) % 3) -
             FloatAt(b, (i + 1) % 3) * FloatAt(a, (i + 2) % 3);
    case GLSLstd450FaceForward:
      return Dot(operands.back(), b) < 0 ? FloatAt(a, i) : -FloatAt(a, i);
    case GLSLstd450Reflect:
      return FloatAt(a, i) - 2 * Dot(b, a) * FloatAt(b, i);
    default:
      return Refract(a, b, FloatAt(operands.back(), 0), i);
  }
}

// How the components of a vector lie in one word.
struct Packing {
  GLSLstd450 pack;
  GLSLstd450 unpack;
  ScalarKind field;
  double scale;  // What stands for 1.
};
constexpr std::array<Packing, 5> kPackings = {{
    {GLSLstd450PackSnorm4x8, GLSLstd450UnpackSnorm4x8, ScalarKind::kInt8, 127},
    {GLSLstd450PackUnorm4x8, GLSLstd450UnpackUnorm4x8, ScalarKind::kUint8, 255},
    {GLSLstd450PackSnorm2x16, GLSLstd450UnpackSnorm2x16, ScalarKind::kInt16, 32767},
    {GLSLstd450PackUnorm2x16, GLSLstd450UnpackUnorm2x16, ScalarKind::kUint16, 65535},
    {GLSLstd450PackHalf2x16, GLSLstd450UnpackHalf2x16, ScalarKind::kFloat16, 1},
}};

bool Pack(const Packing& packing, const Operand& vector, Result result) {
  const uint32_t width = BitsOf(packing.field);
  uint64_t word = 0;
  for (size_t i = 0; i < 32 / width; ++i) {
    double value = FloatAt(vector, i);
    if (IsInteger(packing.field)) {
      value = std::round(Clamp(value, IsSigned(packing.field) ? -1 : 0, 1) * packing.scale);
    }
    word |= ZeroExtend(FromDouble(packing.field, value), width) << (i * width);
  }
  result.scalars[0] = Wrap(result.kind, word);
  return true;
}

bool Unpack(const Packing& packing, ScalarBits word, Result result) {
  const uint32_t width = BitsOf(packing.field);
  return FillFloats(result, [&](size_t i) {
    const uint64_t field = ZeroExtend(word >> (i * width), width);
    if (IsFloat(packing.field)) return ToDouble(packing.field, field);
    return std::fmax(ToDouble(packing.field, Wrap(packing.field, field)) / packing.scale, -1);
  });
}

}  // namespace

bool Evaluate(GLSLstd450 op, View<Operand> operands, Result result) {
  if (operands.empty()) return false;
  for (const Packing& packing : kPackings) {
    if (op == packing.pack) return Pack(packing, operands[0], result);
    if (op == packing.unpack) return Unpack(packing, At(operands[0], 0), result);
  }
  switch (op) {
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32:
      return Evaluate(spv::Op::OpBitcast, operands, result);
    case GLSLstd450MatrixInverse:
      return Inverse(operands[0], result);
    case GLSLstd450Determinant:
    case GLSLstd450Length:
    case GLSLstd450Distance:
    case GLSLstd450Normalize:
    case GLSLstd450Cross:
    case GLSLstd450FaceForward:
    case GLSLstd450Reflect:
    case GLSLstd450Refract:
      return FillFloats(result, [&](size_t i) { return Geometric(op, operands, i); });
    default:
      return ForEachLane(operands, result,
                         [&](const Lane& lane) { return EvaluateLane(op, lane, result.kind); });
  }
}

}  // namespace shale::fold
