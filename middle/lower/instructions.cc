#include "middle/lower/instructions.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "middle/ast/queries.h"
#include "middle/grammar/grammar.h"
#include "middle/lower/calls.h"
#include "middle/lower/constants.h"
#include "middle/lower/emit.h"
#include "middle/lower/expressions.h"
#include "middle/lower/inline_spirv.h"
#include "middle/lower/memory.h"
#include "middle/lower/memory_model.h"
#include "middle/lower/parts.h"
#include "middle/lower/texels.h"
#include "middle/lower/types.h"
#include "middle/lower/variables.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace shale::lower {
namespace {

using enum spv::Op;
using ast::ExprKind;
using ast::InstructionSet;
using grammar::OperandKind;
using ir::Id;
using ir::Literal;

bool IsTerminator(spv::Op op) {
  constexpr spv::Op kTerminators[] = {OpKill,
                                      OpUnreachable,
                                      OpTerminateInvocation,
                                      OpIgnoreIntersectionKHR,
                                      OpTerminateRayKHR,
                                      OpEmitMeshTasksEXT};
  return std::ranges::find(kTerminators, op) != std::end(kTerminators);
}

bool IsInterpolation(const ast::Instruction& instruction) {
  return instruction.set == InstructionSet::kGlslStd450 &&
         instruction.opcode >= GLSLstd450InterpolateAtCentroid &&
         instruction.opcode <= GLSLstd450InterpolateAtOffset;
}

// Where an instruction has its first operand of `kind`, or a position beyond all operands.
uint32_t PositionOf(const grammar::Instruction& rule, OperandKind kind) {
  const auto operands = rule.operands();
  const auto found = std::ranges::find(operands, kind, &grammar::Operand::kind);
  return found == operands.end() ? ~0u : static_cast<uint32_t>(found - operands.begin());
}

// Those of the variable that a texture comes from, with or without its sampler.
ast::QualifierSet TextureQualifiers(const ast::Tree& tree, ast::ExprId texture) {
  while (tree[texture].kind == ExprKind::kInstruction && !tree[texture].operands.empty())
    texture = tree[texture].operands[0];
  return ast::TraceAccess(tree, texture).qualifiers;
}

// SPV_QCOM_image_processing wants its decorations on the very pointer that a handle is loaded from.
void RepeatImageProcessingDecorations(ir::Module& module, Id handle) {
  const ir::Inst& inst = module[handle];
  if (inst.op() == OpSampledImage) {
    RepeatImageProcessingDecorations(module, inst.id(0));
    RepeatImageProcessingDecorations(module, inst.id(1));
  }
  if (inst.op() != OpLoad || module[inst.id(0)].op() != OpAccessChain) return;
  using enum spv::Decoration;
  for (const spv::Decoration decoration :
       {WeightTextureQCOM, BlockMatchTextureQCOM, BlockMatchSamplerQCOM}) {
    if (module.HasDecoration(module[inst.id(0)].id(0), decoration) &&
        !module.HasDecoration(inst.id(0), decoration)) {
      module.Decorate(inst.id(0), decoration);
    }
  }
}

// One instruction, while its operands are evaluated.
class InstructionLowering {
 public:
  InstructionLowering(Context& context, const ast::Expr& expr, const ast::Instruction& instruction)
      : context_(context),
        module_(context.module),
        expr_(expr),
        instruction_(instruction),
        op_(instruction.set == InstructionSet::kCore ? static_cast<spv::Op>(instruction.opcode)
                                                     : OpExtInst),
        operands_(context),
        copies_(context.arena) {
    if (instruction.set == InstructionSet::kCore) return;
    operands_.Add({instruction.set == InstructionSet::kGlslStd450
                       ? module_.GlslStd450()
                       : module_.Import(context.tree.Text(instruction.set_name)),
                   Literal(instruction.opcode)});
  }

  void AddOperand(ast::ExprId id) {
    const ast::Expr& operand = context_.tree[id];
    if (AddIfNotValue(context_, operand, operands_)) return;
    if (operand.kind == ExprKind::kAddress && operand.type == ast::kVoidType) {
      return AddAddress(operand.operands[0]);
    }
    if (IsUsedInPlace(context_, operand.type)) return AddAddress(id);
    Place place = LowerPlace(context_, id);
    if (operands_.size() == 0) image_qualifiers_ = place.qualifiers;
    operands_.Add(Load(context_, place));
  }

  void AddArgument(const ast::Variable& parameter, ast::ExprId id) {
    const ast::Expr& argument = context_.tree[id];
    if (parameter.qualifiers.Has(ast::Qualifier::kLiteral) && argument.is_constant()) {
      const ScalarBits bits = context_.tree.ScalarAt(id);
      operands_.Add(Literal(bits));
      if (BitsOf(context_.tree[argument.type].scalar) > 32) operands_.Add(Literal(bits >> 32));
    } else if (parameter.storage() == ast::Storage::kInParameter ||
               argument.kind == ExprKind::kAddress) {
      AddOperand(id);
    } else {
      AddAddress(id);
    }
  }

  Id Finish() {
    if (instruction_.user_written && instruction_.set == InstructionSet::kCore &&
        !CheckInlineOperation(context_, expr_.loc, op_, expr_.type != ast::kVoidType,
                              operands_.span())) {
      return context_.module.Undef(ValueType(context_, expr_.type));
    }
    if (IsTerminator(op_)) {
      MoveTo(context_, expr_.loc);
      context_.builder->Terminate(op_, operands_.span());
      return Id::kNone;
    }
    Id result = EmitItself();
    if (instruction_.decoration != spv::Decoration::Max)
      module_.Decorate(result, instruction_.decoration);
    if (interpolated_.size != 0) result = ApplySwizzle(context_, result, interpolated_);
    for (Copy& copy : copies_) Store(context_, copy.original, Load(context_, copy.temporary));
    return result;
  }

 private:
  struct Copy {
    Place temporary;
    Place original;
  };

  void AddAddress(ast::ExprId id) {
    Place place = LowerPlace(context_, id);
    if (IsInterpolation(instruction_)) return AddInterpolant(place);
    const bool is_texel = place.kind == Place::Kind::kTexel;
    if (!is_texel && !MakeAddressable(context_, place)) {
      Place temporary = NewTemporary(context_, SelectedType(context_, place));
      Store(context_, temporary, Load(context_, place));
      if (!place.is_value()) copies_.push_back({temporary, place});
      place = temporary;
    }
    operands_.Add(is_texel ? TexelPointer(context_, place) : Pointer(context_, place));
    if (addressed_ == nullptr) addressed_ = context_.arena.New<Place>(place);
  }

  // All of an input is interpolated, and components are chosen afterwards. Anything else is passed
  // as a value, for legalisation to trace to an input.
  void AddInterpolant(Place& place) {
    if (place.is_memory() && place.storage_class == spv::StorageClass::Input) {
      MakeAddressable(context_, place);
      interpolated_ = place.swizzle;
      result_type_ = place.pointee;
      return operands_.Add(Pointer(context_, place));
    }
    DependOnCallers(context_);
    operands_.Add(Load(context_, place));
  }

  bool ConvertsHandle() const {
    return (op_ == OpImage || op_ == OpSampledImage) && !instruction_.user_written;
  }

  // The type of an image follows its variable, which may say more than a parameter did.
  Id ResultType(const grammar::Instruction* rule) {
    if (result_type_ != Id::kNone) return result_type_;
    if (rule != nullptr ? !rule->has_type : expr_.type == ast::kVoidType) return Id::kNone;
    if (!ConvertsHandle()) return ValueType(context_, expr_.type);
    const Id type = module_[operands_[0].id()].type;
    if (op_ == OpSampledImage) return SampledImageType(context_, type);
    return module_[type].op() == OpTypeSampledImage ? module_[type].id(0) : type;
  }

  void CompleteImageOperands(const grammar::Instruction& rule) {
    const uint32_t mask = PositionOf(rule, OperandKind::kImageOperands);
    if (op_ == OpImageRead || op_ == OpImageSparseRead || op_ == OpImageWrite) {
      AddTexelOperands(context_, image_qualifiers_,
                       op_ == OpImageWrite ? Direction::kWrite : Direction::kRead, mask, operands_);
    } else if (mask <= operands_.size()) {
      AddTexelOperands(context_, TextureQualifiers(context_.tree, expr_.operands[0]),
                       Direction::kSample, mask, operands_);
    }
    if (mask >= operands_.size()) return;
    using enum spv::ImageOperandsMask;
    const uint32_t bits = operands_[mask].word();
    context_.builder->function().has_variable_offsets |= (bits & Raw(Offset)) != 0;
    for (const spv::ImageOperandsMask constant : {ConstOffset, ConstOffsets}) {
      if ((bits & Raw(constant)) == 0) continue;
      const uint32_t before = bits & (Raw(constant) - 1);
      const uint32_t position =
          mask + 1 + std::popcount(before) + std::popcount(before & Raw(Grad));
      if (!module_[operands_[position].id()].is_global()) DependOnCallers(context_);
    }
  }

  // Puts in the memory operands, where they were left out or empty.
  void CompleteMemoryOperands(const grammar::Instruction& rule) {
    const uint32_t position = PositionOf(rule, OperandKind::kMemoryAccess);
    const uint32_t size = operands_.size();
    if (position > size || (position < size && operands_[position] != Literal(0))) return;
    const std::span<const ir::Operand> rest =
        context_.arena.Copy(operands_.span().subspan(std::min(position + 1, size)));
    operands_.Truncate(position);
    AddMemoryOperands(context_, *addressed_, rule.has_type ? Direction::kRead : Direction::kWrite,
                      operands_);
    if (operands_.size() == position && position < size) operands_.Add(Literal(0));
    operands_.Add(rest);
  }

  // In Vulkan's memory model it is an atomic's semantics that say its memory is volatile.
  void CompleteSemantics(const grammar::Instruction& rule) {
    if (!context_.vulkan_memory_model() || !addressed_->qualifiers.Has(ast::Qualifier::kVolatile))
      return;
    for (uint32_t i = 0; i < rule.operands().size(); ++i) {
      if (rule.operands()[i].kind != OperandKind::kIdMemorySemantics) continue;
      if (const auto bits = module_.ScalarValue(operands_[i].id())) {
        operands_[i] =
            module_.Uint(static_cast<uint32_t>(*bits) | Raw(spv::MemorySemanticsMask::Volatile));
      }
    }
  }

  Id EmitItself() {
    const grammar::Instruction* rule = grammar::Find(op_);
    const Id type = ResultType(rule);
    if (ConvertsHandle() && type == module_[operands_[0].id()].type) {
      return operands_[0].id();
    }
    const Operation operation(context_, expr_);
    if (rule != nullptr && rule->category == grammar::InstructionClass::kConstantCreation) {
      // No pass may take the value of inline SPIR-V for granted.
      return module_.Intern(ir::Kind::kSpecConstant, op_, type, operands_.span());
    }
    if (instruction_.user_written) {
      return context_.builder->Emit(op_, type, operands_.span(), ir::Flag::kUserWritten);
    }
    if (rule->category == grammar::InstructionClass::kImage) CompleteImageOperands(*rule);
    if (addressed_ != nullptr) CompleteMemoryOperands(*rule);
    if (addressed_ != nullptr && rule->category == grammar::InstructionClass::kAtomic)
      CompleteSemantics(*rule);
    if (op_ >= OpImageSampleWeightedQCOM && op_ <= OpImageBlockMatchGatherSADQCOM) {
      for (const ir::Operand operand : operands_.span()) {
        if (operand.is_id()) RepeatImageProcessingDecorations(module_, operand.id());
      }
    }
    if (op_ == OpSelect) NoteMoved(context_, type);
    return Emit(context_, op_, type, operands_.span());
  }

  Context& context_;
  ir::Module& module_;
  const ast::Expr& expr_;
  const ast::Instruction& instruction_;
  const spv::Op op_;
  OperandList operands_;
  List<Copy> copies_;
  const Place* addressed_ = nullptr;  // The first operand that is a pointer.
  ast::QualifierSet image_qualifiers_;
  ast::Swizzle interpolated_;
  Id result_type_ = Id::kNone;
};

}  // namespace

Id LowerInstruction(Context& context, const ast::Expr& expr, const ast::Instruction& instruction,
                    std::span<const ast::VariableId> parameters) {
  InstructionLowering lowering(context, expr, instruction);
  for (size_t i = 0; i < expr.operands.size(); ++i) {
    if (i < parameters.size()) {
      lowering.AddArgument(context.tree[parameters[i]], expr.operands[i]);
    } else {
      lowering.AddOperand(expr.operands[i]);
    }
  }
  return lowering.Finish();
}

Id LowerAddress(Context& context, const ast::Expr& expr) {
  Place place = LowerPlace(context, expr.operands[0]);
  if (place.kind == Place::Kind::kTexel) return TexelPointer(context, place);
  if (!MakeAddressable(context, place)) {
    const Id value = Load(context, place);
    place = NewTemporary(context, SelectedType(context, place));
    Store(context, place, value);
  }
  const Id pointer = Pointer(context, place);
  if (!context.TypeOf(expr.type).is_buffer_reference()) return pointer;
  const Id type = ValueType(context, expr.type);
  return context.module[pointer].type == type ? pointer : Emit(context, OpBitcast, type, {pointer});
}

}  // namespace shale::lower
