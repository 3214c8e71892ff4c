#pragma once

#include <span>
#include <string>

#include "middle/reflect/reflect.h"

namespace shale::reflect {

// Returns an object whose "modules" holds each module. docs/reflection.md describes the format.
std::string ToJson(std::span<const Module> modules);

}  // namespace shale::reflect
