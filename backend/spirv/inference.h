#pragma once

#include <cstdint>
#include <iterator>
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
  Inference(const ir::Module& module, Features& features)
      : module_(module), features_(features), small_types_(module, features) {}

  void AddEntryPoint(const ir::EntryPoint& entry_point);
  // Whether an instruction can need nothing that others like it have not, so that it need not be
  // added. Such a one has a result just if it has a type.
  bool KnowsAllAbout(const ir::Inst& inst) const {
    return inst.opcode < std::size(plain_sizes_) && inst.size < plain_sizes_[inst.opcode] &&
           !small_types_.any();
  }
  // `rule` is the grammar's for its opcode.
  void AddInstruction(ir::Id id, const grammar::Instruction& rule);
  // A phi, or a region that is no instruction of its own.
  void AddStructure(const ir::Inst& inst) { small_types_.AddUse(inst); }
  void AddAnnotation(const ir::Annotation& annotation);
  void AddEnumerant(grammar::OperandKind kind, uint32_t value);
  void Finish() { small_types_.Finish(); }

  bool has_physical_pointers() const { return has_physical_pointers_; }

 private:
  using Operands = std::span<const ir::Operand>;

  void AddOperands(std::span<const grammar::Operand> rules, Operands& operands);
  void AddOperand(grammar::OperandKind kind, Operands& operands);
  void AddScopeOrSemantics(grammar::OperandKind kind, ir::Id id);
  void AddType(ir::Id id);
  void AddImageType(const ir::Inst& type);
  void AddVariable(const ir::Inst& variable);
  void AddBuiltIn(spv::BuiltIn builtin);
  void AddAccessChain(const ir::Inst& chain);
  void AddDescriptorIndex(const ir::Inst& chain, const ir::Inst& variable);
  void AddImageAccess(const ir::Inst& inst);
  void AddAtomic(const ir::Inst& inst);
  void AddDotProduct(const ir::Inst& inst);
  void AddImport(const ir::Inst& inst);
  void AddSpecial(ir::Id id, const grammar::Instruction& rule);
  bool HasModel(spv::ExecutionModel model) const;

  const ir::Module& module_;
  Features& features_;
  SmallTypes small_types_;
  // For the first opcodes: one more than the most operands that it was seen to need nothing with.
  uint8_t plain_sizes_[256] = {};
  uint64_t seen_decorations_ = 0;  // Of the first 64.
  bool has_physical_pointers_ = false;
  bool has_optional_builtins_ = false;
};

}  // namespace shale::spirv
