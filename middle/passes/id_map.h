#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "middle/base/list.h"
#include "middle/base/store.h"
#include "middle/ir/module.h"

namespace shale::passes {

// The memory behind IdMaps. A slot counts only if it has its map's stamp, so a map starts empty at
// no cost, however large the module is.
struct TablePool {
  struct Slot {
    uint32_t stamp = 0;
    uint32_t value = 0;
  };

  explicit TablePool(const ir::Module& module) : module(module), spare(module.arena(), 16) {}

  const ir::Module& module;
  List<std::span<Slot>> spare;
  uint32_t last_stamp = 0;
};

// A number, enumerator or id for each id. Each starts as `T()`.
template <typename T>
class IdMap {
 public:
  explicit IdMap(TablePool& pool) : pool_(pool), stamp_(++pool.last_stamp) {
    if (pool.spare.empty()) return;
    slots_ = pool.spare.back();
    pool.spare.pop_back();
  }
  IdMap(const IdMap&) = delete;
  IdMap& operator=(const IdMap&) = delete;
  ~IdMap() { pool_.spare.push_back(slots_); }

  T operator[](ir::Id id) const {
    if (Raw(id) >= slots_.size() || slots_[Raw(id)].stamp != stamp_) return T();
    return static_cast<T>(slots_[Raw(id)].value);
  }
  [[gnu::always_inline]] void Set(ir::Id id, T value) {
    if (Raw(id) >= slots_.size()) [[unlikely]]
      Grow(id);
    slots_[Raw(id)] = {stamp_, static_cast<uint32_t>(value)};
  }

 private:
  [[gnu::noinline]] void Grow(ir::Id id) {
    const std::span<TablePool::Slot> old = slots_;
    const size_t least = std::max(pool_.module.bound(), Raw(id) + 1);
    slots_ =
        pool_.module.arena().NewArray<TablePool::Slot>(std::max(least + least / 4, 2 * old.size()));
    std::ranges::copy(old, slots_.begin());
  }

  TablePool& pool_;
  uint32_t stamp_;
  std::span<TablePool::Slot> slots_;
};

}  // namespace shale::passes
