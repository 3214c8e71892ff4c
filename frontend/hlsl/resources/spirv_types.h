// The types of inline SPIR-V (HLSL proposal 0011). Each function reports what is wrong.
#pragma once

#include "frontend/hlsl/context.h"
#include "middle/base/list.h"

namespace shale::hlsl {

// `vk::integral_constant<T, value>` and `vk::Literal<constant>`.
ast::TypeId IntegralConstantType(Context& context, SourceLoc loc, View<TemplateArgument> arguments);
ast::TypeId LiteralType(Context& context, SourceLoc loc, View<TemplateArgument> arguments);

// `vk::SpirvOpaqueType<opcode, operands...>` or `vk::SpirvType<opcode, size, alignment, ...>`.
ast::TypeId InlineSpirvType(Context& context, SourceLoc loc, View<TemplateArgument> arguments,
                            bool opaque);

}  // namespace shale::hlsl
