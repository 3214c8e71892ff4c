// Tools for passes that walk a body from first to last and make a new one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "middle/base/list.h"
#include "middle/passes/context.h"

namespace shale::passes {

// Collects a function's new body. Values are defined before they are used, so replacing one needs
// no list of its uses: each later instruction is updated when the walk comes to it.
class Rewriter {
 public:
  Rewriter(Context& context, Function& function)
      : module_(context.module), function_(function), replacements_(context.tables) {
    body_.reserve(function.body.size() + 16);
  }

  void Replace(Id value, Id with) { replacements_.Set(value, with); }
  Id Resolve(Id value) const {
    const Id with = replacements_[value];
    return with == Id::kNone ? value : with;
  }
  // Applies the replacements so far to the operands of `inst`.
  void Update(const Inst& inst) const {
    for (Operand& operand : inst.operands()) {
      if (operand.is_id()) operand = Resolve(operand.id());
    }
  }

  Id Keep(Id id) {
    body_.push_back(id);
    return id;
  }
  // Each appends a new instruction, at the source location of `near`.
  Id Emit(const Inst& near, spv::Op op, Id type, View<Operand> operands, ir::InstFlags flags = {}) {
    return Keep(module_.New(Kind::kOperation, op, type, operands, near.loc, near.scope, flags));
  }
  Id Emit(const Inst& near, Kind kind, Id type, View<Operand> operands, ir::InstFlags flags = {}) {
    return Keep(module_.New(kind, spv::Op::OpNop, type, operands, near.loc, near.scope, flags));
  }
  // Opens a switch with only a default case, whose End the caller appends. Jumps to that End leave
  // the code in between early.
  void BeginOnce(const Inst& near, Id end);

  // Appends an `if` that holds only `jump`, to be taken when `condition` equals `sense`.
  void JumpWhen(Id condition, bool sense, Id jump);
  // Appends an access chain to the part of `pointer` that literal `indices` name.
  Id EmitChain(const Inst& near, Id pointer, View<Operand> indices);

  // Positions in the new body. An erased one holds Id::kNone until Commit.
  uint32_t size() const { return static_cast<uint32_t>(body_.size()); }
  Id& operator[](uint32_t position) { return body_[position]; }
  Id last() const { return body_.empty() ? Id::kNone : body_.back(); }
  void Erase(uint32_t position) { body_[position] = Id::kNone; }
  void Truncate(uint32_t size) { body_.resize(size); }

  // Gives the function its new body.
  void Commit();

 private:
  Module& module_;
  Function& function_;
  IdMap<Id> replacements_;
  std::vector<Id> body_;
};

// The jumps to each label.
class Edges {
 public:
  explicit Edges(Context& context) : links_(context.tables) {}

  void Add(Id label, Id jump) {
    links_.Set(jump, links_[label]);
    links_.Set(label, jump);
  }
  // The newest, and the one before a given jump. Id::kNone if there is none.
  Id Last(Id label) const { return links_[label]; }
  Id Before(Id jump) const { return links_[jump]; }
  bool IsOnly(Id label, Id jump) const {
    return jump != Id::kNone && Last(label) == jump && Before(jump) == Id::kNone;
  }
  template <typename Visit>
  void ForEach(Id label, Visit visit) const {
    for (Id jump = Last(label); jump != Id::kNone; jump = Before(jump)) visit(jump);
  }

 private:
  IdMap<Id> links_;
};

// Makes a local that is in no function yet, with the place and precision of `like`.
Id NewLocal(Module& module, Id pointee, const Inst& like);

// The phis that follow the label at `position`.
std::span<const Id> PhisAfter(const Module& module, std::span<const Id> body, size_t position);

// Gives a jump values for new phis, which come after those that its target has.
void AppendValues(Module& module, Id jump, View<Operand> values);

// Drops the values of a jump whose indices `keep` refuses.
template <typename Keep>
void FilterValues(Inst& jump, Keep keep) {
  const auto count = static_cast<uint32_t>(jump.values().size());
  uint32_t size = 1;
  for (uint32_t i = 1; i < jump.size; ++i) {
    if (i > count || keep(i - 1)) jump.data[size++] = jump.data[i];
  }
  jump.size = size;
}

// Makes a jump to the label that `phis` follow, with nothing defined for any of them.
Id NewJumpWithUndefs(Module& module, Id label, std::span<const Id> phis);

// Copies a run of instructions, perhaps many times over.
class Cloner {
 public:
  explicit Cloner(Context& context) : module_(context.module), copies_(context.tables) {}

  void Map(Id original, Id copy) { copies_.Set(original, copy); }
  Id operator[](Id original) const {
    const Id copy = copies_[original];
    return copy == Id::kNone ? original : copy;
  }
  // Returns a copy that uses the latest copies of its operands. A region's labels are copied with
  // its first instruction.
  Id Copy(Id original);

 private:
  Id CopyAlone(Id original);

  Module& module_;
  IdMap<Id> copies_;
};

}  // namespace shale::passes
