#include "middle/lower/precise.h"

#include <cstdint>
#include <span>

#include "middle/base/store.h"

namespace shale::lower {
namespace {

using enum spv::Op;
using ir::Id;
using ir::Kind;

// What flows into each variable, parameter, function result and label, apart from its operands.
// A variable is taken as a whole, whenever and wherever it is written.
class Flows {
 public:
  explicit Flows(const ir::Module& module)
      : module_(module), flows_(module.arena()), newest_(module.arena(), module.bound()) {
    for (const ir::Function* function : module.functions) AddFunction(*function);
  }

  template <typename Visit>
  void ForEachSource(Id target, Visit visit) const {
    for (FlowId id = newest_.Get(target); id != FlowId::kNone; id = flows_[id].next) {
      visit(flows_[id].source);
    }
  }

 private:
  enum class FlowId : uint32_t { kNone };
  struct Flow {
    Id source = Id::kNone;
    FlowId next = FlowId::kNone;
  };

  void Add(Id target, Id source) { newest_[target] = flows_.Add({source, newest_[target]}); }

  Id Root(Id pointer) const {
    while (module_[pointer].op() == OpAccessChain) pointer = module_[pointer].id(0);
    return pointer;
  }

  void AddCall(const ir::Inst& call) {
    const ir::Function& callee = module_.FunctionOf(call.id(0));
    for (uint32_t i = 0; i < callee.parameters.size(); ++i) {
      const Id argument = call.id(i + 1);
      Add(callee.parameters[i], argument);
      if (module_.TypeOf(argument).op() == OpTypePointer) Add(Root(argument), callee.parameters[i]);
    }
  }

  void AddFunction(const ir::Function& function) {
    Id label = Id::kNone;
    for (const Id id : function.body) {
      const ir::Inst& inst = module_[id];
      if (inst.is_label()) label = id;
      if (inst.kind == Kind::kPhi) Add(id, label);
      if (inst.is_jump()) {
        for (const ir::Operand value : inst.values()) Add(inst.target(), value.id());
      }
      if (inst.op() == OpStore) Add(Root(inst.id(0)), inst.id(1));
      if (inst.op() == OpReturnValue) Add(function.id, inst.id(0));
      if (inst.op() == OpFunctionCall) AddCall(inst);
    }
  }

  const ir::Module& module_;
  Store<FlowId, Flow> flows_;
  SideTable<Id, FlowId> newest_;
};

}  // namespace

void SpreadPrecise(ir::Module& module, View<Id> values) {
  const Flows flows(module);
  SideTable<Id, bool> seen(module.arena(), module.bound());
  List<Id> pending(module.arena());
  const auto reach = [&](Id id) {
    if (!seen[id]) pending.push_back(id);
    seen[id] = true;
  };
  for (const Id value : values) reach(value);
  while (!pending.empty()) {
    const Id id = pending.back();
    pending.pop_back();
    flows.ForEachSource(id, reach);
    ir::Inst& inst = module[id];
    if (inst.kind != Kind::kOperation) continue;
    inst.flags.Add(ir::Flag::kPrecise);
    // An index does not feed the value, and an argument does so only through its parameter.
    const bool first_only = inst.op() == OpAccessChain || inst.op() == OpFunctionCall;
    for (const ir::Operand operand : inst.operands().first(first_only ? 1 : inst.size)) {
      if (operand.is_id()) reach(operand.id());
    }
  }
}

}  // namespace shale::lower
