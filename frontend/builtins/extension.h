// The extensions of GLSL.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace shale::builtins {

// Spelled as the specifications do, without `GL_`.
enum class Extension : uint8_t {
  kNone,
#define SHALE_EXTENSION(name, desktop, es) name,
#include "frontend/builtins/extensions.inc"
#undef SHALE_EXTENSION
  kEnd,
};

class ExtensionSet {
 public:
  constexpr bool Has(Extension extension) const {
    return (words_[Word(extension)] & Bit(extension)) != 0;
  }
  constexpr void Set(Extension extension, bool present) {
    uint64_t& word = words_[Word(extension)];
    word = present ? word | Bit(extension) : word & ~Bit(extension);
  }
  constexpr bool empty() const { return words_ == decltype(words_){}; }

 private:
  static constexpr uint32_t Word(Extension extension) {
    return static_cast<uint32_t>(extension) / 64;
  }
  static constexpr uint64_t Bit(Extension extension) {
    return uint64_t{1} << (static_cast<uint32_t>(extension) % 64);
  }

  std::array<uint64_t, 4> words_{};
};

// In order of name.
std::span<const Extension> AllExtensions();

// With `GL_`.
std::string_view NameOf(Extension extension);
// Returns kNone for an unknown name.
Extension FindExtension(std::string_view name);

// The first version that offers the extension, or 0 if none does.
uint32_t FirstVersion(Extension extension, bool es);
// Whether a shader of this version may enable the extension, and so sees its macro defined.
inline bool IsOffered(Extension extension, uint32_t version, bool es) {
  const uint32_t first = FirstVersion(extension, es);
  return first != 0 && first <= version;
}

// A directive that names `extension` applies to `implied` too.
struct Implication {
  Extension extension;
  Extension implied;
};
// Only the direct ones.
std::span<const Implication> ImplicationsOf(Extension extension);

}  // namespace shale::builtins
