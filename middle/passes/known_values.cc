#include "middle/passes/known_values.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "middle/base/hash.h"
#include "middle/passes/queries.h"

namespace shale::passes {

KnownValues::KnownValues(Context& context, uint32_t capacity)
    : module_(context.module),
      heights_(context.tables),
      table_(std::bit_ceil(size_t{2} * capacity + 1)) {
  stack_.reserve(capacity);
}

Id KnownValues::FindOrAdd(Id id) {
  const Inst& inst = module_[id];
  uint64_t hash = uint64_t{inst.opcode} << 40 | uint64_t{Raw(inst.type)} << 20;
  for (Operand operand : inst.operands()) hash = HashCombine(hash, operand.bits());
  for (;; ++hash) {
    Id& slot = table_[hash & (table_.size() - 1)];
    if (slot != Id::kNone) {
      const Inst& other = module_[slot];
      if (other.opcode != inst.opcode || other.type != inst.type || other.flags != inst.flags ||
          !std::ranges::equal(other.operands(), inst.operands())) {
        continue;
      }
      if (IsInScope(slot)) return slot;
    }
    slot = id;
    Add(id);
    return id;
  }
}

KnownMemory::KnownMemory(Context& context, KnownValues& values)
    : context_(context),
      module_(context.module),
      values_(values),
      last_access_(context.tables),
      times_(context.tables) {}

Id KnownMemory::AreaOf(Id pointer) {
  const Id root = RootOf(module_, pointer);
  const Memory memory = MemoryOf(context_, root);
  if (memory != Memory::kBuffer) return memory == Memory::kSeparate ? root : Id::kNone;
  if (first_buffer_ == Id::kNone) first_buffer_ = root;
  return first_buffer_;
}

void KnownMemory::Record(Id access) {
  times_.Set(access, ++now_);
  last_access_.Set(module_[access].id(0), access);
  values_.Add(access);
}

Id KnownMemory::Load(Id load) {
  const Inst& inst = module_[load];
  const Id area = AreaOf(inst.id(0));
  const Id earlier = last_access_[inst.id(0)];
  if (area != Id::kNone && times_[earlier] > clobbered_ && times_[earlier] >= times_[area] &&
      values_.IsInScope(earlier)) {
    const Id value = module_[earlier].op() == spv::Op::OpStore ? module_[earlier].id(1) : earlier;
    if (!inst.flags.Has(Flag::kNonUniform) || module_[value].flags.Has(Flag::kNonUniform)) {
      return value;
    }
  }
  Record(load);
  Observe();
  return load;
}

Id KnownMemory::Store(Id store) {
  const Id pointer = module_[store].id(0);
  const Id area = AreaOf(pointer);
  if (area == Id::kNone) {
    Clobber();
    return Id::kNone;
  }
  const Id earlier = last_access_[pointer];
  Record(store);
  times_.Set(area, now_);
  return times_[earlier] > observed_ ? earlier : Id::kNone;
}

}  // namespace shale::passes
