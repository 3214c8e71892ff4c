#pragma once

#include <optional>

#include "frontend/hlsl/resources/call.h"

namespace shale::hlsl {

// Nothing if this byte-address buffer has no method of the call's name.
std::optional<ast::ExprId> CallByteBufferMethod(Call& call, ast::ExprId buffer);

}  // namespace shale::hlsl
