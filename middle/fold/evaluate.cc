#include "middle/fold/evaluate.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "middle/base/list.h"
#include "middle/base/scalar.h"
#include "middle/fold/lanes.h"
#include "middle/fold/numbers.h"

namespace shale::fold {
namespace {

using enum spv::Op;

// Division by zero saturates, and leaves the dividend as its remainder.
uint64_t SignedDivide(spv::Op op, int64_t a, int64_t b, uint32_t width) {
  const auto dividend = static_cast<uint64_t>(a);
  if (op == OpSDiv) {
    if (b == 0) return (uint64_t{1} << (width - 1)) - (a < 0 ? 0 : 1);
    return b == -1 ? 0 - dividend : static_cast<uint64_t>(a / b);
  }
  if (b == 0) return dividend;
  const int64_t rest = b == -1 ? 0 : a % b;
  return static_cast<uint64_t>(op == OpSMod && rest != 0 && (rest < 0) != (b < 0) ? rest + b
                                                                                  : rest);
}

uint64_t ReverseBits(uint64_t value, uint32_t width) {
  uint64_t reversed = 0;
  for (uint32_t i = 0; i < width; ++i) reversed = reversed << 1 | (value >> i & 1);
  return reversed;
}

uint64_t BitField(spv::Op op, const Lane& lane) {
  const size_t first = op == OpBitFieldInsert ? 2 : 1;
  const uint64_t offset = lane.Unsigned(first) % lane.width();
  const uint64_t count = std::min<uint64_t>(lane.Unsigned(first + 1), lane.width() - offset);
  if (count == 0) return op == OpBitFieldInsert ? lane.Bits(0) : 0;
  if (op == OpBitFieldUExtract) return ZeroExtend(lane.Bits(0) >> offset, count);
  if (op == OpBitFieldSExtract) return SignExtend(lane.Bits(0) >> offset, count);
  const uint64_t mask = ZeroExtend(~uint64_t{0}, count) << offset;
  return (lane.Bits(0) & ~mask) | (lane.Bits(1) << offset & mask);
}

// clang-format off
std::optional<uint64_t> IntegerOperation(spv::Op op, const Lane& lane) {
  const uint64_t a = lane.Unsigned(0);
  const uint64_t b = lane.Unsigned(1);
  const uint32_t width = lane.width();
  switch (op) {
    case OpSNegate: return 0 - a;
    case OpIAdd: return a + b;
    case OpISub: return a - b;
    case OpIMul: return a * b;
    case OpUDiv: return b == 0 ? ~uint64_t{0} : a / b;
    case OpUMod: return b == 0 ? a : a % b;
    case OpSDiv:
    case OpSRem:
    case OpSMod: return SignedDivide(op, lane.Signed(0), lane.Signed(1), width);
    case OpShiftLeftLogical: return a << b % width;
    case OpShiftRightLogical: return a >> b % width;
    case OpShiftRightArithmetic: return lane.Signed(0) >> b % width;
    case OpNot: return ~a;
    case OpBitwiseAnd:
    case OpLogicalAnd: return a & b;
    case OpBitwiseOr:
    case OpLogicalOr: return a | b;
    case OpBitwiseXor: return a ^ b;
    case OpBitReverse: return ReverseBits(a, width);
    case OpBitCount: return std::popcount(a);
    case OpBitFieldInsert:
    case OpBitFieldSExtract:
    case OpBitFieldUExtract: return BitField(op, lane);
    case OpUConvert: return a;
    case OpSConvert: return lane.Signed(0);
    case OpLogicalNot: return a == 0;
    case OpIEqual:
    case OpLogicalEqual: return a == b;
    case OpINotEqual:
    case OpLogicalNotEqual: return a != b;
    case OpULessThan: return a < b;
    case OpULessThanEqual: return a <= b;
    case OpUGreaterThan: return a > b;
    case OpUGreaterThanEqual: return a >= b;
    case OpSLessThan: return lane.Signed(0) < lane.Signed(1);
    case OpSLessThanEqual: return lane.Signed(0) <= lane.Signed(1);
    case OpSGreaterThan: return lane.Signed(0) > lane.Signed(1);
    case OpSGreaterThanEqual: return lane.Signed(0) >= lane.Signed(1);
    default: return std::nullopt;
  }
}

std::optional<bool> FloatTest(spv::Op op, double a, double b) {
  switch (op) {
    case OpIsNan: return std::isnan(a);
    case OpIsInf: return std::isinf(a);
    case OpFOrdEqual: return a == b;
    case OpFUnordEqual: return !std::islessgreater(a, b);
    case OpFOrdNotEqual: return std::islessgreater(a, b);
    case OpFUnordNotEqual: return a != b;
    case OpFOrdLessThan: return a < b;
    case OpFUnordLessThan: return !(a >= b);
    case OpFOrdGreaterThan: return a > b;
    case OpFUnordGreaterThan: return !(a <= b);
    case OpFOrdLessThanEqual: return a <= b;
    case OpFUnordLessThanEqual: return !(a > b);
    case OpFOrdGreaterThanEqual: return a >= b;
    case OpFUnordGreaterThanEqual: return !(a < b);
    default: return std::nullopt;
  }
}
// clang-format on

double Modulo(double a, double b) {
  const double rest = std::fmod(a, b);
  if (rest == 0) return std::copysign(0.0, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

double QuantizeToHalf(double value) {
  constexpr double kSmallestNormal = 0x1p-14;
  const double half = ToDouble(ScalarKind::kFloat16, FromDouble(ScalarKind::kFloat16, value));
  return std::abs(half) < kSmallestNormal ? std::copysign(0.0, value) : half;
}

// clang-format off
std::optional<double> FloatOperation(spv::Op op, double a, double b) {
  switch (op) {
    case OpFNegate: return -a;
    case OpFAdd: return a + b;
    case OpFSub: return a - b;
    case OpFMul:
    case OpVectorTimesScalar:
    case OpMatrixTimesScalar: return a * b;
    case OpFDiv: return a / b;
    case OpFRem: return std::fmod(a, b);
    case OpFMod: return Modulo(a, b);
    case OpQuantizeToF16: return QuantizeToHalf(a);
    case OpFConvert:
    case OpConvertFToS:
    case OpConvertFToU: return a;
    case OpDPdx: case OpDPdxFine: case OpDPdxCoarse:
    case OpDPdy: case OpDPdyFine: case OpDPdyCoarse:
    case OpFwidth: case OpFwidthFine: case OpFwidthCoarse: return 0.0;
    default: return std::nullopt;
  }
}
// clang-format on

std::optional<ScalarBits> EvaluateLane(spv::Op op, const Lane& lane, ScalarKind from,
                                       ScalarKind to) {
  if (op == OpSelect) return lane.Bits(lane.Bits(0) != 0 ? 1 : 2);
  if (op == OpCopyObject) return lane.Bits(0);
  if (op == OpConvertSToF) return FromInteger(to, lane.Signed(0));
  if (op == OpConvertUToF) return Convert(ScalarKind::kUint64, to, lane.Unsigned(0));
  if (!IsFloat(from)) {
    if (std::optional<uint64_t> bits = IntegerOperation(op, lane)) return Wrap(to, *bits);
    return std::nullopt;
  }
  if (to == ScalarKind::kBool) return FloatTest(op, lane.Float(0), lane.Float(1));
  const std::optional<double> value = FloatOperation(op, lane.Float(0), lane.Float(1));
  return value ? std::optional(FromDouble(to, *value)) : std::nullopt;
}

// Low components hold low bits.
bool Bitcast(const Operand& from, Result to) {
  const size_t from_bytes = BitsOf(from.kind) / 8;
  const size_t to_bytes = BitsOf(to.kind) / 8;
  if (from_bytes * from.scalars.size() != to_bytes * to.scalars.size()) return false;
  for (size_t i = 0; i < to.scalars.size(); ++i) {
    uint64_t bits = 0;
    for (size_t byte = 0; byte < to_bytes; ++byte) {
      const size_t at = i * to_bytes + byte;
      bits |= (from.scalars[at / from_bytes] >> (at % from_bytes * 8) & 0xff) << (byte * 8);
    }
    to.scalars[i] = IsFloat(to.kind) ? bits : Wrap(to.kind, bits);
  }
  return true;
}

// `left` has `inner` columns and `right` has `inner` rows.
bool Product(const Operand& left, const Operand& right, size_t inner, Result result) {
  const size_t rows = left.scalars.size() / inner;
  if (rows * (right.scalars.size() / inner) != result.scalars.size()) return false;
  return FillFloats(result, [&](size_t i) {
    double sum = -0.0;
    for (size_t k = 0; k < inner; ++k) {
      sum += FloatAt(left, k * rows + i % rows) * FloatAt(right, i / rows * inner + k);
    }
    return sum;
  });
}

bool Transpose(const Operand& matrix, Result result) {
  const size_t rows = matrix.scalars.size() / matrix.columns;
  for (size_t i = 0; i < result.scalars.size(); ++i) {
    result.scalars[i] = matrix.scalars[i % matrix.columns * rows + i / matrix.columns];
  }
  return true;
}

// A scalar operand would be four packed bytes, which needs a literal that we are not given.
bool IntegerDot(spv::Op op, View<Operand> operands, Result result) {
  if (operands[0].scalars.size() == 1) return false;
  uint64_t sum = 0;
  for (size_t i = 0; i < operands[0].scalars.size(); ++i) {
    const Lane lane(operands, i);
    const uint64_t a = op == OpUDot ? lane.Unsigned(0) : static_cast<uint64_t>(lane.Signed(0));
    const uint64_t b = op == OpSDot ? static_cast<uint64_t>(lane.Signed(1)) : lane.Unsigned(1);
    sum += a * b;
  }
  result.scalars[0] = Wrap(result.kind, sum);
  return true;
}

bool Reduce(spv::Op op, const Operand& bools, Result result) {
  const auto set = static_cast<size_t>(std::ranges::count(bools.scalars, ScalarBits{1}));
  result.scalars[0] = (op == OpAny ? set != 0 : set == bools.scalars.size()) ? 1 : 0;
  return true;
}

}  // namespace

bool Evaluate(spv::Op op, View<Operand> operands, Result result) {
  if (operands.empty()) return false;
  const Operand& first = operands.front();
  const Operand& last = operands.back();
  switch (op) {
    case OpBitcast:
      return Bitcast(first, result);
    case OpAny:
    case OpAll:
      return Reduce(op, first, result);
    case OpTranspose:
      return Transpose(first, result);
    case OpDot:
    case OpVectorTimesMatrix:
      return Product(first, last, first.scalars.size(), result);
    case OpMatrixTimesVector:
    case OpMatrixTimesMatrix:
      return Product(first, last, first.columns, result);
    case OpOuterProduct:
      return Product(first, last, 1, result);
    case OpSDot:
    case OpUDot:
    case OpSUDot:
      return IntegerDot(op, operands, result);
    default:
      return ForEachLane(operands, result, [&](const Lane& lane) {
        return EvaluateLane(op, lane, first.kind, result.kind);
      });
  }
}

}  // namespace shale::fold
