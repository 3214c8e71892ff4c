// Hashes that are the same at compile time and at run time, so that constant tables can be probed
// with the hash that interning has already computed.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "middle/base/arena.h"

namespace shale {

constexpr uint64_t HashCombine(uint64_t state, uint64_t value) {
  const uint64_t product = (state ^ value) * 0x9e3779b97f4a7c15;
  return product ^ (product >> 32);
}

namespace internal {

template <typename Word>
constexpr uint64_t LoadLittleEndian(const char* bytes) {
  Word word = 0;
  if (std::is_constant_evaluated() || std::endian::native != std::endian::little) {
    for (size_t i = 0; i < sizeof word; ++i)
      word |= Word{static_cast<uint8_t>(bytes[i])} << (8 * i);
  } else {
    std::memcpy(&word, bytes, sizeof word);
  }
  return word;
}

// The last eight bytes of a text, or all of a shorter one, in one word.
constexpr uint64_t LastWord(std::string_view text) {
  const char* bytes = text.data();
  const size_t size = text.size();
  if (size >= 8) return LoadLittleEndian<uint64_t>(bytes + size - 8);
  if (size >= 4)
    return LoadLittleEndian<uint32_t>(bytes) << 32 | LoadLittleEndian<uint32_t>(bytes + size - 4);
  const auto at = [bytes](size_t i) { return uint64_t{static_cast<uint8_t>(bytes[i])}; };
  return size == 0 ? 0 : at(0) << 24 | at(size / 2) << 16 | at(size - 1) << 8;
}

}  // namespace internal

constexpr uint32_t HashText(std::string_view text) {
  uint64_t state = text.size();
  for (size_t i = 0; i + 8 < text.size(); i += 8) {
    state = HashCombine(state, internal::LoadLittleEndian<uint64_t>(text.data() + i));
  }
  return static_cast<uint32_t>(HashCombine(HashCombine(state, internal::LastWord(text)), 0));
}

// As `a == b`. Names are too short to repay a call to memcmp.
constexpr bool SameText(std::string_view a, std::string_view b) {
  using internal::LoadLittleEndian;
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i + 8 < a.size(); i += 8) {
    if (LoadLittleEndian<uint64_t>(a.data() + i) != LoadLittleEndian<uint64_t>(b.data() + i))
      return false;
  }
  return internal::LastWord(a) == internal::LastWord(b);
}

// Finds ids by hash, for interning. The records stay with the caller, who compares them.
template <typename Id>
class HashIndex {
 public:
  // `capacity` is a power of two. Nothing is allocated until the first look-up.
  explicit HashIndex(Arena& arena, uint32_t capacity = 32)
      : arena_(&arena), first_capacity_(capacity) {}

  // Returns the id for which `matches` holds, or Id::kNone.
  template <typename Matches>
  Id Find(uint32_t hash, Matches matches) const {
    return slots_.empty() ? Id() : Probe(hash, matches).id;
  }

  // As Find, but records `create()` when nothing matches. `create` must not use this index.
  template <typename Matches, typename Create>
  Id FindOrAdd(uint32_t hash, Matches matches, Create create) {
    if (size_t{2} * size_ >= slots_.size()) [[unlikely]]
      Rehash(slots_.empty() ? first_capacity_ : 4 * slots_.size());
    Slot& slot = Probe(hash, matches);
    if (slot.id == Id()) {
      slot = {hash, create()};
      ++size_;
    }
    return slot.id;
  }

  // Makes room for `count` ids in all.
  void Reserve(size_t count) {
    if (2 * count > std::max<size_t>(slots_.size(), first_capacity_))
      Rehash(std::bit_ceil(2 * count));
  }

 private:
  struct Slot {
    uint32_t hash;
    Id id;
  };

  template <typename Matches>
  Slot& Probe(uint32_t hash, Matches matches) const {
    for (size_t i = hash;; ++i) {
      Slot& slot = slots_[i & (slots_.size() - 1)];
      if (slot.id == Id() || (slot.hash == hash && matches(slot.id))) return slot;
    }
  }

  [[gnu::noinline]] void Rehash(size_t capacity) {
    const std::span<Slot> old = slots_;
    slots_ = arena_->NewArray<Slot>(capacity);
    for (const Slot& slot : old) {
      if (slot.id != Id()) Probe(slot.hash, [](Id) { return false; }) = slot;
    }
  }

  Arena* arena_;
  std::span<Slot> slots_;
  uint32_t first_capacity_;
  uint32_t size_ = 0;
};

}  // namespace shale
