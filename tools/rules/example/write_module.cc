// Builds a vertex shader in the IR, with no front end, and writes it as SPIR-V.

#include <cstdint>
#include <cstdio>
#include <vector>

#include "backend/spirv/write.h"
#include "middle/base/compilation.h"
#include "middle/ir/builder.h"
#include "middle/ir/module.h"

int main() {
  namespace ir = shale::ir;

  shale::Compilation compilation;
  ir::Module module(compilation);
  const ir::Id output =
      module.AddVariable(spv::StorageClass::Output, module.ScalarType(shale::ScalarKind::kInt));
  module.Decorate(output, spv::Decoration::Location, {ir::Literal(0U)});

  ir::Function& function = module.AddFunction(module.VoidType(), {});
  ir::Builder builder(module, function);
  builder.Store(output, module.Int(42));
  builder.Finish();

  ir::EntryPoint entry_point(compilation.arena);
  entry_point.function = function.id;
  entry_point.name = compilation.names.Intern("main");
  module.entry_points.push_back(std::move(entry_point));

  const std::vector<uint32_t> words = shale::spirv::Write(module);
  std::printf("%zu words\n", words.size());
  return !words.empty() && words[0] == spv::MagicNumber ? 0 : 1;
}
