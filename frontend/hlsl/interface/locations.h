#pragma once

#include "frontend/hlsl/interface/signature.h"

namespace shale::hlsl {

// Gives a location to every leaf that needs one, and reports those that collide.
void AssignLocations(Signature& signature);

}  // namespace shale::hlsl
