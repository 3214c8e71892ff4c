// Parses GLSL with the front end alone, and prints who calls whom.

#include <cstdio>
#include <string>

#include "frontend/glsl/glsl.h"
#include "middle/ast/tree.h"
#include "middle/base/compilation.h"

int main() {
  namespace ast = shale::ast;

  shale::Compilation compilation;
  ast::Tree tree(compilation);
  const shale::FileId file = compilation.sources.AddFile("dot.vert", R"(#version 450
      float Size() { return 2.0; }
      void main() { gl_PointSize = Size(); })");
  const ast::Unit unit = shale::glsl::Parse(tree, file, shale::Stage::kVertex, {}, {});
  if (compilation.diagnostics.has_errors()) return 1;

  std::string calls;
  for (const ast::FunctionId caller : unit.functions) {
    for (const ast::CallSite& call : tree[caller].calls) {
      calls.append(tree.Text(tree[caller].name)).append(" calls ");
      calls.append(tree.Text(tree[call.callee].name)).append("\n");
    }
  }
  std::fputs(calls.c_str(), stdout);
  return calls == "main calls Size\n" ? 0 : 1;
}
