#pragma once

#include <cstdint>
#include <span>

#include "middle/ast/ids.h"
#include "middle/base/flags.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::ast {

enum class Storage : uint8_t {
  kLocal,
  kGlobal,
  kConstant,      // Uses are replaced by the value, which is the initializer.
  kSpecConstant,  // Has a constant_id and a default, or is computed from others that do.
  kInput,
  kOutput,
  kUniform,  // Uniform blocks, opaque resources, and OpenGL's plain uniforms and atomic counters.
  kBuffer,
  kPushConstant,
  kShaderRecord,
  kShared,
  kTaskPayload,
  kRayPayload,
  kIncomingRayPayload,
  kCallableData,
  kIncomingCallableData,
  kHitAttribute,
  kOther,  // In Qualifiers::storage_class.
  kInParameter,
  kOutParameter,
  kInOutParameter,
  kReferenceParameter,  // The argument itself, in whatever storage it has, such as a method's
                        // `this`.
};

constexpr bool IsParameter(Storage storage) { return storage >= Storage::kInParameter; }

enum class Precision : uint8_t { kNone, kLow, kMedium, kHigh };

enum class Packing : uint8_t {
  kNone,
  kShared,  // OpenGL's `shared` and `packed` are laid out as std140.
  kPacked,
  kStd140,
  kStd430,
  kScalar,
  kRelaxedStd140,  // Vectors are aligned as their scalars, but do not straddle 16 bytes.
  kRelaxedStd430,
  kTightStd140,  // As the relaxed ones, and a member may use the padding that ends an array or
                 // matrix.
  kTightStd430,
  kDirect3DConstant,
  kDirect3DStructured,
};

// In SPIR-V's terms. An HLSL row is a SPIR-V column, so HLSL's `row_major` is kColumnMajor.
enum class MatrixOrder : uint8_t { kNone, kColumnMajor, kRowMajor };

enum class Qualifier : uint8_t {
  kConst,  // Cannot be assigned to.
  kPrecise,
  kInvariant,
  kNonUniform,
  kSmooth,
  kFlat,
  kNoPerspective,
  kExplicitInterpolation,
  kCentroid,
  kSample,
  kPatch,
  kPerPrimitive,
  kPerView,
  kPerTask,
  kPerVertex,
  kReadOnly,
  kWriteOnly,
  kRestrict,
  kVolatile,
  kCoherent,
  kDeviceCoherent,
  kQueueFamilyCoherent,
  kWorkgroupCoherent,
  kSubgroupCoherent,
  kShaderCallCoherent,
  kNonPrivate,
  kNonTemporal,
  kLiteral,       // A parameter whose argument must be a constant, and becomes a literal operand.
  kImplicitSize,  // The outer array size comes from use, or came from it.
  kArrayedPerVertex,  // The outer array has an element for each vertex or primitive, and takes no
                      // locations.
  kUsed,              // Named by some expression.
  kWritten,
  kPredeclared,   // By the language, not by the source.
  kCompilerMade,  // A temporary, or a variable that the source does not name.
};
using QualifierSet = Flags<Qualifier, uint64_t>;

inline constexpr QualifierSet kInterpolationQualifiers = {Qualifier::kSmooth, Qualifier::kFlat,
                                                          Qualifier::kNoPerspective,
                                                          Qualifier::kExplicitInterpolation};
inline constexpr QualifierSet kCoherenceQualifiers = {
    Qualifier::kCoherent,          Qualifier::kDeviceCoherent,   Qualifier::kQueueFamilyCoherent,
    Qualifier::kWorkgroupCoherent, Qualifier::kSubgroupCoherent, Qualifier::kShaderCallCoherent};
inline constexpr QualifierSet kMemoryQualifiers =
    kCoherenceQualifiers | QualifierSet{Qualifier::kReadOnly,   Qualifier::kWriteOnly,
                                        Qualifier::kRestrict,   Qualifier::kVolatile,
                                        Qualifier::kNonPrivate, Qualifier::kNonTemporal};

// Any SPIR-V decoration. An operand is a kLiteral, a kString, or an expression that stands for its
// id.
struct Decoration {
  spv::Decoration kind;
  std::span<const ExprId> operands;
};

// A layout value that was not given.
inline constexpr uint32_t kUnset = ~0u;

// All that is said about a variable, a member or a function's result, apart from its type.
struct Qualifiers {
  Storage storage = Storage::kLocal;
  Precision precision = Precision::kNone;
  Packing packing = Packing::kNone;
  MatrixOrder matrix_order = MatrixOrder::kNone;
  spv::BuiltIn builtin = spv::BuiltIn::Max;
  QualifierSet flags;
  spv::StorageClass storage_class = spv::StorageClass::Max;

  uint32_t location = kUnset;
  uint32_t component = kUnset;
  uint32_t index = kUnset;
  uint32_t set = kUnset;
  uint32_t binding = kUnset;
  uint32_t offset = kUnset;
  uint32_t align = kUnset;
  uint32_t constant_id = kUnset;
  uint32_t input_attachment_index = kUnset;
  uint32_t stream = kUnset;
  uint32_t xfb_buffer = kUnset;
  uint32_t xfb_offset = kUnset;
  uint32_t xfb_stride = kUnset;

  // One more than the highest constant index applied to the outer array, while it has no size.
  uint32_t least_size = 0;
  // HLSL's register class ('b', 't', 's' or 'u'), by which bindings are shifted; else 0.
  char register_class = 0;

  // Those that no stage but lowering needs to understand.
  std::span<const Decoration> decorations;

  bool Has(QualifierSet any) const { return flags.Has(any); }
  bool is_builtin() const { return builtin != spv::BuiltIn::Max; }
};

}  // namespace shale::ast
