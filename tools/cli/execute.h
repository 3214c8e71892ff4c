// Carries out one job, from reading its inputs to writing its files.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/invocation.h"
#include "tools/driver/file_system.h"
#include "tools/driver/report.h"

namespace shale::cli {

// What is left for the terminal, which jobs must take turns at.
struct Outcome {
  int status = 0;
  std::vector<driver::Report> reports;
  std::string standard_output;
  std::string time_report;
};

// After an error, no file is written.
Outcome Execute(const Job& job, const Manners& manners, driver::FileSystem& files);

}  // namespace shale::cli
