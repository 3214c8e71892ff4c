// Scalar kinds and values, as the tree, the constant evaluator and the IR all know them.
#pragma once

#include <cstdint>

namespace shale {

enum class ScalarKind : uint8_t {
  kBool,
  kInt8,
  kUint8,
  kInt16,
  kUint16,
  kInt,
  kUint,
  kInt64,
  kUint64,
  kFloatE4M3,
  kFloatE5M2,
  kBFloat16,
  kFloat16,
  kFloat,
  kDouble,
  // At least 16 bits: stored in 32, with relaxed precision.
  kMinInt,
  kMinUint,
  kMinFloat,
  // Literals that take the type of their context, and hold 64 bits until then. They are the kinds
  // of constants alone, and the checker converts them before they reach an operation or a variable.
  kLiteralInt,
  kLiteralFloat,
};
inline constexpr uint32_t kScalarKindCount = 20;

enum class ScalarClass : uint8_t { kBool, kSigned, kUnsigned, kFloat };

struct ScalarInfo {
  ScalarClass scalar_class;
  uint8_t bits;       // A bool takes 32 in memory.
  ScalarKind stored;  // The kind that SPIR-V knows it as.
};

inline constexpr ScalarInfo kScalarInfos[kScalarKindCount] = {
    {ScalarClass::kBool, 32, ScalarKind::kBool},
    {ScalarClass::kSigned, 8, ScalarKind::kInt8},
    {ScalarClass::kUnsigned, 8, ScalarKind::kUint8},
    {ScalarClass::kSigned, 16, ScalarKind::kInt16},
    {ScalarClass::kUnsigned, 16, ScalarKind::kUint16},
    {ScalarClass::kSigned, 32, ScalarKind::kInt},
    {ScalarClass::kUnsigned, 32, ScalarKind::kUint},
    {ScalarClass::kSigned, 64, ScalarKind::kInt64},
    {ScalarClass::kUnsigned, 64, ScalarKind::kUint64},
    {ScalarClass::kFloat, 8, ScalarKind::kFloatE4M3},
    {ScalarClass::kFloat, 8, ScalarKind::kFloatE5M2},
    {ScalarClass::kFloat, 16, ScalarKind::kBFloat16},
    {ScalarClass::kFloat, 16, ScalarKind::kFloat16},
    {ScalarClass::kFloat, 32, ScalarKind::kFloat},
    {ScalarClass::kFloat, 64, ScalarKind::kDouble},
    {ScalarClass::kSigned, 32, ScalarKind::kInt},
    {ScalarClass::kUnsigned, 32, ScalarKind::kUint},
    {ScalarClass::kFloat, 32, ScalarKind::kFloat},
    {ScalarClass::kSigned, 64, ScalarKind::kInt64},
    {ScalarClass::kFloat, 64, ScalarKind::kDouble},
};

constexpr const ScalarInfo& InfoOf(ScalarKind kind) {
  return kScalarInfos[static_cast<uint8_t>(kind)];
}
constexpr ScalarClass ClassOf(ScalarKind kind) { return InfoOf(kind).scalar_class; }
constexpr uint32_t BitsOf(ScalarKind kind) { return InfoOf(kind).bits; }
constexpr bool IsFloat(ScalarKind kind) { return ClassOf(kind) == ScalarClass::kFloat; }
constexpr bool IsSigned(ScalarKind kind) { return ClassOf(kind) == ScalarClass::kSigned; }
constexpr bool IsUnsigned(ScalarKind kind) { return ClassOf(kind) == ScalarClass::kUnsigned; }
constexpr bool IsInteger(ScalarKind kind) { return IsSigned(kind) || IsUnsigned(kind); }
constexpr bool IsLiteral(ScalarKind kind) { return kind >= ScalarKind::kLiteralInt; }
constexpr bool IsRelaxed(ScalarKind kind) {
  return kind >= ScalarKind::kMinInt && kind <= ScalarKind::kMinFloat;
}

// The value of a scalar whose kind is known from elsewhere. A bool is 0 or 1; an integer is
// extended to 64 bits as its sign says; a float is its own encoding, in the low bits.
// middle/fold/numbers.h makes and reads them.
using ScalarBits = uint64_t;

}  // namespace shale
