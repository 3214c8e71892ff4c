// Turns qualifiers into names and decorations.
#pragma once

#include <span>

#include "middle/ast/declarations.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/type.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"
#include "middle/lower/types.h"

namespace shale::lower {

// Whether an object of this type and precision is RelaxedPrecision.
bool HasRelaxedPrecision(const Context& context, ast::TypeId type, ast::Precision precision);

// What a decoration names must come before its target, so call this before making that.
void DeclareOperands(Context& context, std::span<const ast::Decoration> decorations);
void AddDecorations(Context& context, ir::Id target, std::span<const ast::Decoration> decorations);

// Gives a struct and its members all but their offsets and strides.
void DecorateStruct(Context& context, ir::Id id, const ast::Struct& declaration,
                    Representation representation);

// Gives any variable, parameter or specialisation constant its name, location and precision.
void Describe(Context& context, ir::Id id, const ast::Variable& variable);

// Gives a variable that is not local all its other decorations.
void DecorateGlobal(Context& context, ir::Id id, const ast::Variable& variable,
                    Placement placement);

}  // namespace shale::lower
