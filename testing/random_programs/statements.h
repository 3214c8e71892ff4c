#pragma once

#include <optional>

#include "testing/random_programs/code.h"
#include "testing/random_programs/world.h"

namespace shale::random_programs {

// What encloses a statement.
struct Surroundings {
  std::optional<Type> result;  // None in `main`.
  int depth = 0;               // How many more levels may nest.
  bool can_break = false;
  bool can_continue = false;
};

// Runs the first, and if that ends normally, the second.
Statement Then(const Statement& first, const Statement& second);
// Declares a new variable with a value, and makes it visible.
Statement Declaration(World& world);
// What they declare stays visible.
Statement AnyStatements(World& world, const Surroundings& around, int count);
Statement Return(World& world, const Surroundings& around);
// Writes out every scalar of a place.
Statement Emit(const Place& place);

}  // namespace shale::random_programs
