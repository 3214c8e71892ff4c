// SPIR-V's grammar as constant tables, generated at build time from SPIRV-Headers. The names of
// instructions and enumerants are in names.h, so that a program that prints none links none.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// Defines, from the grammar's own spellings:
//   OperandKind       kIdRef, kIdScope, kLiteralInteger, kDecoration, kImageOperands, ...
//   InstructionClass  kArithmetic, kImage, kAtomic, kControlFlow, kTypeDeclaration, ...
//   Extension         SPV_KHR_multiview, ..., numbered from 0 to kExtensionCount
#include "middle/grammar/enums.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::grammar {

// A run of entries in one of the tables. Offsets spare the loader the relocation of pointers.
struct Slice {
  uint16_t begin;
  uint16_t size;
};

enum class Category : uint8_t { kId, kLiteral, kValueEnum, kBitEnum, kComposite };
enum class Quantifier : uint8_t { kOne, kOptional, kAny };

struct Operand {
  OperandKind kind;
  Quantifier quantifier;
};

// What a module needs in order to use an instruction or an enumerant.
struct Requirements {
  static constexpr uint8_t kNever = 0xff;

  // Any one of these is enough. Those of a capability are instead the ones that it implies.
  std::span<const spv::Capability> capabilities() const;
  // Where the version is too low, any one of these is enough.
  std::span<const Extension> extensions() const;

  // Whether core SPIR-V 1.`minor` has it.
  bool IsCoreIn(uint32_t minor) const { return first_minor <= minor && minor <= last_minor; }
  // Whether every module may use it.
  bool empty() const {
    return capability_slice.size == 0 && first_minor == 0 && last_minor == kNever;
  }

  Slice capability_slice;
  Slice extension_slice;
  uint8_t first_minor;  // Core from SPIR-V 1.x; kNever if only an extension or capability has it.
  uint8_t last_minor;   // Gone after SPIR-V 1.x; kNever if it is still there.
};

struct Instruction {
  // The operands that follow the result type and the result.
  std::span<const Operand> operands() const;

  uint16_t opcode;
  InstructionClass category;
  bool has_type : 1;
  bool has_result : 1;
  Slice operand_slice;
  Requirements requirements;
};

struct Enumerant {
  // The operands that this enumerant adds to its instruction.
  std::span<const Operand> parameters() const;

  uint32_t value;  // For a bit enumeration, the mask of a single bit, or 0.
  Slice parameter_slice;
  Requirements requirements;
};

enum class ExtendedSet : uint8_t {
  kGlslStd450,
  kAmdGcnShader,
  kAmdShaderBallot,
  kAmdShaderExplicitVertexParameter,
  kAmdShaderTrinaryMinmax,
  kDebugPrintf,
  kShaderDebugInfo,
};
inline constexpr int kExtendedSetCount = 7;

// Each Find returns null for a number that the grammar lacks.
const Instruction* Find(spv::Op op);  // In constant time.
const Instruction* Find(ExtendedSet set, uint32_t number);
const Enumerant* Find(OperandKind kind, uint32_t value);
const Enumerant* Find(spv::Capability capability);

Category CategoryOf(OperandKind kind);
// The parts of a composite kind, such as kPairIdRefIdRef.
std::span<const Operand> PartsOf(OperandKind kind);
// In order of value.
std::span<const Enumerant> EnumerantsOf(OperandKind kind);

// Whether declaring `declared` also declares `wanted`, directly or not. True if they are equal.
bool Implies(spv::Capability declared, spv::Capability wanted);

// The strings of OpExtension and OpExtInstImport.
std::string_view NameOf(Extension extension);
std::string_view NameOf(ExtendedSet set);

}  // namespace shale::grammar
