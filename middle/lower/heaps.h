// Variables that are views of a descriptor heap (SPV_EXT_descriptor_heap).
//
// Such a variable has the heap as its built-in. Its `align`, or a member's, is the size of a
// descriptor, and its initializer is an offset into the heap. A block in an array or a member is a
// buffer's descriptor.
#pragma once

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/lower/context.h"
#include "middle/lower/place.h"

namespace shale::lower {

inline bool IsHeapView(const ast::Variable& variable) {
  return variable.qualifiers.builtin == spv::BuiltIn::ResourceHeapEXT ||
         variable.qualifiers.builtin == spv::BuiltIn::SamplerHeapEXT;
}

Place HeapPlace(Context& context, ast::VariableId variable);

// Does for a place in a heap what Pointer does for others.
ir::Id HeapPointer(Context& context, Place& place, View<ir::Operand> base_and_indices);

// If a place in a heap has come to a buffer's descriptor, moves it into the buffer.
void FollowDescriptor(Context& context, Place& place);

}  // namespace shale::lower
