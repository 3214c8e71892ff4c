#include "middle/passes/finish_control_flow.h"

#include <cstdint>
#include <span>
#include <vector>

#include "middle/passes/rewriter.h"

namespace shale::passes {
namespace {

class Finisher {
 public:
  Finisher(Context& context, Function& function)
      : module_(context.module),
        body_(function.body.span()),
        out_(context, function),
        edges_(context) {}

  void Run() {
    for (; position_ < body_.size(); ++position_) Visit(body_[position_]);
    out_.Commit();
  }

 private:
  struct Region {
    bool in_continuing;
    std::vector<uint32_t> dead_ends;  // The positions of OpUnreachables that must jump to its End.
  };

  void Visit(Id id) {
    const Inst& inst = module_[id];
    if (replaced_) out_.Update(inst);
    const bool in_continuing = !regions_.empty() && regions_.back().in_continuing;
    if (inst.op() == spv::Op::OpUnreachable && in_continuing) {
      regions_.back().dead_ends.push_back(out_.size());
    }
    out_.Keep(id);
    if (inst.is_jump()) edges_.Add(inst.target(), id);
    if (inst.opens_region()) regions_.push_back({in_continuing, {}});
    if (inst.kind == Kind::kContinuing) regions_.back().in_continuing = true;
    if (inst.kind == Kind::kContinuing || inst.kind == Kind::kEnd) Merge(id);
  }

  void Merge(Id label) {
    const std::span<const Id> phis = PhisAfter(module_, body_, position_);
    position_ += phis.size();
    if (module_[label].kind == Kind::kEnd) {
      for (uint32_t position : regions_.back().dead_ends) {
        out_[position] = NewJumpWithUndefs(module_, label, phis);
        edges_.Add(label, out_[position]);
      }
      regions_.pop_back();
    }
    if (phis.empty()) return;
    for (uint32_t i = 0; i < phis.size(); ++i) {
      const Operand value = module_[edges_.Last(label)].values()[i];
      bool same = true;
      edges_.ForEach(label, [&](Id jump) { same &= module_[jump].values()[i] == value; });
      if (same) out_.Replace(phis[i], value.id());
      if (!same) out_.Keep(phis[i]);
      replaced_ |= same;
    }
    edges_.ForEach(label, [&](Id jump) {
      FilterValues(module_[jump], [&](uint32_t i) { return out_.Resolve(phis[i]) == phis[i]; });
    });
  }

  Module& module_;
  std::span<const Id> body_;
  Rewriter out_;
  Edges edges_;
  std::vector<Region> regions_;
  size_t position_ = 0;
  bool replaced_ = false;
};

}  // namespace

void FinishControlFlow(Context& context, Function& function) { Finisher(context, function).Run(); }

}  // namespace shale::passes
