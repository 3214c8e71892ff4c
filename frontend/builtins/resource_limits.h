// The limits of the device that a shader is checked against, and that its gl_Max constants show.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace shale::builtins {

enum class Limit : uint8_t {
#define SHALE_LIMIT(enumerator, name, glslang, glslc) enumerator,
#include "frontend/builtins/resource_limits.inc"
#undef SHALE_LIMIT
  kEnd,
};

// As a .conf file spells it.
std::string_view NameOf(Limit limit);
std::optional<Limit> FindLimit(std::string_view name);

class ResourceLimits {
 public:
  // Starts with glslang's defaults.
  constexpr ResourceLimits() = default;
  static ResourceLimits GlslcDefaults();

  int32_t operator[](Limit limit) const { return values_[static_cast<size_t>(limit)]; }
  int32_t& operator[](Limit limit) { return values_[static_cast<size_t>(limit)]; }

  // Applies the pairs of a name and a value in `text`, up to the first that is wrong. Returns what
  // is wrong with it, or nothing.
  std::optional<std::string> Parse(std::string_view text);
  // A line for each limit, in the form that Parse reads.
  std::string Print() const;

 private:
  std::array<int32_t, static_cast<size_t>(Limit::kEnd)> values_ = {
#define SHALE_LIMIT(enumerator, name, glslang, glslc) glslang,
#include "frontend/builtins/resource_limits.inc"
#undef SHALE_LIMIT
  };
};

}  // namespace shale::builtins
