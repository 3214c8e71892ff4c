#pragma once

#include <vector>

#include "middle/base/compilation.h"
#include "tools/driver/options.h"
#include "tools/driver/report.h"

namespace shale::driver {

// Copies out the diagnostics of `compilation`, dropping or promoting warnings as `warnings` says.
void CollectReports(const Compilation& compilation, const WarningOptions& warnings,
                    std::vector<Report>& reports);

}  // namespace shale::driver
