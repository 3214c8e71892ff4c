// Checks inline SPIR-V as far as later stages, and SPIRV-Tools' validator, rely on it. The rest is
// for that validator. Each function stops the compile and returns false if the check fails.
#pragma once

#include <span>

#include "middle/base/source_loc.h"
#include "middle/ir/inst.h"
#include "middle/lower/context.h"

namespace shale::lower {

bool CheckInlineOperation(Context& context, SourceLoc loc, spv::Op op, bool has_result,
                          std::span<const ir::Operand> operands);
bool CheckInlineType(Context& context, SourceLoc loc, spv::Op op,
                     std::span<const ir::Operand> operands);

}  // namespace shale::lower
