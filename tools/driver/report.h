// Diagnostics as plain data that outlives the compile.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "middle/base/diagnostics.h"

namespace shale::driver {

struct Location {
  std::string file;     // Empty if no file is at fault.
  uint32_t line = 0;    // From 1, following #line.
  uint32_t column = 0;  // In bytes, from 1. It is 0 for a file as a whole.
  std::string excerpt;  // The source line, or the part of a long one that is around the column.
  uint32_t caret = 0;   // The offset of the column in the excerpt.
};

struct Remark {
  std::string text;
  Location location;
};

// An error or a warning.
struct Report {
  Severity severity = Severity::kError;
  std::string name;  // Stable, such as "undeclared".
  std::string text;
  Location location;                    // Outside all macros.
  std::vector<Location> included_from;  // Innermost first.
  std::vector<Remark> notes;            // The trail of macros, then related places.
};

}  // namespace shale::driver
