// Flat storage addressed by ids. An id is an `enum class XId : uint32_t { kNone }`, so zeroed
// memory holds no ids.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "middle/base/arena.h"
#include "middle/base/list.h"

namespace shale {

// The number behind an id or enumerator.
template <typename Id>
constexpr uint32_t Raw(Id id) {
  return static_cast<uint32_t>(id);
}

// Small records, side by side. `Id::kNone` names a default record. As with List, a reference stays
// readable after Add, but must be taken again for writing.
template <typename Id, typename T>
class Store {
 public:
  explicit Store(Arena& arena, uint32_t capacity = 16) : records_(arena, capacity) { Add(T()); }

  Id Add(const T& record) {
    records_.push_back(record);
    return static_cast<Id>(records_.size() - 1);
  }
  // See List::push_back_from.
  Id AddFrom(auto make) {
    records_.push_back_from(make);
    return static_cast<Id>(records_.size() - 1);
  }
  void ReserveMore(size_t count) { records_.reserve(records_.size() + count); }
  T& operator[](Id id) { return records_[Raw(id)]; }
  const T& operator[](Id id) const { return records_[Raw(id)]; }

  // One more than the highest id.
  uint32_t bound() const { return records_.size(); }
  std::span<T> records() const { return records_.span().subspan(1); }

 private:
  List<T> records_;
};

// Large records that change as a compile goes on. They never move.
template <typename Id, typename T>
class StableStore {
 public:
  explicit StableStore(Arena& arena, uint32_t capacity = 16)
      : arena_(arena), records_(arena, capacity) {}

  Id Add(const T& record) { return records_.Add(arena_.New<T>(record)); }
  T& operator[](Id id) { return *records_[id]; }
  const T& operator[](Id id) const { return *records_[id]; }

  uint32_t bound() const { return records_.bound(); }
  std::span<T* const> records() const { return records_.records(); }

 private:
  Arena& arena_;
  Store<Id, T*> records_;
};

// A value for every id, kept apart from the records. Each starts as `T()`.
template <typename Id, typename T>
class SideTable {
 public:
  explicit SideTable(Arena& arena, uint32_t bound = 0) : values_(arena) { values_.resize(bound); }

  T Get(Id id) const { return Raw(id) < values_.size() ? values_[Raw(id)] : T(); }
  T& operator[](Id id) {
    if (Raw(id) >= values_.size()) [[unlikely]]
      Extend(Raw(id));
    return values_[Raw(id)];
  }

 private:
  [[gnu::noinline]] void Extend(uint32_t index) { values_.resize(size_t{2} * index + 16); }

  List<T> values_;
};

}  // namespace shale
