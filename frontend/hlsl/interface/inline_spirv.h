// The `vk::ext_*` attributes (HLSL proposal 0011).
#pragma once

#include <string_view>

#include "frontend/hlsl/context.h"
#include "middle/base/list.h"

namespace shale::hlsl {

// Adds the capabilities and extensions that the attributes name to the module.
void AddSpirvRequirements(Context& context, const Details& details);

// Gives a variable or member its decorations and its storage class.
void ApplySpirvAttributes(Context& context, const Details& details, ast::Qualifiers& qualifiers);
void DecorateFunction(Context& context, ast::FunctionId function);

// A function with `vk::ext_type_def` declares a type, and a call of it gives the type its operands.
void DeclareSpirvType(Context& context, const Attribute& definition);
ast::ExprId DefineSpirvType(Context& context, SourceLoc loc, ast::FunctionId function,
                            View<ast::ExprId> arguments);

// Whether values of the type that this instruction declares are handles, not data.
bool DeclaresHandle(spv::Op opcode);

// Calls a function that has `vk::ext_instruction`, with arguments that are known to fit.
ast::ExprId CallSpirvInstruction(Context& context, SourceLoc loc, ast::FunctionId function,
                                 View<ast::ExprId> arguments);

}  // namespace shale::hlsl
