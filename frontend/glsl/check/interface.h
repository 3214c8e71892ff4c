// Inputs and outputs (GLSL 4.60, 4.3.4, 4.3.6, 4.4.1 and 4.4.2).
#pragma once

#include "frontend/glsl/check/qualifiers.h"
#include "frontend/glsl/check/type_checks.h"
#include "frontend/glsl/context.h"

namespace shale::glsl {

inline bool IsInOrOut(ast::Storage storage) {
  return storage == ast::Storage::kInput || storage == ast::Storage::kOutput;
}

// Checks an input or output that is not a block.
void CheckInterfaceVariable(Context& context, const Declarator& declarator,
                            const DeclaredQualifiers& qualifiers);
// Checks that the stage may have this block, of type `declarator.type`.
void CheckInterfaceBlock(Context& context, const Declarator& declarator,
                         const DeclaredQualifiers& qualifiers);
// Checks a member that has inherited its block's qualifiers, and sizes it if it is per view.
void CheckInterfaceMember(Context& context, ast::Member& member);

// Sizes the array of views that a `perviewNV` output has inside `depth` other arrays.
ast::TypeId SizeViews(Context& context, SourceLoc loc, ast::TypeId type, uint32_t depth);

// Gives an output the default stream and transform feedback buffer, and records its stride.
void InheritOutputDefaults(Context& context, SourceLoc loc, ast::Qualifiers& qualifiers);
// Checks an `xfb_offset`, if there is one.
void CheckFeedbackOffset(Context& context, SourceLoc loc, ast::TypeId type,
                         const ast::Qualifiers& qualifiers);
// Passes a block's stream, transform feedback and locations on to its members.
void LayOutInterfaceBlock(Context& context, const Declarator& declarator,
                          ast::Qualifiers& qualifiers, std::span<ast::Member> members);
// Gives every captured output the stride that was declared for its buffer.
void FinishTransformFeedback(Context& context);

}  // namespace shale::glsl
