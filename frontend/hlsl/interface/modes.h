// Execution modes.
#pragma once

#include "frontend/hlsl/interface/entry.h"

namespace shale::hlsl {

// Adds the modes that follow from the stage, the attributes and the options, and reports attributes
// that are missing.
void AddDeclaredModes(Entry& entry);

// Adds those that follow from the signature and from what the code does. Returns whether the code
// must run inside a fragment interlock.
bool AddImpliedModes(Entry& entry);

}  // namespace shale::hlsl
