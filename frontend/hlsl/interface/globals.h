// Global variables that the host or the pipeline can see.
#pragma once

#include <cstdint>

#include "frontend/hlsl/context.h"

namespace shale::hlsl {

struct GlobalDeclaration {
  // Its name has its namespaces. Its qualifiers hold `const`, `precise` and the matrix order, and
  // its initializer, if any, has been converted to its type. The type has not failed.
  ast::Variable variable;
  const Details* details;  // Never null, and in the arena.
};

// Declares a global that is neither `static` nor `groupshared`, inside a buffer or not; or any that
// has kConstantId, kExtBuiltinInput or kExtBuiltinOutput. Returns an id for ReferenceGlobal.
uint32_t DeclareGlobal(Context& context, const GlobalDeclaration& declaration);
ast::ExprId ReferenceGlobal(Context& context, SourceLoc loc, uint32_t id);

// The braces of a `cbuffer` or `tbuffer`. They may nest, and have functions between them.
void BeginBuffer(Context& context, SourceLoc loc, Symbol name, bool is_tbuffer,
                 const Details& details);
void EndBuffer(Context& context);

// Called once no more globals will be declared or named.
void FinishGlobals(Context& context);

}  // namespace shale::hlsl
