// The methods that ask about a texture and read none of its texels.
#pragma once

#include "frontend/hlsl/resources/call.h"

namespace shale::hlsl {

ast::ExprId GetTextureDimensions(Call& call, ast::ExprId texture);
// Gives Direct3D's standard positions, which Vulkan has no way to query.
ast::ExprId GetSamplePosition(Call& call, ast::ExprId texture);

}  // namespace shale::hlsl
