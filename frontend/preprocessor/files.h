// Opens and closes files: the main one, the preamble and those that are included.
#pragma once

#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/source_loc.h"

namespace shale::pp {

// Given what the lexer just gave, obeys directives and moves between files until there is a token.
Token NextFromFiles(Context& context, Token token);

// Obeys the rest of an #include line.
void Include(Context& context, SourceLoc loc);

// Keeps the current file from being included again, or only while `macro` is defined.
void MarkOnce(Context& context);
void MarkGuarded(Context& context, Symbol macro);

// What __FILE__ stands for.
Token FileToken(Context& context, SourceLoc loc);

}  // namespace shale::pp
