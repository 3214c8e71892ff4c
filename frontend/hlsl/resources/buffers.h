// Structured, append and consume buffers.
#pragma once

#include <optional>

#include "frontend/hlsl/context.h"
#include "frontend/hlsl/interface/views.h"
#include "frontend/hlsl/resources/call.h"

namespace shale::hlsl {

// Nothing if this buffer has no method of the call's name.
std::optional<ast::ExprId> CallStructuredBufferMethod(Call& call, ast::ExprId buffer);
ast::ExprId BufferSubscript(Context& context, SourceLoc loc, ast::ExprId buffer, ast::ExprId index);

// For byte-address buffers too: the array of elements, and its length.
ast::ExprId ElementsOf(Context& context, sema::Builder& b, ast::ExprId buffer, bool reused);
ast::ExprId LengthOf(Call& call, ast::ExprId buffer);

}  // namespace shale::hlsl
