// Creates the built-in variables, as the rest of this package needs them.
#pragma once

#include <string_view>

#include "frontend/glsl/builtins/state.h"
#include "frontend/glsl/builtins/variable_table.h"
#include "frontend/glsl/context.h"
#include "middle/ast/type.h"
#include "middle/base/spelling.h"

namespace shale::glsl {

// Null until the name has been used or redeclared. The pointer lasts until the next is declared.
BuiltinState::Declared* FindDeclared(Context& context, Symbol name);

// What a name stands for in this shader. If it stands for nothing here, a row whose availability
// says why; or null if no shader has it.
const VariableRow* FindRow(Context& context, Symbol name);
const VariableRow* FindMemberRow(const Context& context, Aggregate aggregate, Symbol name);

// Creates the variable, or the block that it is a member of. Null, after a report, if that block
// was redeclared without it.
BuiltinState::Declared* Declare(Context& context, const VariableRow& row, Symbol name,
                                SourceLoc loc);

// The block that this stage has without a name, and its name in a redeclaration.
Aggregate NamelessBlockOf(Stage stage);
std::string_view NameOf(const Context& context, Aggregate aggregate);
// A variable or member as it is before any redeclaration.
ast::Member Predeclared(Context& context, const VariableRow& row, ast::Storage storage);

ast::TypeId FootprintType(Context& context, bool is_3d);

// As Context::Require, but a missing #extension gets only a warning. It is for what glslang accepts
// without one, where the meaning is clear.
bool Tolerate(const Context& context, const Availability& feature, SourceLoc loc,
              std::string_view what);

// Subgroup operations came with SPIR-V 1.3. Reports an earlier target.
bool RequireSubgroupVersion(Context& context, SourceLoc loc, std::string_view name);
// Where SPIR-V has a vendor's spelling of a feature beside the common one, asks for the one that
// belongs to the extension in use.
void PreferVendorSpirv(Context& context, const Availability& used);

void SuggestBuiltinVariables(Context& context, NearestName& nearest);

}  // namespace shale::glsl
