// The front end for HLSL, as glslang and as DXC read it.
#pragma once

#include <string>

#include "frontend/hlsl/options.h"
#include "frontend/preprocessor/options.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/sources.h"

namespace shale::hlsl {

// Parses and checks one file of `tree.compilation.sources`, for that compilation's target. The unit
// may be linked and lowered only if no error was reported.
ast::Unit Parse(ast::Tree& tree, FileId file, const pp::Options& preprocessor_options,
                const Options& options);

// Returns the file with its directives and macros resolved.
std::string Preprocess(Compilation& compilation, FileId file,
                       const pp::Options& preprocessor_options, const Options& options);

}  // namespace shale::hlsl
