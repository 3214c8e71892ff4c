// What the evaluators of the two instruction sets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "middle/base/list.h"
#include "middle/base/scalar.h"
#include "middle/fold/evaluate.h"
#include "middle/fold/numbers.h"

namespace shale::fold {

inline ScalarBits At(const Operand& operand, size_t index) {
  return operand.scalars[operand.scalars.size() == 1 ? 0 : index];
}
inline double FloatAt(const Operand& operand, size_t index) {
  return ToDouble(operand.kind, At(operand, index));
}
// Fits any 64 bits to an integer kind.
inline ScalarBits Wrap(ScalarKind kind, uint64_t bits) {
  return FromInteger(kind, static_cast<int64_t>(bits));
}
// The low `bits` of `value`, which are from 1 to 64.
inline uint64_t ZeroExtend(uint64_t value, uint64_t bits) {
  return value << (64 - bits) >> (64 - bits);
}
inline int64_t SignExtend(uint64_t value, uint64_t bits) {
  return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}

// One component of each operand. The operation, not the kind, says whether an integer is signed.
// An operand that is missing reads as zero.
class Lane {
 public:
  Lane(View<Operand> operands, size_t index) : operands_(operands), index_(index) {}

  uint32_t width() const { return BitsOf(operands_[0].kind); }
  ScalarBits Bits(size_t n) const { return n < operands_.size() ? At(operands_[n], index_) : 0; }
  double Float(size_t n) const { return ToDouble(KindOf(n), Bits(n)); }
  int64_t Signed(size_t n) const { return SignExtend(Bits(n), BitsOf(KindOf(n))); }
  uint64_t Unsigned(size_t n) const { return ZeroExtend(Bits(n), BitsOf(KindOf(n))); }

 private:
  ScalarKind KindOf(size_t n) const { return operands_[n < operands_.size() ? n : 0].kind; }

  View<Operand> operands_;
  size_t index_;
};

// Fills each component of `result` with `compute(lane)`. Fails if that gives nothing.
template <typename Compute>
bool ForEachLane(View<Operand> operands, Result result, Compute compute) {
  for (const Operand& operand : operands) {
    if (operand.scalars.size() != 1 && operand.scalars.size() < result.scalars.size()) return false;
  }
  for (size_t i = 0; i < result.scalars.size(); ++i) {
    const std::optional<ScalarBits> bits = compute(Lane(operands, i));
    if (!bits) return false;
    result.scalars[i] = *bits;
  }
  return true;
}

// Fills each component of `result` with the double `compute(index)`.
template <typename Compute>
bool FillFloats(Result result, Compute compute) {
  for (size_t i = 0; i < result.scalars.size(); ++i) {
    result.scalars[i] = FromDouble(result.kind, compute(i));
  }
  return true;
}

inline double Dot(const Operand& a, const Operand& b) {
  double sum = FloatAt(a, 0) * FloatAt(b, 0);
  for (size_t i = 1; i < a.scalars.size(); ++i) sum += FloatAt(a, i) * FloatAt(b, i);
  return sum;
}

}  // namespace shale::fold
