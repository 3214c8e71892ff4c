// The types of both languages. A matrix is as SPIR-V has it, columns of rows; an HLSL `floatRxC`
// has R columns of C rows.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/base/flags.h"
#include "middle/base/names.h"
#include "middle/base/scalar.h"
#include "middle/base/source_loc.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::ast {

enum class TypeKind : uint8_t {
  kError,
  kVoid,
  kScalar,
  kVector,  // One component lowers to a scalar.
  kMatrix,  // One row or column lowers to a vector, and other kinds than floats to an array of
            // columns.
  kArray,
  kStruct,
  kImage,
  kSampler,
  kSampledImage,
  kAtomicCounter,
  // With PhysicalStorageBuffer storage, a buffer reference. Any other is an opaque value, which
  // legalisation must trace to its variable.
  kPointer,
  kString,
  kSpirv,        // Any other SPIR-V type, such as an acceleration structure or a ray query.
  kCooperative,  // As kSpirv, but made of `scalar`s: it can be indexed, converted and computed
                 // with.
  kWrapper,      // A type that only the front end tells from its `element`, as which it lowers.
};

// What a type is or holds, at any depth short of a pointer.
enum class Holds : uint8_t {
  kOpaque,
  kBool,
  kUnsizedArray,
  kSpecSizedArray,
  kMatrix,
  kPointer,
  k8Bit,
  k16Bit,
};
using Contents = Flags<Holds, uint8_t>;

enum class ImageDim : uint8_t {
  k1D,
  k2D,
  k3D,
  kCube,
  kRect,
  kBuffer,
  kSubpass,
  kTile,
  kExternal,
  kExternalYuv
};

struct ImageShape {
  ImageDim dim = ImageDim::k2D;
  uint8_t format = 0;  // A spv::ImageFormat.
  bool arrayed : 1 = false;
  bool multisampled : 1 = false;
  bool depth : 1 = false;
  bool unknown_depth : 1 = false;  // Left to the sampler that it is used with.
  bool storage : 1 = false;        // Read and written without a sampler.
  uint8_t reserved : 3 = 0;
  uint8_t tag = 0;  // For the front end to tell apart types that lower alike.

  spv::ImageFormat image_format() const { return static_cast<spv::ImageFormat>(format); }
};

struct Type {
  TypeKind kind = TypeKind::kError;
  ScalarKind scalar = ScalarKind::kBool;  // Of numbers, cooperative types and images.
  uint8_t columns = 1;
  Contents contents;
  // A scalar's 1, a vector's components, a matrix's rows, or an array's length. The last is 0 for
  // an unsized array, and the default where a specialisation constant gives it.
  uint32_t count = 0;
  // What indexing gives; a pointer's target; an image's texel; a sampled image's image.
  TypeId element = TypeId::kNone;
  uint32_t payload = 0;  // See the accessors.

  bool is_scalar() const { return kind == TypeKind::kScalar; }
  bool is_vector() const { return kind == TypeKind::kVector; }
  bool is_matrix() const { return kind == TypeKind::kMatrix; }
  bool is_array() const { return kind == TypeKind::kArray; }
  bool is_struct() const { return kind == TypeKind::kStruct; }
  bool is_unsized_array() const { return is_array() && count == 0; }
  // A scalar, vector or matrix, of bools too.
  bool is_numeric() const { return kind >= TypeKind::kScalar && kind <= TypeKind::kMatrix; }
  bool is_buffer_reference() const {
    return kind == TypeKind::kPointer &&
           storage_class() == spv::StorageClass::PhysicalStorageBuffer;
  }
  // How many scalars a numeric type has.
  uint32_t components() const { return count * columns; }

  StructId struct_id() const { return static_cast<StructId>(payload); }
  // Of an array: the specialisation constant expression that is its length, if any.
  ExprId length() const { return static_cast<ExprId>(payload); }
  // Of an image or a sampled image.
  ImageShape image() const { return std::bit_cast<ImageShape>(payload); }
  // Of a sampler.
  bool compares() const { return payload != 0; }
  // Of a pointer.
  spv::StorageClass storage_class() const { return static_cast<spv::StorageClass>(payload); }

  friend bool operator==(const Type&, const Type&) = default;
};
static_assert(sizeof(Type) == 16);

struct Member {
  Symbol name = Symbol::kNone;
  TypeId type = TypeId::kNone;
  SourceLoc loc = SourceLoc::kNone;
  Qualifiers qualifiers;      // A block's members repeat what they inherit from it.
  uint32_t first_scalar = 0;  // In a constant of the struct. Set by Types::Define.
};

struct Struct {
  Symbol name = Symbol::kNone;
  SourceLoc loc = SourceLoc::kNone;
  std::span<Member> members;
  bool is_block = false;
  // Of a block with an explicit layout. Structs inside it are laid out by the same rules.
  Packing packing = Packing::kNone;
  // Of a block that buffer references point to: how they are aligned.
  uint32_t reference_alignment = 0;
  std::span<const Decoration> decorations;
  uint32_t scalars = 0;  // Set by Types::Define. See Types::ScalarCount.
  uint32_t depth = 0;    // Likewise. See Types::Depth.
};

// The details of a kSpirv or kCooperative type.
struct SpirvType {
  spv::Op opcode = spv::Op::OpNop;
  std::string_view name;  // For messages.
  // The instruction's operands: kTypeName, kLiteral, constant and specialisation constant
  // expressions.
  std::span<const ExprId> operands;
  bool opaque = true;
  uint32_t size = 0;  // In bytes, for a type that may be part of a block.
  uint32_t alignment = 0;
};

// The details of a kWrapper type. Apart from the name, their meaning is the front end's.
struct Wrapper {
  std::string_view name;
  uint32_t tag = 0;
  TypeId argument = TypeId::kNone;
  uint32_t value = 0;
};

// Scalars, vectors of up to four components and matrices have the same ids in every compile.
inline constexpr TypeId kVoidType{1};
inline constexpr TypeId kStringType{2};
inline constexpr TypeId kSamplerType{3};
inline constexpr TypeId kComparisonSamplerType{4};
inline constexpr TypeId kAtomicCounterType{5};
inline constexpr uint32_t kFirstNumericType = 6;
inline constexpr uint32_t kShapesPerScalar = 1 + 4 + 16;
inline constexpr uint32_t kFixedTypeCount = kFirstNumericType + kScalarKindCount * kShapesPerScalar;

constexpr TypeId ScalarType(ScalarKind kind) {
  return TypeId{kFirstNumericType + Raw(kind) * kShapesPerScalar};
}
// `size` is from 1 to 4. Types::Vector takes any.
constexpr TypeId VectorType(ScalarKind kind, uint32_t size) {
  return TypeId{Raw(ScalarType(kind)) + size};
}
constexpr TypeId ScalarOrVectorType(ScalarKind kind, uint32_t size) {
  return size == 1 ? ScalarType(kind) : VectorType(kind, size);
}
constexpr TypeId MatrixType(ScalarKind kind, uint32_t columns, uint32_t rows) {
  return TypeId{Raw(ScalarType(kind)) + 4 * columns + rows};
}

inline constexpr TypeId kBoolType = ScalarType(ScalarKind::kBool);
inline constexpr TypeId kIntType = ScalarType(ScalarKind::kInt);
inline constexpr TypeId kUintType = ScalarType(ScalarKind::kUint);
inline constexpr TypeId kFloatType = ScalarType(ScalarKind::kFloat);

}  // namespace shale::ast
