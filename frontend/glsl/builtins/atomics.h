// Atomic functions and barriers (GLSL 4.60, 8.11, 8.12, 8.16 and 8.17), with the scopes and
// semantics of GL_KHR_memory_scope_semantics.
#pragma once

#include <cstdint>

#include "frontend/glsl/builtins/call.h"
#include "middle/ast/ids.h"

namespace shale::glsl {

enum class Atomic : uint8_t {
  kAdd,
  kMin,
  kMax,
  kAnd,
  kOr,
  kXor,
  kExchange,
  kCompSwap,
  kLoad,
  kStore
};

ast::ExprId MemoryAtomic(Call& call, Operands operands, Atomic atomic);
ast::ExprId ImageAtomic(Call& call, Operands operands, Atomic atomic);

// The scope of the functions that name none.
ast::ExprId DeviceScope(Call& call, Operands operands = {});
ast::ExprId Barrier(Call& call, Operands operands);
ast::ExprId CounterBarrier(Call& call, Operands operands);
// controlBarrier and memoryBarrier, with their scopes and semantics.
ast::ExprId ScopedBarrier(Call& call, Operands operands);

}  // namespace shale::glsl
