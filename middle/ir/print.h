#pragma once

#include <string>

#include "middle/ir/module.h"

namespace shale::ir {

// The text form, for people and for tests. Numeric types and constants are written where they are
// used, and other ids are numbered in order of appearance, so equal code gives equal text.
std::string Print(const Module& module);
std::string Print(const Module& module, const Function& function);

}  // namespace shale::ir
