#pragma once

#include <cstdint>
#include <span>

#include "middle/ast/type.h"
#include "middle/base/arena.h"
#include "middle/base/hash.h"
#include "middle/base/list.h"
#include "middle/base/store.h"

namespace shale::ast {

class Tree;

// Interns types, so that equal types have equal ids. Only structs are told apart by declaration.
class Types {
 public:
  explicit Types(Tree& tree, Arena& arena);

  const Type& operator[](TypeId id) const {
    return Raw(id) < kFixedTypeCount ? kFixedTypes.types[Raw(id)]
                                     : made_[Raw(id) - kFixedTypeCount];
  }
  // One more than the highest id.
  uint32_t bound() const { return kFixedTypeCount + made_.size(); }

  // Each gives the error type when it is given one.
  TypeId Vector(ScalarKind kind, uint32_t size);
  // `count` is 0 for an unsized array. `length` is a specialisation constant expression, if any.
  TypeId Array(TypeId element, uint32_t count, ExprId length = ExprId::kNone);
  TypeId Image(TypeId texel, ImageShape shape);
  TypeId SampledImage(TypeId image);
  TypeId Pointer(TypeId target, spv::StorageClass storage_class);
  TypeId Spirv(const SpirvType& details);
  // `details.operands[0]` names the scalar type. `count` is the number of components, if known.
  TypeId Cooperative(ScalarKind kind, uint32_t count, const SpirvType& details);
  TypeId Wrap(TypeId representation, const Wrapper& details);
  // The anonymous struct that instructions with two results give.
  TypeId Pair(TypeId first, TypeId second);

  // Makes a struct or block. To let members refer to it, declare it with none and Define it later.
  TypeId NewStruct(const Struct& declaration);
  // Sets the members, which must live in the arena. Call it again after changing a member's type.
  void Define(TypeId type, std::span<Member> members);

  Struct& StructOf(TypeId id) { return structs_[(*this)[id].struct_id()]; }
  const Struct& StructOf(TypeId id) const { return structs_[(*this)[id].struct_id()]; }
  std::span<Member> Members(TypeId id) const { return StructOf(id).members; }
  SpirvType& SpirvOf(TypeId id) { return spirv_types_[(*this)[id].payload]; }
  const SpirvType& SpirvOf(TypeId id) const { return spirv_types_[(*this)[id].payload]; }
  const Wrapper& WrapperOf(TypeId id) const { return wrappers_[(*this)[id].payload]; }

  // The numeric or cooperative type of the same shape, made of `kind`.
  TypeId WithScalar(TypeId id, ScalarKind kind) {
    if (Raw(id) - kFirstNumericType >= kScalarKindCount * kShapesPerScalar)
      return MadeWithScalar(id, kind);
    return TypeId{Raw(id) - Raw(ScalarType((*this)[id].scalar)) + Raw(ScalarType(kind))};
  }
  TypeId WithoutArrays(TypeId id) const;
  TypeId Unwrapped(TypeId id) const;
  bool IsBlock(TypeId id) const { return (*this)[id].is_struct() && StructOf(id).is_block; }
  // How many scalars a constant of this type has. It saturates, and anything opaque counts as one.
  uint32_t ScalarCount(TypeId id) const;
  // How many arrays and structs lie around the innermost scalar.
  uint32_t Depth(TypeId id) const;

 private:
  struct FixedTypes {
    constexpr FixedTypes();
    Type types[kFixedTypeCount];
  };
  static const FixedTypes kFixedTypes;

  TypeId Add(const Type& type);
  TypeId Intern(const Type& type);
  TypeId InternSpirv(Type type, const SpirvType& details);
  TypeId MadeWithScalar(TypeId id, ScalarKind kind);

  Tree& tree_;
  List<Type> made_;
  HashIndex<TypeId> index_;
  StableStore<StructId, Struct> structs_;
  List<SpirvType> spirv_types_;
  List<Wrapper> wrappers_;
};

}  // namespace shale::ast
