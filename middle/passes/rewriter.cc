#include "middle/passes/rewriter.h"

#include <cstddef>
#include <span>
#include <vector>

#include "middle/passes/queries.h"

namespace shale::passes {

void Rewriter::BeginOnce(const Inst& near, Id end) {
  const Id label = module_.New(Kind::kCase, spv::Op::OpNop, Id::kNone, {end}, near.loc, near.scope);
  Emit(near, Kind::kSwitch, Id::kNone, {end, module_.Uint(0), Literal(0), label});
  Keep(label);
}

void Rewriter::JumpWhen(Id condition, bool sense, Id jump) {
  const Inst near = module_[jump];
  const auto make = [&](Kind kind, View<Operand> operands) {
    return module_.New(kind, spv::Op::OpNop, Id::kNone, operands, near.loc, near.scope);
  };
  const Id end = make(Kind::kEnd, {});
  const Id otherwise = make(Kind::kElse, {end});
  const Id go_on = make(Kind::kJump, {end});
  Keep(make(Kind::kIf, {end, condition, Literal(0), otherwise}));
  body_.insert(body_.end(), {sense ? jump : go_on, otherwise, sense ? go_on : jump, end});
}

Id Rewriter::EmitChain(const Inst& near, Id pointer, View<Operand> indices) {
  std::vector<Operand> operands = {pointer};
  for (Operand index : indices) operands.emplace_back(module_.Uint(index.word()));
  const Id chain = Emit(near, spv::Op::OpAccessChain, Id::kNone, operands,
                        module_[pointer].flags & Flag::kNonUniform);
  RetypeChain(module_, chain);
  return chain;
}

void Rewriter::Commit() {
  std::erase(body_, Id::kNone);
  function_.body.clear();
  function_.body.append(body_);
}

Id NewLocal(Module& module, Id pointee, const Inst& like) {
  constexpr spv::StorageClass kStorage = spv::StorageClass::Function;
  return module.New(Kind::kLocal, spv::Op::OpVariable, module.PointerType(kStorage, pointee),
                    {Literal(kStorage)}, like.loc, ir::ScopeId::kNone, like.flags & Flag::kRelaxed);
}

std::span<const Id> PhisAfter(const Module& module, std::span<const Id> body, size_t position) {
  size_t end = position + 1;
  while (end < body.size() && module[body[end]].kind == Kind::kPhi) ++end;
  return body.subspan(position + 1, end - position - 1);
}

void AppendValues(Module& module, Id jump, View<Operand> values) {
  Inst& inst = module[jump];
  const size_t split = 1 + inst.values().size();
  List<Operand> all(module.arena(), inst.size + values.size());
  all.append(inst.operands().first(split));
  all.append(values);
  all.append(inst.operands().subspan(split));
  inst.data = all.data();
  inst.size = all.size();
}

Id NewJumpWithUndefs(Module& module, Id label, std::span<const Id> phis) {
  std::vector<Operand> operands = {label};
  for (Id phi : phis) operands.emplace_back(module.Undef(module[phi].type));
  return module.New(Kind::kJump, spv::Op::OpNop, Id::kNone, operands);
}

Id Cloner::Copy(Id original) {
  const Inst& inst = module_[original];
  if (inst.opens_region()) {
    for (Operand operand : inst.operands()) {
      if (operand.is_id() && module_[operand.id()].is_label()) CopyAlone(operand.id());
    }
  } else if (inst.is_label()) {
    return copies_[original];
  }
  return CopyAlone(original);
}

Id Cloner::CopyAlone(Id original) {
  const Id copy = module_.Clone(original);
  for (Operand& operand : module_[copy].operands()) {
    if (operand.is_id()) operand = (*this)[operand.id()];
  }
  Map(original, copy);
  return copy;
}

}  // namespace shale::passes
