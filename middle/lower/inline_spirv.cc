#include "middle/lower/inline_spirv.h"

#include <cstddef>
#include <cstdint>
#include <span>

#include "middle/grammar/grammar.h"

namespace shale::lower {
namespace {

using enum spv::Op;
using grammar::Quantifier;

constexpr Error<uint32_t> kNotAnOperation{
    "inline-spirv-opcode", "opcode {0} gives a module its structure, so it cannot be called"};
constexpr Error<uint32_t> kNotAType{"inline-spirv-opcode",
                                    "opcode {0} does not declare a type that a value can have"};
constexpr Error<uint32_t> kHasNoResult{"inline-spirv-result",
                                       "opcode {0} has no result, so this must be declared void"};
constexpr Error<uint32_t, uint32_t> kOperandMissing{
    "inline-spirv-operand", "operand {1} of opcode {0} is missing, or must not be a literal"};

bool Stop(Context& context, SourceLoc loc, auto error, spv::Op op, auto... more) {
  context.diagnostics.ReportFatal(loc, error, Raw(op), more...);
  return false;
}

bool GivesStructure(spv::Op op, const grammar::Instruction& rule) {
  return (rule.has_result && !rule.has_type) || op == OpVariable || op == OpExtInst ||
         (op >= OpFunction && op <= OpFunctionCall) ||
         (op >= OpPhi && op <= OpReturnValue && op != OpKill);
}

bool DeclaresValueType(spv::Op op, const grammar::Instruction& rule) {
  return rule.has_result && !rule.has_type && op != OpTypeFunction && op != OpLabel &&
         op != OpString && op != OpExtInstImport && op != OpDecorationGroup;
}

bool CheckOperands(Context& context, SourceLoc loc, spv::Op op, const grammar::Instruction& rule,
                   std::span<const ir::Operand> operands) {
  for (uint32_t i = 0; i < rule.operands().size(); ++i) {
    const grammar::Operand wanted = rule.operands()[i];
    if (i == operands.size())
      return wanted.quantifier != Quantifier::kOne ||
             Stop(context, loc, kOperandMissing, op, i + 1);
    // An enumerant may have operands of its own.
    if (CategoryOf(wanted.kind) != grammar::Category::kId) break;
    const size_t end = wanted.quantifier == Quantifier::kAny ? operands.size() : i + 1;
    for (uint32_t k = i; k < end; ++k) {
      if (!operands[k].is_id()) return Stop(context, loc, kOperandMissing, op, k + 1);
    }
  }
  return true;
}

}  // namespace

bool CheckInlineOperation(Context& context, SourceLoc loc, spv::Op op, bool has_result,
                          std::span<const ir::Operand> operands) {
  const grammar::Instruction* rule = grammar::Find(op);
  if (rule == nullptr) return Raw(op) <= spv::OpCodeMask || Stop(context, loc, kNotAnOperation, op);
  if (GivesStructure(op, *rule)) return Stop(context, loc, kNotAnOperation, op);
  if (has_result && !rule->has_type) return Stop(context, loc, kHasNoResult, op);
  return CheckOperands(context, loc, op, *rule, operands);
}

bool CheckInlineType(Context& context, SourceLoc loc, spv::Op op,
                     std::span<const ir::Operand> operands) {
  const grammar::Instruction* rule = grammar::Find(op);
  if (rule == nullptr) return Raw(op) <= spv::OpCodeMask || Stop(context, loc, kNotAType, op);
  if (!DeclaresValueType(op, *rule)) return Stop(context, loc, kNotAType, op);
  return CheckOperands(context, loc, op, *rule, operands);
}

}  // namespace shale::lower
