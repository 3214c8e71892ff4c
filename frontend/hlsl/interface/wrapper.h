#pragma once

#include "frontend/hlsl/interface/entry.h"
#include "frontend/hlsl/interface/geometry.h"
#include "middle/base/list.h"

namespace shale::hlsl {

// Makes the function that reads the inputs, calls the source's entry point and writes the outputs,
// and adds the entry point to the unit. Appends its stream parameters to `streams`.
void WrapEntryPoint(Entry& entry, Symbol module_name, List<Stream>& streams);

// The one function with a body that has this name. Reports it if there are several.
ast::FunctionId FindFunction(Context& context, std::string_view name);

}  // namespace shale::hlsl
