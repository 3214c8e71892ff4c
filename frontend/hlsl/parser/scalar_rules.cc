#include "frontend/hlsl/parser/scalar_rules.h"

#include <cstdint>
#include <utility>

namespace shale::hlsl {
namespace {

// Places the kinds on a line, in the order in which an operator prefers them.
constexpr uint32_t Rank(ScalarKind kind) {
  switch (kind) {
    case ScalarKind::kBool:
      return 0;
    case ScalarKind::kLiteralInt:
      return 30;
    case ScalarKind::kLiteralFloat:
      return 100;
    default:
      break;
  }
  const uint32_t by_width = IsRelaxed(kind)      ? 18
                            : BitsOf(kind) == 64 ? 40
                            : BitsOf(kind) < 32  ? 20
                                                 : 30;
  return by_width + (IsFloat(kind) ? 70 : 0) + (IsUnsigned(kind) ? 1 : 0);
}

constexpr bool IsNarrow(ScalarKind kind) { return IsRelaxed(kind) || BitsOf(kind) < 32; }

}  // namespace

sema::Cost ScalarConversionCost(ScalarKind from, ScalarKind to) {
  constexpr uint32_t kNarrowing = 100;
  constexpr uint32_t kLosesIntegers = 25;  // So that an integer goes to a float before a half.
  const uint32_t source = Rank(from);
  const uint32_t target = Rank(to);
  if (target >= source) {
    const bool loses = IsFloat(to) && !IsFloat(from) && IsNarrow(to) && !IsNarrow(from);
    return 1 + target - source + (loses ? kLosesIntegers : 0);
  }
  const bool fits = IsLiteral(from) && to != ScalarKind::kBool && IsFloat(from) == IsFloat(to);
  return source - target + (fits ? 0 : kNarrowing);
}

ScalarKind UsualArithmeticKind(ScalarKind a, ScalarKind b) {
  if (IsLiteral(a) == IsLiteral(b)) return Rank(a) > Rank(b) ? a : b;
  if (IsLiteral(b)) std::swap(a, b);
  if (a == ScalarKind::kLiteralFloat) return IsFloat(b) ? b : ScalarKind::kFloat;
  return b == ScalarKind::kBool ? ScalarKind::kInt : b;
}

}  // namespace shale::hlsl
