#pragma once

#include <string>

namespace shale::builtins {

// The text of docs/extensions.md.
std::string ExtensionsPage();

}  // namespace shale::builtins
