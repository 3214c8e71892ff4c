#pragma once

#include "middle/ir/module.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::spirv {

inline ir::Id WithoutArrays(const ir::Module& module, ir::Id type) {
  while (module[type].op() == spv::Op::OpTypeArray ||
         module[type].op() == spv::Op::OpTypeRuntimeArray) {
    type = module[type].id(0);
  }
  return type;
}

}  // namespace shale::spirv
