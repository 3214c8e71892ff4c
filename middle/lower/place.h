#pragma once

#include <array>
#include <cstdint>
#include <new>

#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ir/inst.h"
#include "middle/layout/layout.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::lower {

// What an expression gives, before it is known whether it will be read, written or addressed.
struct Place {
  enum class Kind : uint8_t {
    kValue,   // `base` is the value. Its type may still be that of the buffer it came from.
    kMemory,  // `base` is a pointer, to which `indices` are yet to be applied.
    kTexel,   // `base` is an image, or else a pointer to one of type `pointee`.
  };
  static constexpr uint32_t kMaxIndices = 3;

  static Place Of(ir::Id value, ast::TypeId type) { return {.base = value, .type = type}; }
  // As assigning Of(value, type), without a copy.
  void Become(ir::Id value, ast::TypeId value_type) { new (this) Place(Of(value, value_type)); }

  bool is_value() const { return kind == Kind::kValue; }
  bool is_memory() const { return kind == Kind::kMemory; }
  // Whether it is memory that no other invocation can see.
  bool is_private() const {
    return storage_class == spv::StorageClass::Function ||
           storage_class == spv::StorageClass::Private;
  }
  // Whether it is only some components or bits of what `type` describes.
  bool is_partial() const { return swizzle.size != 0 || bit_count != 0; }
  ast::BitField bit_field() const { return {first_bit, bit_count}; }

  ir::Id base = ir::Id::kNone;
  ast::TypeId type = ast::TypeId::kNone;
  Kind kind = Kind::kValue;
  bool relaxed = false;
  layout::Rules rules;
  ast::Swizzle swizzle;          // Applied last, to what is read, as the bit-field is.
  ast::QualifierSet qualifiers;  // Of the variable, and of each member on the way.
  uint8_t first_bit = 0;
  uint8_t bit_count = 0;

  // Of memory.
  uint8_t index_count = 0;
  spv::StorageClass storage_class = spv::StorageClass::Max;
  ir::Id pointee = ir::Id::kNone;
  ir::Id view = ir::Id::kNone;  // In a descriptor heap: the type that `indices` apply to.
  // Behind a buffer reference: the address is a multiple of the lowest bit that is set here.
  uint32_t alignment = 0;
  std::array<ir::Id, kMaxIndices> indices{};

  // Of a texel.
  ir::Id coordinate() const { return indices[0]; }
  ir::Id sample() const { return indices[1]; }
  // If one is chosen at run time.
  ir::Id component() const { return kind == Kind::kTexel ? indices[2] : ir::Id::kNone; }
};
// One is made for nearly every expression.
static_assert(sizeof(Place) <= 64);

}  // namespace shale::lower
