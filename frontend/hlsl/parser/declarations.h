// Tells one kind of declaration from another, and reads the small kinds.
#pragma once

#include <span>

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

// Reads the whole input.
void ParseUnit(Parser& p);

// One declaration in a namespace, a buffer or a struct.
void ParseDeclaration(Parser& p);
// From `{` to `}`.
void ParseDeclarationsInBraces(Parser& p);

// One declaration in a function, after its attributes. Adds the statements that it needs.
void ParseLocalDeclaration(Parser& p, std::span<const Attribute> attributes, Gathered<StmtId>& out);

// From after the name of `using name = type;`.
Entity ParseAliasTarget(Parser& p, SourceLoc loc);

}  // namespace shale::hlsl
