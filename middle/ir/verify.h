#pragma once

#include <cstdint>
#include <string_view>

#include "middle/ir/inst.h"
#include "middle/ir/module.h"

namespace shale::ir {

// Where a value may be used.
enum class Scoping : uint8_t {
  // In the rest of its block, with the regions there. A Continuing also sees its loop's phis, and
  // the whole first block if only that block's end reaches it. Passes expect and keep this.
  kBlock,
  // Anywhere after it, as in a module that is ready to be written.
  kOrder,
};

struct Fault {
  std::string_view what;  // Empty if there is none.
  Id at = Id::kNone;
};

// Checks what inst.h says of a body. The types of SPIR-V's own instructions are left to its
// validator.
Fault Verify(const Module& module, const Function& function, Scoping scoping);

}  // namespace shale::ir
