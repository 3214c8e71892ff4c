// `[[unroll]]` and its like (GL_EXT_control_flow_attributes and later extensions).
#pragma once

#include <span>

#include "frontend/glsl/context.h"

namespace shale::glsl {

struct Attribute {
  SourceLoc loc;
  Symbol name;
  ast::ExprId argument;  // None if it has none.
};
using Attributes = std::span<const Attribute>;

// Each warns of those that do not apply there.
ast::HintsId SelectionHints(Context& context, Attributes attributes);
ast::HintsId LoopHints(Context& context, Attributes attributes);
void ApplyFunctionAttributes(Context& context, ast::FunctionId function, Attributes attributes);
void IgnoreAttributes(Context& context, Attributes attributes);

}  // namespace shale::glsl
