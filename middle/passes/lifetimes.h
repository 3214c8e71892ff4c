#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "middle/passes/context.h"

namespace shale::passes {

// How one local variable is used. Positions are indices into the function's body.
struct Lifetime {
  // Whether a value that it holds at `position` may still be read.
  bool IsLiveAt(uint32_t position) const { return position < end && begin <= position; }

  Id variable = Id::kNone;
  bool escapes = false;  // Its address is used other than to load and store.
  // An index is not a constant, other than one that picks a vector's component.
  bool indexed = false;
  bool written_in_part = false;
  // The first access stores the whole of it, and every other is in the rest of that block.
  bool starts_with_store = false;
  uint32_t writes = 0;
  uint32_t begin = 0;
  uint32_t end = 0;
};

// Finds the Lifetime of every local in one walk.
class Lifetimes {
 public:
  Lifetimes(Context& context, const Function& function);

  // One for each local, from index 1.
  std::span<const Lifetime> all() const { return lifetimes_; }
  // The local that `pointer` points into, or 0.
  uint32_t IndexOf(Id pointer) const { return indices_[pointer]; }
  // The position of the label that ends the block which `label`, or an If, begins.
  uint32_t BlockEnd(Id label) const { return blocks_[block_of_[label]].end; }
  // The locals that are written in a Loop, with repeats.
  std::span<const uint32_t> WrittenIn(Id loop) const;

 private:
  static constexpr uint32_t kOpen = ~0u;

  struct Block {
    uint32_t end = kOpen;
    // Of a loop's first block: where the whole loop ends, and its run of `writes_`.
    uint32_t loop_end = 0;
    uint32_t first_write = 0;
    uint32_t last_write = 0;
  };
  struct Progress {
    bool accessed = false;
    uint32_t first_block = 0;
    uint32_t first_depth = 0;  // In loops.
    // Around the last read: the outermost loop, and the outermost that began after the first
    // access.
    uint32_t outer_loop = 0;
    uint32_t inner_loop = 0;
  };

  void NoteStructure(Id id, uint32_t position);
  void NoteOperation(Id id, uint32_t position);
  void NoteChain(const Inst& chain, Lifetime& lifetime) const;
  void NoteAccess(uint32_t index, uint32_t position, bool replaces_all);

  const Module& module_;
  IdMap<uint32_t> indices_;
  IdMap<uint32_t> block_of_;
  std::vector<Lifetime> lifetimes_;
  std::vector<Progress> progress_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> open_blocks_;
  std::vector<uint32_t> open_loops_;
  std::vector<uint32_t> writes_;
};

}  // namespace shale::passes
