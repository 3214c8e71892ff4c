#pragma once

#include <cstdint>

#include "middle/ast/type.h"

namespace shale::reflect {

// The value of the enumerant, such as GL_FLOAT_VEC4, by which OpenGL reports a type; or 0.
uint32_t GlTypeOf(const ast::Type& type);

}  // namespace shale::reflect
