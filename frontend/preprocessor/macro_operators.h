// The `#` and `##` of macro bodies.
#pragma once

#include <cstddef>
#include <span>

#include "frontend/preprocessor/rules.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/list.h"
#include "middle/base/source_loc.h"

namespace shale::pp {

// Reports the operator if the version lacks it.
void CheckOperatorVersion(const Rules& rules, const char* spelling, SourceLoc loc);

// Joins `tokens[right]` to the token before it. If they make no single token, reports that and
// leaves them apart. Returns the length of their text.
size_t Paste(const Rules& rules, List<Token>& tokens, size_t right);

// Returns a string that spells `tokens`.
Token Stringize(const Rules& rules, std::span<const Token> tokens, SourceLoc loc);

}  // namespace shale::pp
