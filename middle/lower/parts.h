// Narrows a place to a part of it.
#pragma once

#include <cstdint>

#include "middle/ast/expr.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"
#include "middle/lower/place.h"

namespace shale::lower {

void SelectMember(Context& context, Place& place, uint32_t member);
// An element, column or component.
void SelectElement(Context& context, Place& place, ir::Id index);
// The component of a number that a swizzle's `lane` names. The place has no swizzle.
void SelectLane(Context& context, Place& place, uint32_t lane);
void SelectComponents(Context& context, Place& place, ast::Swizzle swizzle);
void SelectBits(Context& context, Place& place, ast::BitField bit_field);

// The same, on values.
ir::Id ApplySwizzle(Context& context, ir::Id value, ast::Swizzle swizzle);
ir::Id ExtractBits(Context& context, ir::Id value, ast::BitField bit_field);

// Each gives `whole` with `part` in the place of some of it.
ir::Id InsertComponents(Context& context, ir::Id whole, ir::Id part, ast::Swizzle swizzle);
ir::Id InsertBits(Context& context, ir::Id whole, ir::Id part, ast::BitField bit_field);

// The type of what reading a place gives.
ast::TypeId SelectedType(const Context& context, const Place& place);

}  // namespace shale::lower
