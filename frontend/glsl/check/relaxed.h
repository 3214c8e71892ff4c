// GL_EXT_vulkan_glsl_relaxed. Declarations are checked as OpenGL's, and rewritten afterwards.
#pragma once

#include "frontend/glsl/context.h"
#include "middle/ast/qualifiers.h"
#include "middle/base/names.h"

namespace shale::glsl {

// Gives a uniform or buffer block the storage that the options choose for its name, and drops a
// `shared` or `packed` layout.
void RelaxBlock(const Context& context, Symbol name, ast::Qualifiers& qualifiers);

// Moves the unit's plain uniforms into the default uniform block, and its atomic counters into a
// buffer for each binding. Expects a whole unit without errors.
void GatherLooseUniforms(Context& context);

}  // namespace shale::glsl
