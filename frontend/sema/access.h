// Names, members, indices and swizzles, and what may be written.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/sema/context.h"
#include "middle/base/spelling.h"

namespace shale::sema {

// Declares a name in the current scope. If it is taken there, reports that and returns false.
bool Declare(Context& context, Symbol name, Entity entity);
// Adds the variable to the tree, to the current scope if it has a name, and to the unit's globals
// if it is neither local nor a parameter. It is made even if the name is taken.
ast::VariableId DeclareVariable(Context& context, const ast::Variable& variable);

// The expression for a variable or block member. Other entities are reported.
ast::ExprId Reference(Context& context, SourceLoc loc, Symbol name, Entity entity);
// Reports an unknown name with the nearest visible one. Offer `nearest` the built-in names first.
ast::ExprId Undeclared(Context& context, SourceLoc loc, Symbol name, NearestName nearest);

std::optional<uint32_t> FindMember(Context& context, ast::TypeId type, Symbol name);

// `base.name`: a member of a struct, block or buffer reference, or a swizzle of a scalar or vector.
ast::ExprId Field(Context& context, SourceLoc loc, ast::ExprId base, Symbol name);
// `base[index]`. A constant index into an unsized array raises its Qualifiers::least_size.
ast::ExprId Subscript(Context& context, SourceLoc loc, ast::ExprId base, ast::ExprId index);

// Checks that `place` can be assigned to, and marks its variable as written.
bool CheckWritable(Context& context, SourceLoc loc, ast::ExprId place);

}  // namespace shale::sema
