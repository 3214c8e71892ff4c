#include "frontend/builtins/resource_limits.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace shale::builtins {
namespace {

constexpr size_t kCount = static_cast<size_t>(Limit::kEnd);

// Held in place, as pointers would cost the loader relocations.
constexpr char kNames[kCount][44] = {
#define SHALE_LIMIT(enumerator, name, glslang, glslc) name,
#include "frontend/builtins/resource_limits.inc"
#undef SHALE_LIMIT
};

}  // namespace

std::string_view NameOf(Limit limit) { return kNames[static_cast<size_t>(limit)]; }

std::optional<Limit> FindLimit(std::string_view name) {
  for (size_t i = 0; i < kCount; ++i) {
    if (kNames[i] == name) return static_cast<Limit>(i);
  }
  return std::nullopt;
}

ResourceLimits ResourceLimits::GlslcDefaults() {
  ResourceLimits limits;
  limits.values_ = {
#define SHALE_LIMIT(enumerator, name, glslang, glslc) glslc,
#include "frontend/builtins/resource_limits.inc"
#undef SHALE_LIMIT
  };
  return limits;
}

std::optional<std::string> ResourceLimits::Parse(std::string_view text) {
  const std::vector<std::string> words =
      absl::StrSplit(std::string(text), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  for (size_t i = 0; i < words.size(); i += 2) {
    const std::optional<Limit> limit = FindLimit(words[i]);
    if (!limit) return absl::StrCat("'", words[i], "' is not a resource limit");
    int value = 0;
    if (i + 1 == words.size() || !absl::SimpleAtoi(words[i + 1], &value))
      return absl::StrCat("the limit '", words[i], "' must be followed by an integer");
    (*this)[*limit] = value;
  }
  return std::nullopt;
}

std::string ResourceLimits::Print() const {
  std::string text;
  for (size_t i = 0; i < kCount; ++i) absl::StrAppend(&text, kNames[i], " ", values_[i], "\n");
  return text;
}

}  // namespace shale::builtins
