// The parsers of the three command lines. `arguments` lacks the program's name. They write nothing,
// and read only the files that hold more options, through `files`.
#pragma once

#include <span>
#include <string>

#include "tools/cli/invocation.h"
#include "tools/driver/file_system.h"

namespace shale::cli {

Invocation ParseCompile(std::span<const std::string> arguments, driver::FileSystem& files);
Invocation ParseGlslang(std::span<const std::string> arguments, driver::FileSystem& files);
Invocation ParseDxc(std::span<const std::string> arguments, driver::FileSystem& files);

}  // namespace shale::cli
