// A guard is an `if` whose first block returns, with nothing but other guards around it.
#include "middle/passes/merge_returns.h"

#include <cstddef>
#include <cstdint>
#include <vector>

#include "middle/passes/queries.h"
#include "middle/passes/rewriter.h"

namespace shale::passes {
namespace {

using enum spv::Op;

// Each makes the rest of the function one level deeper.
constexpr uint32_t kMostGuards = 16;

class Merger {
 public:
  Merger(Context& context, Function& function)
      : module_(context.module),
        function_(function),
        out_(context, function),
        returning_(context.tables) {}

  bool Run() {
    FindReturningIfs();
    if (!ReturnsOnlyFromGuards()) return false;
    const Id type = module_[function_.id].type;
    if (module_[type].op() != OpTypeVoid) {
      result_ = NewLocal(module_, type, module_[function_.id]);
      function_.locals.push_back(result_);
    }
    for (Id id : function_.body) Visit(id);
    const Inst last = module_[function_.body.back()];
    CloseGuardsInside(Id::kNone, last);
    std::vector<Operand> value;
    if (result_ != Id::kNone) value.emplace_back(out_.Emit(last, OpLoad, type, {result_}));
    out_.Keep(module_.New(Kind::kTerminator, value.empty() ? OpReturn : OpReturnValue, Id::kNone,
                          value, last.loc, last.scope));
    out_.Commit();
    return true;
  }

 private:
  static bool Leaves(const Inst& inst) { return IsReturn(inst) || inst.op() == OpUnreachable; }

  void FindReturningIfs() {
    for (size_t i = 1; i < function_.body.size(); ++i) {
      const Inst& inst = module_[function_.body[i]];
      if (inst.kind == Kind::kElse && Leaves(module_[function_.body[i - 1]])) {
        returning_.Set(inst.end(), true);
      }
    }
  }

  // Follows the nesting. Returns whether `inst` is in no other region than guards, or is a guard's.
  bool IsAmongGuards(const Inst& inst) {
    if (inst.opens_region() && (depth_ != 0 || !returning_[inst.end()])) ++depth_;
    if (depth_ == 0) return true;
    if (inst.kind == Kind::kEnd) --depth_;
    return false;
  }

  bool ReturnsOnlyFromGuards() {
    uint32_t guards = 0;
    for (Id id : function_.body) {
      const Inst& inst = module_[id];
      if (IsAmongGuards(inst)) {
        if (inst.kind == Kind::kIf) ++guards;
        if (inst.kind == Kind::kTerminator && !Leaves(inst)) return false;
      } else if (IsReturn(inst)) {
        return false;
      }
    }
    return guards != 0 && guards <= kMostGuards;
  }

  void Visit(Id id) {
    const Inst inst = module_[id];
    if (!IsAmongGuards(inst)) {
      out_.Keep(id);
    } else if (Leaves(inst)) {
      // An OpUnreachable after a guard whose blocks both return has nothing to end.
      if (module_[out_.last()].ends_block()) return;
      if (inst.size != 0) out_.Emit(inst, OpStore, Id::kNone, {result_, inst.id(0)});
      out_.Emit(inst, Kind::kJump, Id::kNone, {ends_.back()});
    } else if (inst.kind != Kind::kJump && inst.kind != Kind::kEnd) {
      if (inst.kind == Kind::kIf) ends_.push_back(inst.end());
      if (inst.kind == Kind::kElse) CloseGuardsInside(inst.end(), inst);
      out_.Keep(id);
    }
  }

  void CloseGuardsInside(Id end, const Inst& near) {
    while (!ends_.empty() && ends_.back() != end) {
      out_.Keep(ends_.back());
      ends_.pop_back();
      if (!ends_.empty()) out_.Emit(near, Kind::kJump, Id::kNone, {ends_.back()});
    }
  }

  Module& module_;
  Function& function_;
  Rewriter out_;
  IdMap<bool> returning_;  // The Ends of the ifs whose first block returns.
  std::vector<Id> ends_;   // Of the guards that are still open in the new body.
  Id result_ = Id::kNone;
  uint32_t depth_ = 0;
};

}  // namespace

bool MergeReturns(Context& context, Function& function) { return Merger(context, function).Run(); }

}  // namespace shale::passes
