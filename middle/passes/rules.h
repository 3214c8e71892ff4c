// Algebraic identities, as data.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "spirv/unified1/spirv.hpp11"

namespace shale::passes {

struct Term {
  enum class Form : uint8_t {
    kOperation,  // `code` is its opcode, and its operands follow it.
    kValue,      // Any value. `code` names it.
    kCondition,  // Any bool. Likewise.
    kConstant,   // Any constant. Likewise.
    kNumber,     // `code` in every component.
    kTruth,      // Likewise, as a bool.
  };

  Form form = Form::kValue;
  uint8_t arity = 0;
  int16_t code = 0;
};
inline constexpr int kTermNames = 6;

// An expression, each operation before its operands.
struct Pattern {
  std::array<Term, 7> terms{};
  uint8_t size = 0;
  uint8_t second = 0;  // Where the second operand of the whole begins, if it has one.
};

// What a rule's values, constants and numbers are.
enum class Domain : uint8_t {
  kInteger,
  kFloat,
  kFastFloat,  // The two sides may differ in rounding, the sign of zero, NaNs and infinities.
};

// `to` is a single term, or one operation. Operations among its operands are on constants alone.
// An operation that commutes matches either way round.
struct Rule {
  Domain domain;
  Pattern from;
  Pattern to;
};

std::span<const Rule> AllRules();
// Those whose `from` starts with `op`.
std::span<const Rule> RulesFor(spv::Op op);

bool Commutes(spv::Op op);

}  // namespace shale::passes
