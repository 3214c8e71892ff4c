#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "middle/base/arena.h"
#include "middle/base/hash.h"
#include "middle/base/store.h"

namespace shale {

// An interned piece of text. Symbols are small and dense, so they index side tables.
enum class Symbol : uint32_t { kNone };

// Interns identifiers and other short texts. The text of Symbol::kNone is empty.
class Names {
 public:
  explicit Names(Arena& arena) : arena_(arena), entries_(arena, 128), index_(arena, 256) {}

  // `text` must live as long as the arena, as source text and literals do.
  Symbol Intern(std::string_view text) {
    const uint32_t hash = HashText(text);
    const auto entry = [&] { return Entry{text.data(), static_cast<uint32_t>(text.size()), hash}; };
    return index_.FindOrAdd(
        hash, [&](Symbol symbol) { return SameText(Text(symbol), text); },
        [&] { return entries_.AddFrom(entry); });
  }
  Symbol InternCopy(std::string_view text) { return Intern(arena_.Copy(text)); }
  void ReserveMore(size_t count) {
    entries_.ReserveMore(count);
    index_.Reserve(bound() + count);
  }

  // Returns Symbol::kNone for a text that was never interned.
  Symbol Find(std::string_view text) const {
    return index_.Find(HashText(text), [&](Symbol symbol) { return SameText(Text(symbol), text); });
  }

  std::string_view Text(Symbol symbol) const {
    return {entries_[symbol].text, entries_[symbol].size};
  }
  uint32_t Hash(Symbol symbol) const { return entries_[symbol].hash; }
  uint32_t bound() const { return entries_.bound(); }

 private:
  struct Entry {
    const char* text = "";
    uint32_t size = 0;
    uint32_t hash = 0;
  };

  Arena& arena_;
  Store<Symbol, Entry> entries_;
  HashIndex<Symbol> index_;
};

}  // namespace shale
