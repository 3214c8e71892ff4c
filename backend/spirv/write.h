#pragma once

#include <cstdint>
#include <vector>

#include "backend/spirv/options.h"
#include "middle/ir/module.h"

namespace shale::spirv {

// Returns the words of a legal `module`, for its compilation's target. The capabilities,
// extensions, addressing model and entry-point interfaces are inferred from its contents.
// Returns nothing after reporting an error, such as a feature that the target lacks.
std::vector<uint32_t> Write(const ir::Module& module, const Options& options = {});

}  // namespace shale::spirv
