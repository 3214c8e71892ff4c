// Declarations of variables (GLSL 4.60, 4.1 to 4.3).
#pragma once

#include <optional>

#include "frontend/glsl/check/qualifiers.h"
#include "frontend/glsl/check/type_checks.h"
#include "frontend/glsl/context.h"

namespace shale::glsl {

struct DeclaredVariable {
  ast::VariableId id = ast::VariableId::kNone;
  ast::ExprId value = ast::ExprId::kNone;  // To be stored in it when the declaration is reached.
};

// Checks a variable and declares it in the current scope. Gives no id if it needs no statement.
DeclaredVariable DeclareVariable(Context& context, Declarator declarator,
                                 DeclaredQualifiers qualifiers,
                                 std::optional<ast::ExprId> initializer);

// `layout(std140) uniform;`
void DeclareDefaults(Context& context, DeclaredQualifiers qualifiers);
// `struct S {...};` or `layout(binding = 1) uniform atomic_uint;`
void DeclareTypeAlone(Context& context, SourceLoc loc, ast::TypeId type,
                      const DeclaredQualifiers& qualifiers);
// `invariant position;`
void Requalify(Context& context, SourceLoc loc, Symbol name, const DeclaredQualifiers& qualifiers);

// Checks an array that is declared without a size, and lets its uses give it one.
void AllowImplicitSize(Context& context, const Declarator& declarator, ast::Qualifiers& qualifiers);

// At the end of the source, gives such local arrays their sizes.
void SizeLocalArrays(Context& context);

}  // namespace shale::glsl
