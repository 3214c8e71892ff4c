// What the implementation that will run a shader supports: the values of gl_MaxDrawBuffers and its
// like, and the switches of ESSL 1.00's appendix A.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace shale::glsl {

enum class Resource : uint8_t {
#define SHALE_RESOURCE(enumerator, name, glslang, glslc) enumerator,
#include "frontend/glsl/resource_limits.def"
#undef SHALE_RESOURCE
  kCount,
};

// As a .conf file spells it, such as "MaxDrawBuffers".
std::string_view ResourceName(Resource resource);
std::optional<Resource> FindResource(std::string_view name);

class ResourceLimits {
 public:
  // Starts from glslang's defaults.
  ResourceLimits();
  static ResourceLimits GlslcDefaults();

  int32_t operator[](Resource resource) const { return values_[static_cast<uint8_t>(resource)]; }
  void Set(Resource resource, int32_t value) { values_[static_cast<uint8_t>(resource)] = value; }

  // Applies pairs of a name and a number, as a .conf file has them. Returns what is wrong with the
  // first bad pair, or nothing.
  [[nodiscard]] std::optional<std::string> Parse(std::string_view text);
  // One pair a line, which Parse reads back.
  std::string ToText() const;

 private:
  std::array<int32_t, static_cast<uint8_t>(Resource::kCount)> values_;
};

}  // namespace shale::glsl
