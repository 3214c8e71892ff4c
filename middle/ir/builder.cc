#include "middle/ir/builder.h"

#include <cassert>
#include <cstdint>

namespace shale::ir {

using enum spv::Op;

Builder::Builder(Module& module, Function& function)
    : module_(module),
      function_(function),
      regions_(module.arena()),
      cases_(module.arena()),
      scratch_(module.arena()) {
  function.body.reserve(64);
}

Id Builder::ExtInst(Id set, uint32_t number, Id type, View<Operand> operands, InstFlags flags) {
  scratch_.clear();
  scratch_.append({set, Literal(number)});
  scratch_.append(operands);
  return Emit(OpExtInst, type, scratch_.span(), flags);
}

Id Builder::Local(Id pointee) {
  const Id type = module_.PointerType(spv::StorageClass::Function, pointee);
  const Id local = module_.New(Kind::kLocal, OpVariable, type,
                               {Literal(spv::StorageClass::Function)}, loc, scope);
  function_.locals.push_back(local);
  return local;
}

void Builder::Terminate(spv::Op op, View<Operand> operands) {
  Append(module_.New(Kind::kTerminator, op, Id::kNone, operands, loc, scope));
  reachable_ = false;
}

void Builder::Return(Id value) {
  value == Id::kNone ? Terminate(OpReturn) : Terminate(OpReturnValue, {value});
}

void Builder::Break() { JumpToEnd(regions_[regions_.back().breakable - 1], {}); }

void Builder::Continue() {
  Region& loop = regions_[regions_.back().loop - 1];
  loop.second_reached |= reachable_;
  AppendJump(Kind::kJump, loop.second, {});
}

void Builder::Jump(Id label, View<Operand> values) {
  Region* region = &regions_.back();
  while (region->end != label && region->second != label) --region;
  (region->end == label ? region->end_reached : region->second_reached) |= reachable_;
  AppendJump(Kind::kJump, label, values);
}

Id Builder::BeginIf(Id condition, uint32_t control) {
  const Id end = NewStructure(Kind::kEnd, {});
  const Id otherwise = NewStructure(Kind::kElse, {end});
  return Open(NewStructure(Kind::kIf, {end, condition, Literal(control), otherwise}), end,
              otherwise);
}

Id Builder::BeginSwitch(Id selector, uint32_t control) {
  const Id end = NewStructure(Kind::kEnd, {});
  Open(NewStructure(Kind::kSwitch, {end, selector, Literal(control)}), end, Id::kNone);
  regions_.back().breakable = regions_.size();
  reachable_ = false;
  return end;
}

Id Builder::BeginLoop(uint32_t control, View<Operand> control_operands) {
  const Id end = NewStructure(Kind::kEnd, {});
  const Id continuing = NewStructure(Kind::kContinuing, {end});
  scratch_.clear();
  scratch_.append({end, continuing, Literal(control)});
  scratch_.append(control_operands);
  Open(NewStructure(Kind::kLoop, scratch_.span()), end, continuing);
  regions_.back().loop = regions_.back().breakable = regions_.size();
  return end;
}

void Builder::Else(View<Operand> values) {
  Region& region = regions_.back();
  JumpToEnd(region, values);
  region.in_second = true;
  Place(region.second, true);
}

void Builder::Case(ScalarBits value) {
  const Id label = BeginCase();
  cases_.push_back(Literal(value));
  const Inst& type = module_.TypeOf(module_[regions_.back().opener].condition());
  if (type.word(0) > 32) cases_.push_back(Literal(value >> 32));
  cases_.push_back(label);
}

void Builder::Default() {
  regions_.back().second = BeginCase();
  regions_.back().in_second = true;
}

void Builder::Continuing() {
  if (reachable_) Continue();
  Region& loop = regions_.back();
  loop.in_second = true;
  Place(loop.second, loop.second_reached);
}

void Builder::End(View<Operand> values) {
  const Kind kind = module_[regions_.back().opener].kind;
  if (kind == Kind::kIf) {
    if (!regions_.back().in_second) Else();
    JumpToEnd(regions_.back(), values);
  } else if (kind == Kind::kSwitch) {
    CloseSwitch(values);
  } else {
    CloseLoop();
  }
  const Region region = regions_.back();
  Place(region.end, true);
  regions_.pop_back();
  if (!region.end_reached) Terminate(OpUnreachable);
}

Id Builder::Phi(Id type, InstFlags flags) {
  return Append(module_.New(Kind::kPhi, OpNop, type, {}, loc, scope, flags));
}

void Builder::Finish() {
  assert(regions_.empty());
  if (!reachable_) return;
  const Id type = module_[function_.id].type;
  Return(module_[type].op() == OpTypeVoid ? Id::kNone : module_.Undef(type));
}

Id Builder::NewStructure(Kind kind, View<Operand> operands) {
  return module_.New(kind, OpNop, Id::kNone, operands, loc, scope);
}

Id Builder::Open(Id opener, Id end, Id second) {
  regions_.push_back({.opener = Append(opener),
                      .end = end,
                      .second = second,
                      .first_case = cases_.size(),
                      .loop = regions_.empty() ? 0 : regions_.back().loop,
                      .breakable = regions_.empty() ? 0 : regions_.back().breakable,
                      .live = reachable_});
  return end;
}

void Builder::Place(Id label, bool reached) {
  const bool live = regions_.back().live;
  if (live) function_.body.push_back(label);
  reachable_ = live && reached;
}

void Builder::AppendJump(Kind kind, Id label, View<Operand> rest) {
  if (!reachable_) return;
  scratch_.clear();
  scratch_.push_back(label);
  scratch_.append(rest);
  Append(NewStructure(kind, scratch_.span()));
  reachable_ = kind != Kind::kJump;
}

void Builder::JumpToEnd(Region& region, View<Operand> values) {
  region.end_reached |= reachable_;
  AppendJump(Kind::kJump, region.end, values);
}

void Builder::BreakWhen(Kind kind, Id condition) {
  Region& loop = regions_[regions_.back().loop - 1];
  loop.end_reached |= reachable_;
  AppendJump(kind, loop.end, {condition});
}

Id Builder::BeginCase() {
  if (reachable_ && module_[function_.body.back()].kind == Kind::kCase) {
    return function_.body.back();
  }
  const Id label = NewStructure(Kind::kCase, {regions_.back().end});
  AppendJump(Kind::kJump, label, {});
  Place(label, true);
  return label;
}

void Builder::CloseSwitch(View<Operand> values) {
  JumpToEnd(regions_.back(), values);
  if (!regions_.back().in_second) {
    Default();
    JumpToEnd(regions_.back(), values);
  }
  const Region& region = regions_.back();
  scratch_.clear();
  scratch_.append(module_[region.opener].operands());
  scratch_.push_back(region.second);
  scratch_.append(cases_.span().subspan(region.first_case));
  module_.SetOperands(region.opener, scratch_.span());
  cases_.resize(region.first_case);
}

void Builder::CloseLoop() {
  if (!regions_.back().in_second) Continuing();
  // SPIR-V wants the way back even where nothing reaches it.
  reachable_ = regions_.back().live;
  AppendJump(Kind::kJump, regions_.back().opener, {});
}

}  // namespace shale::ir
