#pragma once

#include <cstdint>

namespace shale {

// An offset into all the text of a compilation, files and macro expansions alike. Sources turns it
// into a file, line and column.
enum class SourceLoc : uint32_t { kNone };

constexpr SourceLoc operator+(SourceLoc loc, uint32_t bytes) {
  return static_cast<SourceLoc>(static_cast<uint32_t>(loc) + bytes);
}

}  // namespace shale
