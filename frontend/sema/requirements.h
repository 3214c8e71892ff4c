// What a module must declare beyond what the writer can infer. Each is added once.
#pragma once

#include <string_view>

#include "frontend/sema/context.h"

namespace shale::sema {

void AddCapability(Context& context, spv::Capability capability);
void AddSpirvExtension(Context& context, std::string_view name);

}  // namespace shale::sema
