// Literals and names, with the call or constructor that a name starts.
#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

ExprId ParsePrimary(Parser& p);

// The value of a name that is not called. Reports one that has none.
ExprId ValueOf(Parser& p, const Name& name);

// The object of the method being checked, or none.
ExprId ThisObject(Parser& p, SourceLoc loc);

}  // namespace shale::hlsl
