// The operands that say how an access is aligned, ordered and cached.
#pragma once

#include <cstdint>

#include "middle/ast/qualifiers.h"
#include "middle/lower/context.h"
#include "middle/lower/place.h"

namespace shale::lower {

enum class Direction : uint8_t { kRead, kWrite, kSample };

// Appends the memory operands of an access to `place`, if it needs any.
void AddMemoryOperands(Context& context, const Place& place, Direction direction,
                       OperandList& operands);

// Extends the image operands of an access to texels. Their mask is, or will be, at `mask`.
void AddTexelOperands(Context& context, ast::QualifierSet qualifiers, Direction direction,
                      uint32_t mask, OperandList& operands);

}  // namespace shale::lower
