#pragma once

#include <array>
#include <cstdint>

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
  static constexpr uint32_t kMaxIndices = 5;

  static Place Of(ir::Id value, ast::TypeId type) { return {.base = value, .type = type}; }

  bool is_value() const { return kind == Kind::kValue; }
  bool is_memory() const { return kind == Kind::kMemory; }
  // Whether it is memory that no other invocation can see.
  bool is_private() const {
    return storage_class == spv::StorageClass::Function ||
           storage_class == spv::StorageClass::Private;
  }
  // Whether it is only some components or bits of what `type` describes.
  bool is_partial() const { return swizzle.size != 0 || bit_field.width != 0; }

  ir::Id base = ir::Id::kNone;
  ast::TypeId type = ast::TypeId::kNone;
  Kind kind = Kind::kValue;
  bool relaxed = false;
  layout::Rules rules;
  ast::QualifierSet qualifiers;  // Of the variable, and of each member on the way.

  // Applied last, to what is read.
  ast::Swizzle swizzle;
  ast::BitField bit_field{};

  // Of memory.
  spv::StorageClass storage_class = spv::StorageClass::Max;
  ir::Id pointee = ir::Id::kNone;
  ir::Id view = ir::Id::kNone;  // In a descriptor heap: the type that `indices` apply to.
  // Behind a buffer reference: the address is a multiple of the lowest bit that is set here.
  uint32_t alignment = 0;
  uint32_t index_count = 0;
  std::array<ir::Id, kMaxIndices> indices{};

  // Of a texel.
  ir::Id coordinate = ir::Id::kNone;
  ir::Id sample = ir::Id::kNone;
  ir::Id component = ir::Id::kNone;  // If one is chosen at run time.
};

}  // namespace shale::lower
