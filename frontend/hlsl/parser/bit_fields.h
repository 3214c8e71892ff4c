// A cast or an initialiser list counts each bit-field as a scalar of its own. So it works on a twin
// of the struct, with a whole member for each field, and these functions go between the two.
#pragma once

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

// Sets Scope::unpacked for a struct that has just been defined, if it needs a twin.
void DefineUnpackedType(Parser& p, Scope& scope);

// Each gives what it is given if the type has no bit-fields.
TypeId UnpackedType(Parser& p, TypeId type);
ExprId Unpack(Parser& p, ExprId value);
// `value` is of the twin of `type`, or of that with its array size filled in.
ExprId Pack(Parser& p, ExprId value, TypeId type);

}  // namespace shale::hlsl
