#pragma once

#include <cstdint>
#include <initializer_list>

namespace shale {

// A set of enumerators, each of which names a bit position.
template <typename Enum, typename Bits = uint32_t>
class Flags {
 public:
  constexpr Flags() = default;
  constexpr Flags(Enum flag) : bits_(static_cast<Bits>(Bits{1} << static_cast<unsigned>(flag))) {}
  constexpr Flags(std::initializer_list<Enum> flags) {
    for (Enum flag : flags) Add(flag);
  }
  static constexpr Flags FromBits(Bits bits) {
    Flags flags;
    flags.bits_ = bits;
    return flags;
  }

  // Whether any of `flags` is in the set.
  constexpr bool Has(Flags flags) const { return (bits_ & flags.bits_) != 0; }
  constexpr bool HasAll(Flags flags) const { return (bits_ & flags.bits_) == flags.bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr Bits bits() const { return bits_; }

  constexpr void Add(Flags flags) { bits_ |= flags.bits_; }
  constexpr void Remove(Flags flags) { bits_ &= static_cast<Bits>(~flags.bits_); }
  constexpr void Set(Flags flags, bool present) { present ? Add(flags) : Remove(flags); }

  friend constexpr Flags operator|(Flags a, Flags b) { return FromBits(a.bits_ | b.bits_); }
  friend constexpr Flags operator&(Flags a, Flags b) { return FromBits(a.bits_ & b.bits_); }
  friend constexpr Flags operator-(Flags a, Flags b) { return FromBits(a.bits_ & ~b.bits_); }
  friend constexpr bool operator==(Flags, Flags) = default;

 private:
  Bits bits_ = 0;
};

}  // namespace shale
