#pragma once

#include <cstdint>

#include "middle/base/arena.h"
#include "middle/base/list.h"

namespace shale::linker {

// The locations or bindings that are taken. Those far apart cost no more than those side by side.
class Ranges {
 public:
  explicit Ranges(Arena& arena) : ranges_(arena) {}

  void Add(uint64_t first, uint64_t count);
  // The lowest number from `least` on that starts `count` free ones.
  uint64_t FindFree(uint64_t least, uint64_t count) const;
  bool Overlaps(uint64_t first, uint64_t count) const { return FindFree(first, count) != first; }

 private:
  struct Range {
    uint64_t first;
    uint64_t end;
  };

  List<Range> ranges_;  // In order, with gaps between them.
};

}  // namespace shale::linker
