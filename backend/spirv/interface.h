#pragma once

#include <cstdint>
#include <span>

#include "middle/base/list.h"
#include "middle/ir/module.h"

namespace shale::spirv {

// Finds the variables that OpEntryPoint lists: those that the entry point names or its functions
// use. Before SPIR-V 1.4 these are only inputs and outputs.
class InterfaceFinder {
 public:
  explicit InterfaceFinder(const ir::Module& module);

  void Append(const ir::EntryPoint& entry_point, List<ir::Operand>& variables);

 private:
  void Visit(ir::Id id, List<ir::Operand>& variables);

  const ir::Module& module_;
  std::span<uint32_t> last_search_;  // That met each global.
  uint32_t search_ = 0;
  List<ir::Id> pending_;
};

}  // namespace shale::spirv
