// How much of an interface between stages a type takes. Counts saturate, and an unsized array
// counts as one element.
#pragma once

#include <cstdint>

#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/types.h"

namespace shale::layout {

// Devices have some dozens, and sums of these are far from overflowing.
inline constexpr uint32_t kMostLocations = 1u << 20;

// The type without the outer arrays that `qualifiers` say are for each vertex or view.
ast::TypeId PerVertexType(const ast::Types& types, ast::TypeId type,
                          const ast::Qualifiers& qualifiers);

// GLSL 4.60, 4.4.1. A vector of more than 128 bits takes two locations, except as an input of an
// OpenGL vertex shader, which is what `wide_vectors_take_one` is for.
uint32_t LocationCount(const ast::Types& types, ast::TypeId type,
                       bool wide_vectors_take_one = false);

// The 32-bit components of a scalar or vector, of a matrix's column, or of an array's element.
uint32_t ComponentCount(const ast::Types& types, ast::TypeId type);

// How many elements the arrays around a type have in all: 1 if there are none.
uint32_t ElementCount(const ast::Types& types, ast::TypeId type);

// GLSL 4.60, 4.4.3: the locations of one of OpenGL's plain uniforms.
uint32_t UniformLocationCount(const ast::Types& types, ast::TypeId type);

}  // namespace shale::layout
