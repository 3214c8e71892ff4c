#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "middle/base/hash.h"
#include "middle/base/names.h"

namespace shale {

// A hash index, built at compile time, over a constant array of rows that have a `name`:
//
//   constexpr Keyword kKeywords[] = {{"if", ...}, ...};
//   constexpr NameTable kKeywordTable(kKeywords);
//
// Of rows with the same name, the first is found.
template <typename Row, size_t kRows>
class NameTable {
 public:
  consteval explicit NameTable(const Row (&rows)[kRows]) : rows_(rows) {
    for (size_t row = 0; row < kRows; ++row) {
      const uint32_t hash = HashText(rows[row].name);
      Slot& slot = slots_[Probe(rows[row].name, hash)];
      if (slot.row == 0) slot = {Tag(hash), static_cast<uint16_t>(row + 1)};
    }
  }

  // Each returns null when no row has the name.
  const Row* Find(const Names& names, Symbol name) const {
    return Find(names.Text(name), names.Hash(name));
  }
  constexpr const Row* Find(std::string_view name) const { return Find(name, HashText(name)); }

 private:
  static constexpr size_t kSlots = std::bit_ceil(2 * kRows);
  struct Slot {
    uint16_t tag = 0;  // Spares most misses a look at the row.
    uint16_t row = 0;  // Counts from 1.
  };

  static constexpr uint16_t Tag(uint32_t hash) { return static_cast<uint16_t>(hash >> 16); }

  constexpr size_t Probe(std::string_view name, uint32_t hash) const {
    for (size_t i = hash % kSlots;; i = (i + 1) % kSlots) {
      const Slot slot = slots_[i];
      if (slot.row == 0 || (slot.tag == Tag(hash) && SameText(rows_[slot.row - 1].name, name)))
        return i;
    }
  }
  constexpr const Row* Find(std::string_view name, uint32_t hash) const {
    const uint16_t row = slots_[Probe(name, hash)].row;
    return row == 0 ? nullptr : &rows_[row - 1];
  }

  const Row* rows_;
  std::array<Slot, kSlots> slots_{};
};

}  // namespace shale
