// What a shader says about itself as a whole, and the arrays whose sizes follow from that.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/glsl/context.h"
#include "middle/base/list.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::glsl {

bool HasMode(const Context& context, spv::ExecutionMode mode);
// The first operand of a mode that the entry point has.
std::optional<uint32_t> ModeValue(const Context& context, spv::ExecutionMode mode);
// Does nothing if the entry point has the mode already.
void AddMode(Context& context, SourceLoc loc, spv::ExecutionMode mode,
             View<uint32_t> literals = {});

// Whether a variable with these qualifiers has an element for each vertex or primitive.
bool IsArrayedInterface(const Context& context, const ast::Qualifiers& qualifiers);
// Sizes such an array, or checks its size: now, or when the layout qualifier that decides comes.
// It also takes a mesh shader's built-in index arrays.
void SizeArrayedInterface(Context& context, ast::VariableId variable);
// To be called after a mode that may decide those sizes has been added.
void ResizeArrayedInterfaces(Context& context, SourceLoc loc);

}  // namespace shale::glsl
