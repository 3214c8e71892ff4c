// What the tests of the HLSL front end share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/hlsl/options.h"
#include "middle/ast/declarations.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/compilation.h"
#include "middle/base/target.h"

namespace shale::hlsl {

// DXC's conventions, for a library or for `main` in one stage.
Options Modern();
Options Modern(Stage stage);
// glslang's, with or without `main`.
Options Legacy(Stage stage = Stage::kVertex);

// A source that has been through the front end, for Vulkan 1.3.
struct Parsed {
  Parsed(std::string_view source, const Options& options);

  // The global with this name, which must exist.
  const ast::Variable& Global(std::string_view name) const;

  Compilation compilation;
  ast::Tree tree;
  ast::Unit unit;
};

// Each error as "name: text", and as its name alone.
std::vector<std::string> Messages(std::string_view source, const Options& options);
std::vector<std::string> Errors(std::string_view source, const Options& options = Modern());

// The messages for a source that can ask `SAME(a, b)` about types, and `TYPE(expression, type)`.
std::vector<std::string> Faults(std::string_view source, const Options& options = Modern());

}  // namespace shale::hlsl
