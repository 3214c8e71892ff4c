// Standard assembly, disassembly and validation, by SPIRV-Tools. Where that is a shared library, it
// is loaded by the first call that needs it, and a failure to load it is that call's problem.
// Disassemble needs it only for a module that AssemblyOf cannot print.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "middle/base/target.h"

namespace shale::listing {

struct Problem {
  std::string text;
  uint32_t line = 0;  // In assembly, from 1; otherwise 0.
  uint32_t column = 0;
  uint32_t instruction = 0;    // In a module that is not valid, from 1; 0 if none is at fault.
  bool tools_missing = false;  // The input was not looked at.
};

// The device features that the validator may assume; each allows more than the one before.
enum class BlockRules : uint8_t { kStandard, kRelaxed, kScalar, kUnchecked };

// Each returns nothing on success.
std::optional<Problem> Validate(std::span<const uint32_t> words, Target target,
                                BlockRules rules = BlockRules::kStandard);
std::optional<Problem> Disassemble(std::span<const uint32_t> words, std::string& text);
std::optional<Problem> Assemble(std::string_view text, Target target, std::vector<uint32_t>& words);

}  // namespace shale::listing
