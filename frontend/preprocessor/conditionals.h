// #if and its relatives.
#pragma once

#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/directives.h"
#include "middle/base/source_loc.h"

namespace shale::pp {

// Obeys the rest of the line, and then passes over any groups that are not taken.
void ObeyConditional(Context& context, Directive directive, SourceLoc loc);

// Reports and closes what the current file, which has ended, left open.
void CloseConditionals(Context& context);

}  // namespace shale::pp
