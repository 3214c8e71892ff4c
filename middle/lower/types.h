#pragma once

#include "middle/ast/type.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::lower {

// Where and how a variable is stored.
struct Placement {
  spv::StorageClass storage_class;
  Representation representation;
};

// Places a value of `type`. Where the target has no StorageBuffer class, that becomes Uniform.
Placement PlaceType(const Context& context, ast::TypeId type, spv::StorageClass storage_class,
                    const ast::Qualifiers& qualifiers = {});

ir::Id LowerType(Context& context, ast::TypeId type, Representation representation);

// The type of a value or local variable.
inline ir::Id ValueType(Context& context, ast::TypeId type) {
  const ir::Id known = context.value_types.Get(type);
  return known != ir::Id::kNone ? known : LowerType(context, type, {});
}

// Whether a matrix lowers to a composite of vectors, and not to one vector or scalar.
inline bool HasColumns(const ast::Type& type) {
  return type.is_matrix() && type.columns > 1 && type.count > 1;
}

// Gives a member of the struct `id` its order and stride, if it is a matrix or an array of them.
void LayOutMatrix(Context& context, ir::Id id, uint32_t index, const ast::Member& member,
                  layout::Rules rules);

// Whether objects of this type, such as ray queries, are only ever used through their pointers.
bool IsUsedInPlace(const Context& context, ast::TypeId type);

// The type of an image joined with a sampler.
ir::Id SampledImageType(Context& context, ir::Id image_type);

}  // namespace shale::lower
