#include "middle/linker/ranges.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace shale::linker {

void Ranges::Add(uint64_t first, uint64_t count) {
  if (count == 0) return;
  Range added{first, first + count};
  Range* const from = std::ranges::lower_bound(ranges_, added.first, {}, &Range::end);
  Range* const to = std::ranges::upper_bound(ranges_, added.end, {}, &Range::first);
  if (from == to) {
    const ptrdiff_t index = from - ranges_.begin();
    ranges_.push_back(added);
    std::rotate(ranges_.begin() + index, ranges_.end() - 1, ranges_.end());
    return;
  }
  *from = {std::min(added.first, from->first), std::max(added.end, to[-1].end)};
  if (to != from + 1)
    ranges_.resize(static_cast<size_t>(std::copy(to, ranges_.end(), from + 1) - ranges_.begin()));
}

uint64_t Ranges::FindFree(uint64_t least, uint64_t count) const {
  const Range* range = std::ranges::upper_bound(ranges_, least, {}, &Range::end);
  for (; range != ranges_.end() && range->first < least + count; ++range) least = range->end;
  return least;
}

}  // namespace shale::linker
