// What all passes share.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "middle/base/store.h"
#include "middle/ir/inst.h"
#include "middle/ir/module.h"
#include "middle/passes/options.h"

namespace shale::passes {

using ir::Flag;
using ir::Function;
using ir::Id;
using ir::Inst;
using ir::Kind;
using ir::Literal;
using ir::Module;
using ir::Operand;

// The memory behind IdMaps. A slot counts only if it has its map's stamp, so a map starts empty at
// no cost, however large the module is.
struct TablePool {
  struct Slot {
    uint32_t stamp = 0;
    uint32_t value = 0;
  };

  std::vector<std::vector<Slot>> spare;
  uint32_t last_stamp = 0;
};

// A number, enumerator or id for each id. Each starts as `T()`.
template <typename T>
class IdMap {
 public:
  explicit IdMap(TablePool& pool) : pool_(pool), stamp_(++pool.last_stamp) {
    if (pool.spare.empty()) return;
    slots_ = std::move(pool.spare.back());
    pool.spare.pop_back();
  }
  IdMap(const IdMap&) = delete;
  IdMap& operator=(const IdMap&) = delete;
  ~IdMap() { pool_.spare.push_back(std::move(slots_)); }

  T operator[](Id id) const {
    if (Raw(id) >= slots_.size() || slots_[Raw(id)].stamp != stamp_) return T();
    return static_cast<T>(slots_[Raw(id)].value);
  }
  void Set(Id id, T value) {
    if (Raw(id) >= slots_.size()) [[unlikely]]
      slots_.resize(Raw(id) + Raw(id) / 2 + 256);
    slots_[Raw(id)] = {stamp_, static_cast<uint32_t>(value)};
  }

 private:
  TablePool& pool_;
  uint32_t stamp_;
  std::vector<TablePool::Slot> slots_;
};

// How far the passes go. Legalisation tries each in turn, and stops at the first that is enough.
enum class Effort : uint8_t {
  kHandles,  // Only opaque values leave their variables.
  kValues,   // Other values are traced too, though named variables keep their stores.
  kCalls,    // And every call is inlined.
  kOptimize,
};

// What the module lets a pass do with floats. Each allows more than the one before.
enum class FloatRules : uint8_t {
  kUntouched,  // It asks for a rounding or denormal mode that the evaluator lacks.
  kExact,      // It is invariant, or asks for NaNs, infinities and signed zeros.
  kFast,       // As Vulkan allows by default, wherever an operation is not precise.
};

// How memory behaves, by the variable that holds it.
enum class Memory : uint8_t {
  kUnknown,   // Not yet asked.
  kConstant,  // It always holds its initializer.
  kReadOnly,
  kSeparate,  // Reached through this variable alone.
  kBuffer,    // Other variables may be bound to the same memory.
  kCoherent,  // It may change at any time.
  kVolatile,  // And reading it is an effect.
};

struct Context {
  Context(Module& module, const Options& options)
      : module(module), options(options), memory(tables) {}

  bool optimizing() const { return effort == Effort::kOptimize; }
  // Whether a debugger should still find `local` and its stores.
  bool KeepsVisible(Id local) const {
    return !optimizing() && !module[module.TypeOf(local).id(1)].flags.Has(Flag::kOpaque) &&
           module.NameOf(local) != Symbol::kNone;
  }

  Module& module;
  Options options;
  Effort effort = Effort::kOptimize;
  FloatRules floats = FloatRules::kExact;
  TablePool tables;
  IdMap<Memory> memory;  // See MemoryOf.
};

}  // namespace shale::passes
