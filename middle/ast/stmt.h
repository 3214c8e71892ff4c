#pragma once

#include <cstdint>
#include <span>

#include "middle/ast/ids.h"
#include "middle/base/source_loc.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::ast {

// Wherever a statement is expected, StmtId::kNone is the empty one.
enum class StmtKind : uint8_t {
  kBlock,       // [statement...]
  kExpression,  // expr
  kDeclare,     // variable(), with expr as its initial value if there is one.
  kIf,          // expr, [then, else], hints(). Chains of `else if` may be very long.
  kLoop,        // expr (none for ever), [body, step], hints(): tests first.
  kDoWhile,     // expr, [body], hints()
  kSwitch,      // expr, [statement...] with the labels among them, hints(). Cases fall through.
  kCase,        // expr: a constant of the selector's type.
  kDefault,
  kBreak,
  kContinue,
  kReturn,     // expr, unless the function is void.
  kTerminate,  // terminator(): ends the invocation, as OpKill or OpTerminateRayKHR does.
};

// A loop control or selection control, with the operands that its bits ask for.
struct Hints {
  uint32_t mask = 0;
  std::span<const uint32_t> operands;
};

struct Stmt {
  StmtKind kind = StmtKind::kBlock;
  SourceLoc loc = SourceLoc::kNone;
  ExprId expr = ExprId::kNone;
  uint32_t payload = 0;
  std::span<StmtId> children;

  VariableId variable() const { return VariableId{payload}; }
  HintsId hints() const { return HintsId{payload}; }
  spv::Op terminator() const { return static_cast<spv::Op>(payload); }
};

}  // namespace shale::ast
