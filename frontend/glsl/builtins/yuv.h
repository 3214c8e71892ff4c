// The colour conversions of GL_EXT_YUV_target.
#pragma once

#include <optional>

#include "frontend/glsl/builtins/call.h"
#include "frontend/glsl/context.h"
#include "middle/ast/ids.h"

namespace shale::glsl {

// yuvCscStandardEXT, which has no operators.
ast::TypeId ColorStandardType(Context& context);
// One of its constants, such as itu_709. Nothing for any other name.
std::optional<ast::ExprId> UseColorStandard(Context& context, Symbol name, SourceLoc loc);

ast::ExprId ConvertColor(Call& call, Operands operands, bool to_yuv);

}  // namespace shale::glsl
