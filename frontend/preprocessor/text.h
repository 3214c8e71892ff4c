// Preprocessing alone, as `-E` asks for.
#pragma once

#include <string>
#include <string_view>

#include "frontend/preprocessor/options.h"
#include "frontend/preprocessor/preprocessor.h"
#include "middle/base/compilation.h"

namespace shale::pp {

// Returns all the tokens of a preprocessor that has not yet been used, as text that compiles to the
// same. Tokens keep their lines, and #line marks where the file changes.
std::string WriteText(Preprocessor& preprocessor);

// Returns the name in the file's `#pragma shader_stage(name)`, or nothing. Reports pragmas that
// disagree, and nothing else.
std::string_view FindStagePragma(Compilation& compilation, Language language, FileId file,
                                 const Options& options);

}  // namespace shale::pp
