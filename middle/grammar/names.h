// The spellings of SPIR-V's instructions and enumerants. An unknown number has an empty name.
// Look-ups by name also accept aliases, such as those of an extension that became core.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "middle/grammar/grammar.h"

namespace shale::grammar {

std::string_view NameOf(spv::Op op);                        // "FAdd", without "Op".
std::string_view NameOf(ExtendedSet set, uint32_t number);  // "FMix".
std::string_view NameOf(OperandKind kind, uint32_t value);  // "RelaxedPrecision".
std::string_view NameOf(spv::Capability capability);        // "Shader".

std::optional<spv::Op> OpNamed(std::string_view name);  // With or without "Op".
std::optional<uint32_t> ExtendedInstructionNamed(ExtendedSet set, std::string_view name);
std::optional<uint32_t> EnumerantNamed(OperandKind kind, std::string_view name);
std::optional<spv::Capability> CapabilityNamed(std::string_view name);
std::optional<Extension> ExtensionNamed(std::string_view name);
std::optional<ExtendedSet> ExtendedSetNamed(std::string_view name);

}  // namespace shale::grammar
