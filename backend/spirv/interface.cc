#include "backend/spirv/interface.h"

#include <cstdint>
#include <utility>

namespace shale::spirv {

namespace {

// Composite, image and arithmetic instructions, as most are.
bool TakesOnlyValues(spv::Op op) {
  using enum spv::Op;
  return op >= OpVectorExtractDynamic && op <= OpFwidthCoarse && op != OpCopyObject &&
         op != OpSelect;
}

}  // namespace

using ir::Id;
using ir::Kind;

InterfaceFinder::InterfaceFinder(const ir::Module& module)
    : module_(module),
      last_search_(module.arena().NewArray<uint32_t>(module.bound())),
      pending_(module.arena()) {}

void InterfaceFinder::Append(const ir::EntryPoint& entry_point, List<ir::Operand>& variables) {
  ++search_;
  for (const Id variable : entry_point.interface) Visit(variable, variables);
  Visit(entry_point.function, variables);
  while (!pending_.empty()) {
    const ir::Function& function = module_.FunctionOf(pending_.back());
    pending_.pop_back();
    for (const Id id : function.body) {
      if (TakesOnlyValues(module_[id].op())) continue;
      for (const ir::Operand operand : module_[id].operands()) {
        if (!operand.is_id()) continue;
        const Kind kind = module_[operand.id()].kind;
        if (kind == Kind::kGlobal || kind == Kind::kFunction) Visit(operand.id(), variables);
      }
    }
  }
}

void InterfaceFinder::Visit(Id id, List<ir::Operand>& variables) {
  if (std::exchange(last_search_[Raw(id)], search_) == search_) return;
  const ir::Inst& inst = module_[id];
  if (inst.kind == Kind::kFunction) return pending_.push_back(id);
  const auto storage_class = static_cast<spv::StorageClass>(inst.word(0));
  if (storage_class == spv::StorageClass::Input || storage_class == spv::StorageClass::Output ||
      module_.compilation().target.spirv >= SpirvVersion::k1_4) {
    variables.push_back(id);
  }
}

}  // namespace shale::spirv
