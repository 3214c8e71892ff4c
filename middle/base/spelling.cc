#include "middle/base/spelling.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace shale {
namespace {

constexpr size_t kMostEdits = 3;

bool SameLetter(char a, char b) { return absl::ascii_tolower(a) == absl::ascii_tolower(b); }

// Whether so many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`.
// Case is ignored.
bool WithinEdits(std::string_view a, std::string_view b, size_t edits) {
  if (a.size() > b.size() + edits || b.size() > a.size() + edits) return false;
  while (!a.empty() && !b.empty() && SameLetter(a[0], b[0])) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return true;
  if (edits-- == 0) return false;
  const bool swapped =
      a.size() > 1 && b.size() > 1 && SameLetter(a[0], b[1]) && SameLetter(a[1], b[0]);
  return (swapped && WithinEdits(a.substr(2), b.substr(2), edits)) ||
         WithinEdits(a.substr(1), b.substr(1), edits) || WithinEdits(a.substr(1), b, edits) ||
         WithinEdits(a, b.substr(1), edits);
}

}  // namespace

NearestName::NearestName(std::string_view typed)
    : typed_(typed), best_distance_(std::min(typed.size() / 3, kMostEdits) + 1) {}

void NearestName::Consider(std::string_view candidate) {
  if (candidate == typed_) return;
  while (best_distance_ > 0 && WithinEdits(typed_, candidate, best_distance_ - 1)) {
    best_ = candidate;
    --best_distance_;
  }
}

}  // namespace shale
