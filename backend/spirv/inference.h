#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "backend/spirv/features.h"
#include "backend/spirv/small_types.h"
#include "middle/grammar/grammar.h"
#include "middle/ir/module.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::spirv {

// Tells Features what each part of a module needs: what SPIR-V's grammar says, and what depends on
// types, storage classes, image shapes and stages. Entry points come first, then globals in order.
class Inference {
 public:
  // By opcode: one more than the most operands with which it needs nothing.
  using PlainSizes = std::array<uint8_t, 256>;

  Inference(const ir::Module& module, Features& features);

  void AddEntryPoint(const ir::EntryPoint& entry_point);
  // Whether AddUse is enough for an instruction. Such a one has a result just if it has a type.
  bool IsPlain(const ir::Inst& inst) const {
    return inst.opcode < plain_sizes_.size() && inst.size < plain_sizes_[inst.opcode];
  }
  // Each is enough for a type of SPIR-V 1.0, and for an OpVariable.
  void AddType(ir::Id id);
  void AddVariable(const ir::Inst& variable);
  // `rule` is the grammar's for its opcode.
  void AddInstruction(ir::Id id, const grammar::Instruction& rule);
  // Notes only the types of the values that `inst` takes and gives.
  void AddUse(const ir::Inst& inst) { small_types_.AddUse(inst); }
  void AddAnnotation(const ir::Annotation& annotation);
  void AddEnumerant(grammar::OperandKind kind, uint32_t value);
  void Finish() { small_types_.Finish(); }

  bool has_physical_pointers() const { return has_physical_pointers_; }

 private:
  using Operands = std::span<const ir::Operand>;

  void LookAtEach(spv::Op op) { plain_sizes_[Raw(op)] = 0; }
  void AddByTypes(const ir::Inst& inst, const grammar::Instruction& rule);
  void AddOperands(std::span<const grammar::Operand> rules, Operands& operands);
  void AddOperand(grammar::OperandKind kind, Operands& operands);
  // Each does nothing unless `id` is a constant.
  void AddScope(ir::Id id);
  void AddFlags(grammar::OperandKind kind, ir::Id id, uint32_t ignored = 0);
  void AddImageType(const ir::Inst& type);
  void AddBuiltIn(spv::BuiltIn builtin);
  void AddAccessChain(const ir::Inst& chain);
  void AddDescriptorIndex(const ir::Inst& chain, const ir::Inst& variable);
  void AddImageAccess(const ir::Inst& inst);
  void AddAtomic(const ir::Inst& inst);
  void AddDotProduct(const ir::Inst& inst);
  void AddImport(const ir::Inst& inst);
  bool HasModel(spv::ExecutionModel model) const;

  const ir::Module& module_;
  Features& features_;
  SmallTypes small_types_;
  List<spv::ExecutionModel> models_;
  PlainSizes plain_sizes_;
  uint64_t seen_decorations_ = 0;  // Of the first 64.
  bool has_physical_pointers_ = false;
  bool has_optional_builtins_ = false;
};

}  // namespace shale::spirv
