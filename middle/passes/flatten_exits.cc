#include "middle/passes/flatten_exits.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "middle/passes/rewriter.h"

namespace shale::passes {
namespace {

class Flattener {
 public:
  Flattener(Context& context, Function& function)
      : module_(context.module),
        body_(function.body.span()),
        out_(context, function),
        edges_(context),
        breakable_(context.tables) {}

  bool Run() {
    for (; position_ < body_.size(); ++position_) Visit(body_[position_]);
    if (changed_) out_.Commit();
    return changed_;
  }

 private:
  // A loop or a switch.
  struct Region {
    Id end;
    Id loop_end;              // Of the innermost loop, which may be itself.
    std::vector<Id> leaving;  // The jumps that go past its End.
  };
  // One of the places that such jumps go to, and the phis that hold its flag and values.
  struct Onward {
    Id target;
    std::vector<Id> phis;
  };

  void Visit(Id id) {
    const Inst& inst = module_[out_.Keep(id)];
    if (inst.kind == Kind::kLoop || inst.kind == Kind::kSwitch) {
      const Id outer = regions_.empty() ? Id::kNone : regions_.back().loop_end;
      regions_.push_back({inst.end(), inst.kind == Kind::kLoop ? inst.end() : outer, {}});
      breakable_.Set(inst.end(), true);
    } else if (inst.is_jump()) {
      Note(id);
    } else if (inst.kind == Kind::kEnd && breakable_[id]) {
      const Region region = std::move(regions_.back());
      regions_.pop_back();
      if (!region.leaving.empty()) Relay(region);
    }
  }

  void Note(Id jump) {
    const Id target = module_[jump].target();
    if (!breakable_[target]) return;
    Region& innermost = regions_.back();
    if (target == innermost.end || target == innermost.loop_end) {
      edges_.Add(target, jump);
    } else {
      innermost.leaving.push_back(jump);
    }
  }

  void Relay(const Region& region) {
    changed_ = true;
    const std::span<const Id> old_phis = PhisAfter(module_, body_, position_);
    position_ += old_phis.size();
    for (Id phi : old_phis) out_.Keep(phi);
    const std::vector<Onward> onwards = AddPhis(region);

    edges_.ForEach(region.end,
                   [&](Id jump) { AppendValues(module_, jump, ValuesFor(onwards, Id::kNone)); });
    for (Id jump : region.leaving) {
      std::vector<Operand> operands = {region.end};
      for (Id phi : old_phis) operands.emplace_back(module_.Undef(module_[phi].type));
      for (Operand value : ValuesFor(onwards, jump)) operands.push_back(value);
      module_.SetOperands(jump, operands);
    }
    for (const Onward& onward : onwards) {
      std::vector<Operand> operands(onward.phis.begin(), onward.phis.end());
      operands[0] = onward.target;
      const Inst end = module_[region.end];
      const Id jump =
          module_.New(Kind::kJump, spv::Op::OpNop, Id::kNone, operands, end.loc, end.scope);
      out_.JumpWhen(onward.phis[0], true, jump);
      Note(jump);
    }
  }

  std::vector<Onward> AddPhis(const Region& region) {
    const Inst end = module_[region.end];
    std::vector<Onward> onwards;
    for (Id id : region.leaving) {
      const Inst jump = module_[id];
      if (std::ranges::count(onwards, jump.target(), &Onward::target) != 0) continue;
      Onward& onward = onwards.emplace_back(Onward{jump.target(), {}});
      onward.phis.push_back(out_.Emit(end, Kind::kPhi, module_.BoolType(), {}));
      for (Operand value : jump.values()) {
        onward.phis.push_back(out_.Emit(end, Kind::kPhi, module_[value.id()].type, {}));
      }
    }
    return onwards;
  }

  // What the new phis get from `jump`, or from a jump that goes no further.
  std::vector<Operand> ValuesFor(std::span<const Onward> onwards, Id jump) {
    std::vector<Operand> values;
    for (const Onward& onward : onwards) {
      const bool taken = jump != Id::kNone && module_[jump].target() == onward.target;
      values.emplace_back(module_.Bool(taken));
      for (size_t i = 1; i < onward.phis.size(); ++i) {
        values.push_back(taken ? module_[jump].values()[i - 1]
                               : module_.Undef(module_[onward.phis[i]].type));
      }
    }
    return values;
  }

  Module& module_;
  std::span<const Id> body_;
  Rewriter out_;
  Edges edges_;
  IdMap<bool> breakable_;  // The Ends of loops and switches.
  std::vector<Region> regions_;
  size_t position_ = 0;
  bool changed_ = false;
};

}  // namespace

bool FlattenExits(Context& context, Function& function) {
  return Flattener(context, function).Run();
}

}  // namespace shale::passes
