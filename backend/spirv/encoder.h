// Turns records of the IR into words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "middle/base/arena.h"
#include "middle/base/list.h"
#include "middle/ir/module.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::spirv {

// One section of a module.
class Section {
 public:
  Section(Arena& arena, uint32_t capacity)
      : arena_(arena),
        begin_(arena.Allocate<uint32_t>(capacity)),
        next_(begin_),
        end_(begin_ + capacity) {}

  std::span<uint32_t> words() const { return {begin_, next_}; }
  uint32_t size() const { return static_cast<uint32_t>(next_ - begin_); }

  // Returns room for `count` more words. Pass the end of those that were filled to Commit.
  // The first `filled` of them keep what an earlier Reserve let be written.
  uint32_t* Reserve(size_t count, size_t filled = 0) {
    if (count > static_cast<size_t>(end_ - next_)) [[unlikely]]
      Grow(count, filled);
    return next_;
  }
  void Commit(uint32_t* end) { next_ = end; }

  // Appends an instruction whose operands are plain words.
  void Add(spv::Op op, View<uint32_t> operands);

 private:
  void Grow(size_t count, size_t filled);

  Arena& arena_;
  uint32_t* begin_;
  uint32_t* next_;
  uint32_t* end_;
};

// Numbers ids densely, in the order in which they are first written.
class Encoder {
 public:
  static constexpr uint32_t kMostWords = 0xffff;

  explicit Encoder(const ir::Module& module)
      : module_(module), numbers_(module.arena().NewArray<uint32_t>(module.bound())) {}

  uint32_t Number(ir::Id id) {
    uint32_t& number = numbers_[Raw(id)];
    return number != 0 ? number : number = Fresh();
  }
  void SetNumber(ir::Id id, uint32_t number) { numbers_[Raw(id)] = number; }
  uint32_t Fresh() { return bound_++; }
  uint32_t bound() const { return bound_; }

  // Appends an instruction. `first` and `second` come before the operands, unless they are 0.
  void Add(Section& section, spv::Op op, uint32_t first, uint32_t second,
           View<ir::Operand> operands);
  // The same, for an OpName or OpMemberName.
  void AddName(Section& section, spv::Op op, uint32_t target, View<ir::Operand> operands);
  // Appends an instruction that ends in `text`.
  void AddText(Section& section, spv::Op op, View<uint32_t> operands, std::string_view text);

  // Whether an instruction has had more than kMostWords.
  bool overflowed() const { return overflowed_; }

 private:
  uint32_t Word(ir::Operand operand) {
    return operand.is_id() ? Number(operand.id()) : operand.word();
  }
  // Goes on from the first string, after `written` words.
  [[gnu::noinline]] void AddWithStrings(Section& section, spv::Op op, size_t written,
                                        View<ir::Operand> operands);
  void Finish(Section& section, spv::Op op, uint32_t* begin, uint32_t* end);

  const ir::Module& module_;
  std::span<uint32_t> numbers_;
  uint32_t bound_ = 1;
  bool overflowed_ = false;
};

}  // namespace shale::spirv
