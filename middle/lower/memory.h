// Reads, writes and addresses places.
#pragma once

#include "middle/ir/inst.h"
#include "middle/lower/context.h"
#include "middle/lower/place.h"

namespace shale::lower {

// Applies the indices of a place in memory, and returns its pointer. A swizzle is not part of it.
ir::Id Pointer(Context& context, Place& place);

// Turns a swizzle of one component into an index. Returns whether a pointer can name the place.
bool MakeAddressable(Context& context, Place& place);

ir::Id Load(Context& context, Place& place);
// As Load, but the value keeps the representation of its storage.
ir::Id LoadAsStored(Context& context, Place& place);

// `value` may have any representation. Only the components that a swizzle names are written.
void Store(Context& context, Place& place, ir::Id value);

}  // namespace shale::lower
