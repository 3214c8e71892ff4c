// What the parser asks about the names that GLSL predeclares. None of them is in a scope: the
// parser asks here once a look-up has failed. Each function reports its own errors, and then gives
// ExprId::kNone or TypeId::kNone.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/type.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"
#include "middle/base/spelling.h"

namespace shale::glsl {

class Context;

// Variables and constants.

// The variable or constant of this name, which is created on first use. Nothing if GLSL has none.
std::optional<ast::ExprId> UseBuiltinVariable(Context& context, Symbol name, SourceLoc loc);
// To be called when a member with a `builtin` is selected, as in `gl_in[0].gl_PointSize`.
void UseBuiltinMember(Context& context, const ast::Member& member, SourceLoc loc);

// Handles a global declaration whose name starts with `gl_`, and gives the variable. Layout
// qualifiers that set execution modes, such as `depth_less`, are left to the caller.
ast::VariableId RedeclareBuiltinVariable(Context& context, const ast::Variable& declaration);
// Likewise for a block whose name starts with `gl_`. `written.type` is the block,
// or an array of it.
ast::VariableId RedeclareBuiltinBlock(Context& context, const ast::Variable& written);
// The qualifiers that `invariant gl_Position;` adds to. Null if there is no such variable.
ast::Qualifiers* BuiltinQualifiers(Context& context, Symbol name, SourceLoc loc);

// To be called before `base[index]`, where an unsized built-in array may have a limit.
void CheckBuiltinIndex(Context& context, ast::ExprId base, ast::ExprId index, SourceLoc loc);
// To be called at the end of the unit. Adds the modes that follow from what was written.
void FinishBuiltins(Context& context);

// Functions.

// Whether this version and stage have a function of this name, with the extensions now enabled.
bool HasBuiltinFunction(Context& context, Symbol name);
// Whether one of those has exactly these parameter types.
bool HasBuiltinOverload(Context& context, Symbol name, std::span<const ast::TypeId> parameters);
// Checks and builds a call, with its conversions and its precision. Nothing if no version or
// extension has a function of this name. An argument may be kNone, after an error.
std::optional<ast::ExprId> CallBuiltin(Context& context, Symbol name, SourceLoc loc,
                                       std::span<const ast::ExprId> arguments);

// Types.

// A struct such as gl_DepthRangeParameters, or else the error type, with no report.
ast::TypeId FindBuiltinStruct(Context& context, Symbol name);

// A type that an extension adds, apart from numbers, images and samplers.
struct ExtensionType;
// Null unless `name` is such a type with the extensions now enabled.
const ExtensionType* FindExtensionType(Context& context, Symbol name);
// Whether `<...>` follows the name.
bool TakesArguments(const ExtensionType& type);
// Each argument is a kTypeName or an expression.
ast::TypeId MakeExtensionType(Context& context, const ExtensionType& type, SourceLoc loc,
                              std::span<const ast::ExprId> arguments);
// For kCooperative and kSpirv types: a constructor, and `value.length()`. The first also makes a
// vector from a cooperative one.
ast::ExprId ConstructExtensionType(Context& context, ast::TypeId type, SourceLoc loc,
                                   std::span<const ast::ExprId> arguments);
ast::ExprId CooperativeLength(Context& context, ast::ExprId value, SourceLoc loc);

// Offers the names of the available variables and functions, for a suggestion.
void SuggestBuiltins(Context& context, NearestName& nearest);

}  // namespace shale::glsl
