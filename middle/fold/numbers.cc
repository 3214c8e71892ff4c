#include "middle/fold/numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "middle/base/scalar.h"

namespace shale::fold {
namespace {

// A float that the host has no type for.
struct Format {
  int exponent_bits;
  int fraction_bits;
  bool has_infinity;  // Without one, the top exponent holds numbers, and only all ones is a NaN.

  int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  uint64_t sign() const { return uint64_t{1} << (exponent_bits + fraction_bits); }
  // What a number that is too large becomes. Higher magnitudes are NaNs.
  uint64_t overflow() const {
    return has_infinity ? sign() - (uint64_t{1} << fraction_bits) : sign() - 1;
  }
};

Format FormatOf(ScalarKind kind) {
  switch (kind) {
    case ScalarKind::kFloatE4M3:
      return {4, 3, false};
    case ScalarKind::kFloatE5M2:
      return {5, 2, true};
    case ScalarKind::kBFloat16:
      return {8, 7, true};
    default:
      return {5, 10, true};
  }
}

ScalarBits Encode(Format format, double value) {
  const uint64_t sign = std::signbit(value) ? format.sign() : 0;
  if (std::isnan(value)) return sign | format.overflow() | 1u << (format.fraction_bits - 1);
  if (std::isinf(value)) return sign | format.overflow();
  if (value == 0) return sign;
  const int exponent = std::max(std::ilogb(value), 1 - format.bias());
  const double units = std::nearbyint(std::ldexp(std::abs(value), format.fraction_bits - exponent));
  // The leading one, and any carry from rounding, add to the exponent.
  const uint64_t magnitude =
      (static_cast<uint64_t>(exponent + format.bias() - 1) << format.fraction_bits) +
      static_cast<uint64_t>(units);
  return sign | std::min(magnitude, format.overflow());
}

double Decode(Format format, ScalarBits bits) {
  const uint64_t magnitude = bits & (format.sign() - 1);
  double value = std::numeric_limits<double>::quiet_NaN();
  if (magnitude < format.overflow()) {
    const int exponent = std::max(static_cast<int>(magnitude >> format.fraction_bits), 1);
    const uint64_t units =
        magnitude - (static_cast<uint64_t>(exponent - 1) << format.fraction_bits);
    value = std::ldexp(static_cast<double>(units), exponent - format.bias() - format.fraction_bits);
  } else if (magnitude == format.overflow() && format.has_infinity) {
    value = std::numeric_limits<double>::infinity();
  }
  return (bits & format.sign()) != 0 ? -value : value;
}

// Saturates, except that a negative number wraps into an unsigned kind, as it does on most GPUs.
ScalarBits Truncate(ScalarKind kind, double value) {
  if (std::isnan(value)) return 0;
  const uint32_t bits = BitsOf(kind) - (IsSigned(kind) || value < 0 ? 1 : 0);
  const uint64_t largest = ~uint64_t{0} >> (64 - bits);
  const double limit = std::ldexp(1.0, static_cast<int>(bits));
  if (value >= limit) return largest;
  if (value <= -limit) return FromInteger(kind, static_cast<int64_t>(~largest));
  return value < 0 ? FromInteger(kind, static_cast<int64_t>(value)) : static_cast<uint64_t>(value);
}

ScalarBits FloatFromInteger(ScalarKind kind, bool negative, uint64_t magnitude) {
  // Bits that a double would round away are kept as one low bit, so that rounding happens once.
  constexpr uint64_t kLost = 0x7ff;
  if (BitsOf(kind) < 64 && magnitude >> 53 != 0 && (magnitude & kLost) != 0) {
    magnitude = (magnitude & ~kLost) | (kLost + 1);
  }
  const auto value = static_cast<double>(magnitude);
  return FromDouble(kind, negative ? -value : value);
}

}  // namespace

ScalarBits FromDouble(ScalarKind kind, double value) {
  if (kind == ScalarKind::kBool) return value != 0 ? 1 : 0;
  if (IsInteger(kind)) return Truncate(kind, value);
  if (BitsOf(kind) == 32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (BitsOf(kind) == 64) return std::bit_cast<uint64_t>(value);
  return Encode(FormatOf(kind), value);
}

ScalarBits FromInteger(ScalarKind kind, int64_t value) {
  const auto bits = static_cast<uint64_t>(value);
  if (kind == ScalarKind::kBool) return value != 0 ? 1 : 0;
  if (IsFloat(kind)) return FloatFromInteger(kind, value < 0, value < 0 ? 0 - bits : bits);
  const uint32_t spare = 64 - BitsOf(kind);
  return IsSigned(kind) ? static_cast<uint64_t>(static_cast<int64_t>(bits << spare) >> spare)
                        : bits << spare >> spare;
}

double ToDouble(ScalarKind kind, ScalarBits bits) {
  if (IsSigned(kind)) return static_cast<double>(static_cast<int64_t>(bits));
  if (!IsFloat(kind)) return static_cast<double>(bits);
  if (BitsOf(kind) == 32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (BitsOf(kind) == 64) return std::bit_cast<double>(bits);
  return Decode(FormatOf(kind), bits);
}

ScalarBits Convert(ScalarKind from, ScalarKind to, ScalarBits bits) {
  if (InfoOf(from).stored == InfoOf(to).stored) return bits;
  if (IsFloat(from)) return FromDouble(to, ToDouble(from, bits));
  if (IsFloat(to) && !IsSigned(from)) return FloatFromInteger(to, false, bits);
  return FromInteger(to, static_cast<int64_t>(bits));
}

}  // namespace shale::fold
