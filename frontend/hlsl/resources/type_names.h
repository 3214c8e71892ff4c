// The names of the built-in object types, and their template arguments.
#pragma once

#include <cstdint>

#include "frontend/hlsl/context.h"
#include "frontend/hlsl/resources/builtins.h"
#include "middle/base/list.h"
#include "middle/base/spelling.h"

namespace shale::hlsl {

// Its id is for BuiltinType.
Builtin FindObjectType(Context& context, Symbol name, bool in_vk_namespace);
void SuggestObjectTypes(NearestName& nearest);

}  // namespace shale::hlsl
