// The front end for GLSL and ESSL.
#pragma once

#include <string>

#include "frontend/glsl/options.h"
#include "frontend/preprocessor/options.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/sources.h"
#include "middle/base/target.h"

namespace shale::glsl {

// Parses and checks one file of `tree.compilation.sources`, for that compilation's target. The unit
// has one entry point, and may be linked and lowered only if no error was reported.
ast::Unit Parse(ast::Tree& tree, FileId file, Stage stage, const pp::Options& preprocessor_options,
                const Options& options);

// Returns the file with its directives and macros resolved.
std::string Preprocess(Compilation& compilation, FileId file, Stage stage,
                       const pp::Options& preprocessor_options, const Options& options);

}  // namespace shale::glsl
