// The syntax of attributes, semantics, `register` and `packoffset`.
#pragma once

#include <span>

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

// Whether glslang's `layout(...)` starts here.
bool AtLayout(Parser& p);

// Any number of `[a]`, `[[a]]` and `layout(a)`. Gives them after `earlier`.
std::span<const Attribute> ParseAttributes(Parser& p, std::span<const Attribute> earlier = {});

// All that may follow a declarator and precede its initialiser or body, but a bit-field's width.
void ParseTrailingDetails(Parser& p, Details& details);

// Copies `details` into the arena, or gives null if they say nothing.
const Details* KeepDetails(Parser& p, const Details& details);

}  // namespace shale::hlsl
