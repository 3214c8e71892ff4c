#include "frontend/glsl/resource_limits.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace shale::glsl {
namespace {

constexpr size_t kResourceCount = static_cast<size_t>(Resource::kCount);

constexpr char kNames[kResourceCount][44] = {
#define SHALE_RESOURCE(enumerator, name, glslang, glslc) name,
#include "frontend/glsl/resource_limits.def"
#undef SHALE_RESOURCE
};

}  // namespace

std::string_view ResourceName(Resource resource) { return kNames[static_cast<size_t>(resource)]; }

std::optional<Resource> FindResource(std::string_view name) {
  for (size_t i = 0; i < kResourceCount; ++i) {
    if (name == kNames[i]) return static_cast<Resource>(i);
  }
  return std::nullopt;
}

ResourceLimits::ResourceLimits()
    : values_{
#define SHALE_RESOURCE(enumerator, name, glslang, glslc) glslang,
#include "frontend/glsl/resource_limits.def"
#undef SHALE_RESOURCE
      } {
}

ResourceLimits ResourceLimits::GlslcDefaults() {
  ResourceLimits limits;
  limits.values_ = {
#define SHALE_RESOURCE(enumerator, name, glslang, glslc) glslc,
#include "frontend/glsl/resource_limits.def"
#undef SHALE_RESOURCE
  };
  return limits;
}

std::optional<std::string> ResourceLimits::Parse(std::string_view text) {
  const std::vector<std::string> words =
      absl::StrSplit(std::string(text), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  for (size_t i = 0; i < words.size(); i += 2) {
    const std::optional<Resource> resource = FindResource(words[i]);
    if (!resource) return absl::StrCat("'", words[i], "' is not a resource limit");
    int32_t value = 0;
    if (i + 1 == words.size() || !absl::SimpleAtoi(words[i + 1], &value)) {
      return absl::StrCat("the resource limit '", words[i], "' needs an integer");
    }
    Set(*resource, value);
  }
  return std::nullopt;
}

std::string ResourceLimits::ToText() const {
  std::string text;
  for (size_t i = 0; i < kResourceCount; ++i)
    absl::StrAppend(&text, kNames[i], " ", values_[i], "\n");
  return text;
}

}  // namespace shale::glsl
