#pragma once

#include "frontend/hlsl/interface/signature.h"

namespace shale::hlsl {

// Makes the variable of each leaf, once all have their locations.
void DeclareStageVariables(Signature& signature);

}  // namespace shale::hlsl
