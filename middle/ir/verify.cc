#include "middle/ir/verify.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace shale::ir {
namespace {

class Verifier {
 public:
  Verifier(const Module& module, const Function& function, Scoping scoping)
      : module_(module), body_(function.body.span()), scoping_(scoping) {
    visible_.insert(function.parameters.begin(), function.parameters.end());
    visible_.insert(function.locals.begin(), function.locals.end());
  }

  Fault Run() {
    for (size_t i = 0; i < body_.size(); ++i) {
      if (!labels_.try_emplace(body_[i], Label{i}).second) return {"it occurs twice", body_[i]};
    }
    for (at_ = 0; at_ < body_.size(); ++at_) {
      const std::string_view what = Check(module_[body_[at_]]);
      if (!what.empty()) return {what, body_[at_]};
    }
    if (!body_.empty() && (!regions_.empty() || !module_[body_.back()].ends_block())) {
      return {"the function does not end here", body_.back()};
    }
    return {};
  }

 private:
  struct Label {
    size_t position = 0;
    uint32_t jumps = 0;
    bool open = false;
  };
  struct Region {
    Id opener;
    size_t outer_values;   // Those that it began with.
    size_t shared_values;  // Those that each of its blocks begins with.
  };

  std::string_view Check(const Inst& inst) {
    if (inst.kind < Kind::kOperation) return "it does not belong in a body";
    if (const std::string_view what = CheckPlace(inst); !what.empty()) return what;
    if (inst.is_label() && !inst.opens_region()) return BeginBlock(inst);
    if (!std::ranges::all_of(inst.operands(), [&](Operand each) { return IsUsable(inst, each); })) {
      return "an operand is not defined here";
    }
    if (inst.opens_region()) Open(inst);
    if (inst.is_jump()) return CheckJump(inst);
    if (inst.type != Id::kNone) Define(inst);
    return {};
  }

  std::string_view CheckPlace(const Inst& inst) {
    const Inst& previous = module_[at_ == 0 ? Id::kNone : body_[at_ - 1]];
    const bool starts_block = inst.is_label() && !inst.opens_region();
    if (starts_block != (previous.ends_block() || previous.kind == Kind::kSwitch)) {
      return "a block must end exactly where a label follows";
    }
    if (inst.kind != Kind::kPhi) return {};
    if (previous.kind == Kind::kPhi) return inst.size == previous.size ? "" : "phis disagree";
    if (!previous.is_label() || previous.kind == Kind::kElse) return "a phi must follow a label";
    const bool entered = previous.kind == Kind::kLoop || previous.kind == Kind::kCase;
    return inst.size == (entered ? 1 : 0) ? "" : "a phi has the wrong number of operands";
  }

  bool IsUsable(const Inst& user, Operand operand) const {
    if (!operand.is_id()) return true;
    if (operand.id() == Id::kNone) return false;
    const Inst& inst = module_[operand.id()];
    if (inst.is_label()) return user.kind >= Kind::kJump && labels_.contains(operand.id());
    return inst.is_global() || visible_.contains(operand.id());
  }

  void Define(const Inst& inst) {
    visible_.insert(body_[at_]);
    values_.push_back(body_[at_]);
    if (inst.kind == Kind::kPhi && inst.size == 1 &&
        module_[regions_.back().opener].kind == Kind::kLoop) {
      regions_.back().shared_values = values_.size();
    }
  }

  void Open(const Inst& inst) {
    regions_.push_back({body_[at_], values_.size(), values_.size()});
    labels_[inst.end()].open = inst.kind != Kind::kIf;
    if (inst.kind == Kind::kLoop) labels_[inst.continuing()].open = true;
  }

  std::string_view BeginBlock(const Inst& label) {
    const Id id = body_[at_];
    if (regions_.empty()) return "a label is outside any region";
    const Region region = regions_.back();
    if (std::ranges::count(module_[region.opener].operands(), Operand(id)) == 0) {
      return "a label belongs to another region";
    }
    Label& state = labels_[id];
    state.open = false;
    const Inst& previous = module_[body_[at_ - 1]];
    if (label.kind == Kind::kEnd) {
      regions_.pop_back();
      Hide(region.outer_values);
    } else if (label.kind != Kind::kContinuing || state.jumps != 1 || !previous.is_jump() ||
               previous.target() != id) {
      Hide(region.shared_values);
    }
    return {};
  }

  void Hide(size_t count) {
    for (; scoping_ == Scoping::kBlock && values_.size() > count; values_.pop_back()) {
      visible_.erase(values_.back());
    }
  }

  std::string_view CheckJump(const Inst& jump) {
    Label& label = labels_[jump.target()];
    ++label.jumps;
    const Kind kind = module_[jump.target()].kind;
    const Id next = at_ + 1 < body_.size() ? body_[at_ + 1] : Id::kNone;
    const bool allowed =
        kind == Kind::kCase ? next == jump.target()
        : kind == Kind::kLoop
            ? next == module_[jump.target()].end()
            : label.open ||
                  (!regions_.empty() && module_[regions_.back().opener].end() == jump.target());
    if (!allowed) return "a jump cannot reach its target from here";
    size_t position = label.position + 1;
    for (Operand value : jump.values()) {
      const Inst& phi = module_[body_[position++]];
      if (phi.kind != Kind::kPhi) return "a jump has too many values";
      if (phi.type != module_[value.id()].type && !module_[phi.type].flags.Has(Flag::kOpaque)) {
        return "a jump's value has the wrong type";
      }
    }
    return module_[body_[position]].kind == Kind::kPhi ? "a jump has too few values" : "";
  }

  const Module& module_;
  std::span<const Id> body_;
  Scoping scoping_;
  size_t at_ = 0;
  absl::flat_hash_map<Id, Label> labels_;  // Of every instruction, though only labels need them.
  absl::flat_hash_set<Id> visible_;
  std::vector<Id> values_;
  std::vector<Region> regions_;
};

}  // namespace

Fault Verify(const Module& module, const Function& function, Scoping scoping) {
  return Verifier(module, function, scoping).Run();
}

}  // namespace shale::ir
