#pragma once

#include <cstdint>

#include "backend/spirv/debug_records.h"
#include "middle/base/store.h"
#include "middle/ir/module.h"

namespace shale::spirv {

// Describes the module's types to a debugger.
class DebugTypes {
 public:
  DebugTypes(const ir::Module& module, DebugRecords& records)
      : module_(module), records_(records), known_(module.arena()) {}

  // A logical pointer is described as what it points to.
  uint32_t Of(ir::Id type) { return Describe(type).number; }

 private:
  struct Description {
    uint32_t number = 0;
    uint32_t bits = 0;
  };

  Description Describe(ir::Id type);
  Description Make(ir::Id type);
  Description Basic(std::string_view name, uint32_t bits, uint32_t encoding);
  Description Scalar(ScalarKind kind);
  Description Array(ir::Id element, uint32_t count);
  Description Struct(ir::Id type);
  Description Function(const ir::Inst& type);
  Description Opaque(const ir::Inst& type);

  const ir::Module& module_;
  DebugRecords& records_;
  SideTable<ir::Id, Description> known_;
};

}  // namespace shale::spirv
