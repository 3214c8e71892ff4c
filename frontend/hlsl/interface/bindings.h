#pragma once

#include "frontend/hlsl/context.h"

namespace shale::hlsl {

// Under DXC's conventions, gives every descriptor its set and binding. Under glslang's, records
// only what the source says, and leaves shifts and automatic bindings to the linker.
void AssignBindings(Context& context);

}  // namespace shale::hlsl
