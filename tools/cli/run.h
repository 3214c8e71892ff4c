#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tools/cli/invocation.h"
#include "tools/driver/file_system.h"

namespace shale::cli {

// Runs the jobs, side by side if there are several, and prints their messages in order. One that
// fails does not stop the rest. Returns the exit status.
int Run(std::string_view program, const Invocation& invocation, driver::FileSystem& files);

using ParseFunction = Invocation(std::span<const std::string>, driver::FileSystem&);

// The whole of a command's `main`.
int Main(int argc, char** argv, ParseFunction& parse);

}  // namespace shale::cli
