#include "middle/ast/types.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "middle/ast/queries.h"
#include "middle/ast/tree.h"

namespace shale::ast {
namespace {

constexpr Contents ContentsOf(ScalarKind kind) {
  Contents contents;
  contents.Set(Holds::kBool, kind == ScalarKind::kBool);
  contents.Set(Holds::k8Bit, BitsOf(kind) == 8);
  contents.Set(Holds::k16Bit, BitsOf(kind) == 16);
  return contents;
}

constexpr Type Numeric(TypeKind kind, ScalarKind scalar, uint8_t columns, uint32_t rows,
                       TypeId element) {
  Contents contents = ContentsOf(scalar);
  contents.Set(Holds::kMatrix, kind == TypeKind::kMatrix);
  return {kind, scalar, columns, contents, rows, element};
}

uint32_t Saturate(uint64_t count) {
  return static_cast<uint32_t>(std::min<uint64_t>(count, std::numeric_limits<uint32_t>::max()));
}

// Leaves out the payload, which for some kinds is compared by what it refers to.
uint64_t HashOf(const Type& type) {
  return HashCombine(Raw(type.kind) << 8 | Raw(type.scalar),
                     uint64_t{type.count} << 32 | Raw(type.element));
}

bool SameButForPayload(Type a, const Type& b) {
  a.payload = b.payload;
  return a == b;
}

}  // namespace

constexpr Types::FixedTypes::FixedTypes() {
  types[Raw(kVoidType)] = {.kind = TypeKind::kVoid};
  types[Raw(kStringType)] = {.kind = TypeKind::kString};
  types[Raw(kSamplerType)] = {.kind = TypeKind::kSampler, .contents = Holds::kOpaque};
  types[Raw(kComparisonSamplerType)] = {
      .kind = TypeKind::kSampler, .contents = Holds::kOpaque, .payload = 1};
  types[Raw(kAtomicCounterType)] = {
      .kind = TypeKind::kAtomicCounter, .scalar = ScalarKind::kUint, .contents = Holds::kOpaque};
  for (uint8_t index = 0; index < kScalarKindCount; ++index) {
    const ScalarKind kind{index};
    types[Raw(ScalarType(kind))] = Numeric(TypeKind::kScalar, kind, 1, 1, TypeId::kNone);
    for (uint32_t rows = 1; rows <= 4; ++rows) {
      const TypeId column = VectorType(kind, rows);
      types[Raw(column)] = Numeric(TypeKind::kVector, kind, 1, rows, ScalarType(kind));
      for (uint8_t columns = 1; columns <= 4; ++columns) {
        types[Raw(MatrixType(kind, columns, rows))] =
            Numeric(TypeKind::kMatrix, kind, columns, rows, column);
      }
    }
  }
}

constinit const Types::FixedTypes Types::kFixedTypes;

Types::Types(Tree& tree, Arena& arena)
    : tree_(tree),
      made_(arena, 32),
      index_(arena),
      structs_(arena),
      spirv_types_(arena),
      wrappers_(arena) {}

TypeId Types::Add(const Type& type) {
  made_.push_back(type);
  return TypeId{bound() - 1};
}

TypeId Types::Intern(const Type& type) {
  return index_.FindOrAdd(
      static_cast<uint32_t>(HashCombine(HashOf(type), type.payload)),
      [&](TypeId id) { return (*this)[id] == type; }, [&] { return Add(type); });
}

TypeId Types::Vector(ScalarKind kind, uint32_t size) {
  if (size <= 4) return VectorType(kind, size);
  return Intern(Numeric(TypeKind::kVector, kind, 1, size, ScalarType(kind)));
}

TypeId Types::Array(TypeId element, uint32_t count, ExprId length) {
  if (element == TypeId::kNone) return TypeId::kNone;
  Type type{.kind = TypeKind::kArray,
            .contents = (*this)[element].contents,
            .count = count,
            .element = element,
            .payload = Raw(length)};
  if (count == 0) type.contents.Add(Holds::kUnsizedArray);
  if (length != ExprId::kNone) type.contents.Add(Holds::kSpecSizedArray);
  const auto matches = [&](TypeId id) {
    const Type& other = (*this)[id];
    return other.is_array() && other.element == element && other.count == count &&
           SameConstantExpression(tree_, other.length(), length);
  };
  const uint64_t hash = HashCombine(HashOf(type), HashConstantExpression(tree_, length));
  return index_.FindOrAdd(static_cast<uint32_t>(hash), matches, [&] { return Add(type); });
}

TypeId Types::Image(TypeId texel, ImageShape shape) {
  if (texel == TypeId::kNone) return TypeId::kNone;
  TypeId first_scalar = texel;
  while (!(*this)[first_scalar].is_numeric() && ScalarCount(first_scalar) != 0) {
    const Type& outer = (*this)[first_scalar];
    first_scalar = outer.is_struct() ? Members(first_scalar).front().type : outer.element;
  }
  return Intern({.kind = TypeKind::kImage,
                 .scalar = (*this)[first_scalar].scalar,
                 .contents = Holds::kOpaque,
                 .element = texel,
                 .payload = std::bit_cast<uint32_t>(shape)});
}

TypeId Types::SampledImage(TypeId image) {
  if (image == TypeId::kNone) return TypeId::kNone;
  Type type = (*this)[image];
  type.kind = TypeKind::kSampledImage;
  type.element = image;
  return Intern(type);
}

TypeId Types::Pointer(TypeId target, spv::StorageClass storage_class) {
  if (target == TypeId::kNone) return TypeId::kNone;
  Type type{.kind = TypeKind::kPointer,
            .contents = Holds::kPointer,
            .element = target,
            .payload = Raw(storage_class)};
  type.contents.Set(Holds::kOpaque, !type.is_buffer_reference());
  return Intern(type);
}

TypeId Types::InternSpirv(Type type, const SpirvType& details) {
  const auto same_operand = [&](ExprId a, ExprId b) { return SameConstantExpression(tree_, a, b); };
  const auto matches = [&](TypeId id) {
    return SameButForPayload((*this)[id], type) && SpirvOf(id).opcode == details.opcode &&
           SpirvOf(id).name == details.name &&
           std::ranges::equal(SpirvOf(id).operands, details.operands, same_operand);
  };
  uint64_t hash = HashCombine(HashOf(type), Raw(details.opcode));
  for (const ExprId operand : details.operands)
    hash = HashCombine(hash, HashConstantExpression(tree_, operand));
  return index_.FindOrAdd(static_cast<uint32_t>(hash), matches, [&] {
    type.payload = spirv_types_.size();
    spirv_types_.push_back(details);
    spirv_types_.back().operands = tree_.compilation.arena.Copy(details.operands);
    return Add(type);
  });
}

TypeId Types::Spirv(const SpirvType& details) {
  Type type{.kind = TypeKind::kSpirv};
  type.contents.Set(Holds::kOpaque, details.opaque);
  return InternSpirv(type, details);
}

TypeId Types::Cooperative(ScalarKind kind, uint32_t count, const SpirvType& details) {
  return InternSpirv(Numeric(TypeKind::kCooperative, kind, 1, count, ScalarType(kind)), details);
}

TypeId Types::Wrap(TypeId representation, const Wrapper& details) {
  if (representation == TypeId::kNone) return TypeId::kNone;
  Type type{.kind = TypeKind::kWrapper,
            .contents = (*this)[representation].contents,
            .element = representation};
  const auto matches = [&](TypeId id) {
    if (!SameButForPayload((*this)[id], type)) return false;
    const Wrapper& other = WrapperOf(id);
    return other.tag == details.tag && other.argument == details.argument &&
           other.value == details.value && other.name == details.name;
  };
  const uint64_t hash = HashCombine(HashOf(type), uint64_t{details.value} << 32 | details.tag);
  return index_.FindOrAdd(static_cast<uint32_t>(hash), matches, [&] {
    type.payload = wrappers_.size();
    wrappers_.push_back(details);
    return Add(type);
  });
}

TypeId Types::Pair(TypeId first, TypeId second) {
  // No other struct is in the index.
  const auto matches = [&](TypeId id) {
    return (*this)[id].is_struct() && Members(id)[0].type == first && Members(id)[1].type == second;
  };
  return index_.FindOrAdd(
      static_cast<uint32_t>(HashCombine(HashCombine(0, Raw(first)), Raw(second))), matches, [&] {
        return NewStruct({.members = tree_.compilation.arena.Copy(
                              {Member{.type = first}, Member{.type = second}})});
      });
}

TypeId Types::NewStruct(const Struct& declaration) {
  const TypeId type = Add({.kind = TypeKind::kStruct, .payload = Raw(structs_.Add(declaration))});
  Define(type, declaration.members);
  return type;
}

void Types::Define(TypeId type, std::span<Member> members) {
  Contents contents;
  uint64_t scalars = 0;
  uint32_t depth = 0;
  for (Member& member : members) {
    member.first_scalar = Saturate(scalars);
    contents.Add((*this)[member.type].contents);
    scalars += ScalarCount(member.type);
    depth = std::max(depth, Depth(member.type));
  }
  made_[Raw(type) - kFixedTypeCount].contents = contents;
  Struct& declaration = StructOf(type);
  declaration.members = members;
  declaration.scalars = Saturate(scalars);
  declaration.depth = depth + 1;
}

TypeId Types::MadeWithScalar(TypeId id, ScalarKind kind) {
  const Type& type = (*this)[id];
  if (type.is_vector()) return Vector(kind, type.count);
  if (type.kind != TypeKind::kCooperative) return TypeId::kNone;
  SpirvType details = SpirvOf(id);
  const std::span<ExprId> operands = tree_.compilation.arena.Copy(details.operands);
  operands[0] = tree_.AddTypeName(ScalarType(kind));
  details.operands = operands;
  return Cooperative(kind, type.count, details);
}

TypeId Types::WithoutArrays(TypeId id) const {
  while ((*this)[id].is_array()) id = (*this)[id].element;
  return id;
}

TypeId Types::Unwrapped(TypeId id) const {
  while ((*this)[id].kind == TypeKind::kWrapper) id = (*this)[id].element;
  return id;
}

uint32_t Types::ScalarCount(TypeId id) const {
  uint64_t copies = 1;
  for (;; id = (*this)[id].element) {
    const Type& type = (*this)[id];
    if (type.is_numeric()) return Saturate(copies * type.components());
    if (type.is_struct()) return Saturate(copies * StructOf(id).scalars);
    if (type.is_array()) {
      copies = Saturate(copies * type.count);
    } else if (type.kind != TypeKind::kWrapper || type.contents.Has(Holds::kOpaque)) {
      return id == TypeId::kNone ? 0 : Saturate(copies);
    }
  }
}

uint32_t Types::Depth(TypeId id) const {
  uint32_t depth = 0;
  for (; (*this)[id].is_array() || (*this)[id].kind == TypeKind::kWrapper; id = (*this)[id].element)
    ++depth;
  return depth + ((*this)[id].is_struct() ? StructOf(id).depth : 0);
}

}  // namespace shale::ast
