// What is left in shaders from the effects framework, and ray tracing's state subobjects. They
// configure a Direct3D pipeline, and mean nothing to SPIR-V.
#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

// If a technique or a state object starts here, skips it and returns true.
bool SkipEffectDeclaration(Parser& p);

// Skips `{ Filter = ...; }` or `= sampler_state { ... }` after a variable's name, if it is there.
void SkipStateBlock(Parser& p);

}  // namespace shale::hlsl
