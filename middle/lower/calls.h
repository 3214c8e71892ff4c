// Calls, and the copies of functions that they need.
#pragma once

#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"

namespace shale::lower {

// Lowers a kCall. The callee's body is left for later, in Context::instances.
ir::Id LowerCall(Context& context, const ast::Expr& expr);

// The copy of a function whose parameters are just as declared.
Instance& PlainInstance(Context& context, ast::FunctionId function);
// A copy that nothing calls.
Instance& EntryPointInstance(Context& context, ast::FunctionId function);

// Says that the current function has an operand which must become a constant or a global's pointer.
void DependOnCallers(Context& context);
// Marks for inlining the functions between those and the entry points.
void InlineDependentFunctions(Context& context);

}  // namespace shale::lower
