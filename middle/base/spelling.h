#pragma once

#include <cstddef>
#include <string_view>

namespace shale {

// Finds the known name that a mistyped one most likely meant.
class NearestName {
 public:
  explicit NearestName(std::string_view typed);

  void Consider(std::string_view candidate);
  // Empty when nothing came close. Of equally close candidates, the first.
  std::string_view best() const { return best_; }

 private:
  std::string_view typed_;
  std::string_view best_;
  size_t best_distance_;
};

}  // namespace shale
