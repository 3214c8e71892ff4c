#include "middle/grammar/grammar.h"

#include <algorithm>
#include <iterator>

namespace shale::grammar {
namespace {

struct Kind {
  Category category;
  Slice enumerants;
  Slice parts;
};

// Defines kCapabilities, kExtensions, kOperands, kInstructions, kInstructionOfOpcode,
// kExtendedSets, kEnumerants, kKinds, kExtensionText and kExtensionNames.
#include "middle/grammar/tables.inc"

template <typename T>
std::span<const T> Rows(const T* table, Slice slice) {
  return {table + slice.begin, slice.size};
}

template <typename T, typename Key>
const T* Search(std::span<const T> rows, uint32_t value, Key T::* key) {
  const auto row = std::ranges::lower_bound(rows, value, {}, key);
  return row != rows.end() && (*row).*key == value ? &*row : nullptr;
}

}  // namespace

std::span<const spv::Capability> Requirements::capabilities() const {
  return Rows(kCapabilities, capability_slice);
}

std::span<const Extension> Requirements::extensions() const {
  return Rows(kExtensions, extension_slice);
}

std::span<const Operand> Instruction::operands() const { return Rows(kOperands, operand_slice); }

std::span<const Operand> Enumerant::parameters() const { return Rows(kOperands, parameter_slice); }

const Instruction* Find(spv::Op op) {
  const auto opcode = static_cast<uint32_t>(op);
  if (opcode >= std::size(kInstructionOfOpcode)) return nullptr;
  // A gap in the numbering leads to the first row, whose opcode differs.
  const Instruction& row = kInstructions[kInstructionOfOpcode[opcode]];
  return row.opcode == opcode ? &row : nullptr;
}

const Instruction* Find(ExtendedSet set, uint32_t number) {
  return Search(Rows(kInstructions, kExtendedSets[static_cast<int>(set)]), number,
                &Instruction::opcode);
}

const Enumerant* Find(OperandKind kind, uint32_t value) {
  return Search(EnumerantsOf(kind), value, &Enumerant::value);
}

const Enumerant* Find(spv::Capability capability) {
  return Find(OperandKind::kCapability, static_cast<uint32_t>(capability));
}

Category CategoryOf(OperandKind kind) { return kKinds[static_cast<int>(kind)].category; }

std::span<const Operand> PartsOf(OperandKind kind) {
  return Rows(kOperands, kKinds[static_cast<int>(kind)].parts);
}

std::span<const Enumerant> EnumerantsOf(OperandKind kind) {
  return Rows(kEnumerants, kKinds[static_cast<int>(kind)].enumerants);
}

bool Implies(spv::Capability declared, spv::Capability wanted) {
  if (declared == wanted) return true;
  const Enumerant* row = Find(declared);
  return row != nullptr &&
         std::ranges::any_of(row->requirements.capabilities(),
                             [&](spv::Capability implied) { return Implies(implied, wanted); });
}

std::string_view NameOf(Extension extension) {
  const Slice name = kExtensionNames[static_cast<int>(extension)];
  return {kExtensionText + name.begin, name.size};
}

std::string_view NameOf(ExtendedSet set) {
  static constexpr char kNames[kExtendedSetCount][44] = {
      "GLSL.std.450",
      "SPV_AMD_gcn_shader",
      "SPV_AMD_shader_ballot",
      "SPV_AMD_shader_explicit_vertex_parameter",
      "SPV_AMD_shader_trinary_minmax",
      "NonSemantic.DebugPrintf",
      "NonSemantic.Shader.DebugInfo.100",
  };
  return kNames[static_cast<int>(set)];
}

}  // namespace shale::grammar
