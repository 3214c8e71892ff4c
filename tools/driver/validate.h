#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "middle/ir/module.h"
#include "tools/driver/options.h"
#include "tools/driver/report.h"

namespace shale::driver {

// Checks the `words` that were written from `module`. A report names the source line of the
// instruction at fault, if it has one.
std::optional<Report> Validate(const ir::Module& module, std::span<const uint32_t> words,
                               const Options& options);

}  // namespace shale::driver
