// What a golden case's baseline should hold, and how it differs from what it does hold.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "testing/compile.h"

namespace shale::golden {

// What follows `// flags:` on the first line of `source`, or nothing.
std::string_view FlagsOf(std::string_view source);

// The diagnostics, tree dump and listing of the case named `file_name`. Fails if they must not be
// recorded: the compile has a fault, or the name does not start with `fail_` exactly when the
// shader has errors.
absl::StatusOr<std::string> Baseline(std::string_view file_name, const test::Compiled& compiled);

// The lines between those that the texts start and end with, shortened if there are many.
std::string Difference(std::string_view recorded, std::string_view actual);

}  // namespace shale::golden
