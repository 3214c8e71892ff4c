#include "middle/base/spelling.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "absl/strings/ascii.h"

namespace shale {
namespace {

constexpr size_t kLongestName = 64;

// Counts insertions, deletions, replacements and swaps of neighbours. Case is ignored.
size_t EditDistance(std::string_view a, std::string_view b) {
  const auto same = [&](size_t i, size_t j) {
    return absl::ascii_tolower(a[i - 1]) == absl::ascii_tolower(b[j - 1]);
  };
  std::array<std::array<uint8_t, kLongestName + 1>, kLongestName + 1> distance;
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      int best = static_cast<int>(i + j);
      if (i > 0 && j > 0) {
        best = std::min({distance[i - 1][j] + 1, distance[i][j - 1] + 1,
                         distance[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      }
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
        best = std::min(best, distance[i - 2][j - 2] + 1);
      distance[i][j] = static_cast<uint8_t>(best);
    }
  }
  return distance[a.size()][b.size()];
}

}  // namespace

NearestName::NearestName(std::string_view typed)
    : typed_(typed), best_distance_(typed.size() / 3 + 1) {}

void NearestName::Consider(std::string_view candidate) {
  const size_t longer = std::max(typed_.size(), candidate.size());
  const size_t shorter = std::min(typed_.size(), candidate.size());
  if (longer > kLongestName || longer - shorter >= best_distance_ || candidate == typed_) return;
  const size_t distance = EditDistance(typed_, candidate);
  if (distance < best_distance_) {
    best_ = candidate;
    best_distance_ = distance;
  }
}

}  // namespace shale
