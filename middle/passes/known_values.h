// What a forward walk knows about the values that it has passed.
#pragma once

#include <cstdint>
#include <vector>

#include "middle/passes/context.h"

namespace shale::passes {

// The instructions that have run whenever the walk's position is reached, and are in scope there.
class KnownValues {
 public:
  // At most `capacity` instructions are ever given to FindOrAdd.
  KnownValues(Context& context, uint32_t capacity);

  void Add(Id id) {
    stack_.push_back(id);
    heights_.Set(id, height());
  }
  // Returns an operation in scope that is the same as `id`. If there is none, adds and returns
  // `id`.
  Id FindOrAdd(Id id);
  bool IsInScope(Id id) const {
    const uint32_t own = heights_[id];
    return own != 0 ? own <= height() && stack_[own - 1] == id
                    : module_[id].kind < Kind::kOperation;
  }

  uint32_t height() const { return static_cast<uint32_t>(stack_.size()); }
  // Ends the scope of all that were added since the height was `height`.
  void Forget(uint32_t height) { stack_.resize(height); }

 private:
  const Module& module_;
  IdMap<uint32_t> heights_;
  std::vector<Id> stack_;
  std::vector<Id> table_;
};

// What memory that can change is known to hold. Time stamps tell which knowledge is out of date.
class KnownMemory {
 public:
  KnownMemory(Context& context, KnownValues& values);

  // Returns what a plain load is known to give, or the load itself.
  Id Load(Id load);
  // Records a plain store. Returns an earlier one that it makes useless, or Id::kNone.
  Id Store(Id store);
  // Something may read any memory here, or control may leave.
  void Observe() { observed_ = now_; }
  // Something may also write any memory.
  void Clobber() { observed_ = clobbered_ = now_; }

 private:
  // What stands for all memory that `pointer` may overlap, or Id::kNone if it cannot be tracked.
  Id AreaOf(Id pointer);
  void Record(Id access);

  Context& context_;
  Module& module_;
  KnownValues& values_;
  IdMap<Id> last_access_;  // By pointer.
  IdMap<uint32_t> times_;  // Of an access, and of an area's last store.
  Id first_buffer_ = Id::kNone;
  uint32_t now_ = 0;
  uint32_t observed_ = 0;
  uint32_t clobbered_ = 0;
};

}  // namespace shale::passes
