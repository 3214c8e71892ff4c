// The readable listing of a SPIR-V module, in the notation of `glslang -H`.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace shale::listing {

// Appends the listing of `words` to `out`. Any words are safe to pass: at the first thing that
// cannot be decoded, the listing ends with a comment that says why, and the result is false.
bool Print(std::span<const uint32_t> words, std::string& out);

}  // namespace shale::listing
