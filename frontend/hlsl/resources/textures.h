// Textures, typed buffers and subpass inputs.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/hlsl/context.h"
#include "frontend/hlsl/resources/call.h"

namespace shale::hlsl {

// Nothing if this texture has no method of the call's name.
std::optional<ast::ExprId> CallTextureMethod(Call& call, ast::ExprId texture);

// `texture.mips` or `texture.sample`. Nothing if it has no such member.
std::optional<ast::ExprId> TextureMember(Context& context, SourceLoc loc, ast::ExprId texture,
                                         std::string_view name);
// A subscript of a texture, or of what TextureMember gives.
ast::ExprId TextureSubscript(Context& context, SourceLoc loc, ast::ExprId object,
                             ast::ExprId index);

// Direct3D 9's `tex2D` and its kin.
bool IsTextureFunction(std::string_view name);
ast::ExprId CallTextureFunction(Call& call);

}  // namespace shale::hlsl
