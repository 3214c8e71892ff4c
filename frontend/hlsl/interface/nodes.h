// The nodes of work graphs (HLSL proposal 0018), on SPV_AMDX_shader_enqueue.
//
// Each input and output parameter has a payload array type of its own, which carries its name and
// its limits. In the tree that is a struct with those decorations, whose one member is a record.
#pragma once

#include "frontend/hlsl/context.h"
#include "frontend/hlsl/interface/entry.h"

namespace shale::hlsl {

// Whether the function's `shader` attribute says "node".
bool IsNode(Context& context, const Details& details);
// Whether it is launched with one thread, and so needs no `numthreads`.
bool IsThreadNode(Context& context, const Details& details);

// The payload array type of a parameter that is a node's input or output.
ast::TypeId PayloadArrayOf(Context& context, ast::VariableId parameter);

void AddNodeModes(Entry& entry);
// Plans a parameter that is a node's input or output. Returns false for any other.
bool PlanNodeArgument(Entry& entry, Argument& argument);

}  // namespace shale::hlsl
