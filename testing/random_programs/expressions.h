#pragma once

#include <optional>

#include "testing/random_programs/code.h"
#include "testing/random_programs/world.h"

namespace shale::random_programs {

enum class Use : uint8_t { kRead, kWrite, kWriteLocal };

// `type` is no array. Operators nest up to `depth` deep.
Expr AnyExpr(World& world, const Type& type, int depth);
// The same, without side effects.
Expr PureExpr(World& world, const Type& type, int depth);
// Clamps floats to what a variable may hold.
Expr Storable(Expr expr);

Place Whole(const Variable& variable);
Place PartOf(const Place& whole, int index);
// Some visible variable, or part of one, that has the type.
std::optional<Place> FindPlace(World& world, const Type& type, Use use);
Expr Load(const Place& place);

// A binary operator on numbers, of which the right is made safe by `guard`.
struct Arithmetic {
  const char* spelling;
  const char* guard;  // With `$` for the operand.
  int32_t (*apply)(int32_t left, int32_t right, bool is_signed);
};
// One that also has a compound assignment.
Arithmetic AnyIntegerOperator(World& world);
Text Guarded(const Arithmetic& op, const Expr& right);

}  // namespace shale::random_programs
