// Memory reached by its device address: `vk::BufferPointer` (HLSL proposal 0010), and
// `vk::RawBufferLoad` and `vk::RawBufferStore`.
#pragma once

#include <cstdint>

#include "frontend/hlsl/context.h"
#include "frontend/hlsl/resources/call.h"
#include "middle/base/list.h"

namespace shale::hlsl {

// `arguments` are the target and, optionally, its alignment.
ast::TypeId BufferPointerType(Context& context, SourceLoc loc, View<TemplateArgument> arguments);

// Whether a pointer converts implicitly: to the same target, with no greater alignment.
bool PointerConverts(const ast::Types& types, ast::TypeId from, ast::TypeId to);
// Between a pointer and another or a uint64_t, unchecked.
ast::ExprId ConvertPointer(sema::Builder& b, ast::ExprId value, ast::TypeId to);

ast::ExprId GetPointee(Call& call, ast::ExprId pointer);
ast::ExprId CastPointer(Call& call);
ast::ExprId RawBufferLoad(Call& call);
ast::ExprId RawBufferStore(Call& call);

}  // namespace shale::hlsl
