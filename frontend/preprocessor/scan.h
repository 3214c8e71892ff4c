// Passes over runs of characters eight at a time, which spares a mispredicted branch at the end of
// each run. The text must be padded with zeros, as CopyWithPadding does.
#pragma once

#include <bit>
#include <cstdint>

#include "middle/base/hash.h"

namespace shale::pp {

constexpr uint64_t EachByte(uint8_t value) { return 0x0101010101010101u * value; }

// Returns the first character for which `stops`, given eight, leaves some bit of its byte set.
template <typename Stops>
[[gnu::always_inline]] inline const char* ScanUntil(const char* at, Stops stops) {
  for (;; at += 8) {
    const uint64_t found = stops(internal::LoadLittleEndian<uint64_t>(at));
    if (found != 0) return at + std::countr_zero(found) / 8;
  }
}

inline const char* SkipRepeats(const char* at, char repeated) {
  return ScanUntil(
      at, [&](uint64_t bytes) { return bytes ^ EachByte(static_cast<uint8_t>(repeated)); });
}

// Passes over letters, digits and underscores.
inline const char* SkipWord(const char* at) {
  return ScanUntil(at, [](uint64_t bytes) {
    // A sum carries into a byte's top bit exactly when the byte has reached the bound.
    const auto within = [](uint64_t ascii, uint8_t first, uint8_t last) {
      return (ascii + EachByte(0x80 - first)) & ~(ascii + EachByte(0x7f - last));
    };
    const uint64_t ascii = bytes & EachByte(0x7f);
    const uint64_t word = within(ascii | EachByte(0x20), 'a', 'z') | within(ascii, '0', '9') |
                          within(ascii, '_', '_');
    return (~word | bytes) & EachByte(0x80);
  });
}

}  // namespace shale::pp
