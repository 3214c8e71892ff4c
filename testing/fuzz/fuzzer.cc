// libFuzzer's entry points. SHALE_FUZZ_TARGET names the target.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "testing/fuzz/mutator.h"
#include "testing/fuzz/targets.h"
#include "tools/driver/options.h"

namespace {

std::string_view TargetName() {
  const char* const name = std::getenv("SHALE_FUZZ_TARGET");
  return name == nullptr ? "" : name;
}

size_t MutateInto(std::string_view text, std::string_view donor, char* out, size_t room,
                  unsigned seed) {
  using shale::driver::Language;
  const Language language = TargetName() == "hlsl" ? Language::kHlsl : Language::kGlsl;
  return shale::fuzz::Mutate(text, donor, language, seed).copy(out, room);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the tools fix these.
extern "C" {

// GCC's coverage hook is one that libFuzzer no longer takes, so the linker sends it here, to count
// blocks in a table that libFuzzer does read.
[[gnu::section("__libfuzzer_extra_counters"), gnu::used,
  gnu::retain]] uint8_t shale_block_counts[1 << 18];

[[gnu::no_sanitize("address", "undefined")]] void __wrap___sanitizer_cov_trace_pc() {
  const auto address = reinterpret_cast<uintptr_t>(__builtin_return_address(0));
  ++shale_block_counts[(address ^ address >> 18) % sizeof shale_block_counts];
}

size_t LLVMFuzzerMutate(char* data, size_t size, size_t room);

// libFuzzer calls these two equally often, so half of all changes are to bytes.
size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t room, unsigned /*seed*/) {
  return LLVMFuzzerMutate(data, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const char* first, size_t first_size, const char* second,
                                 size_t second_size, char* out, size_t room, unsigned seed) {
  return MutateInto({first, first_size}, {second, second_size}, out, room, seed);
}

int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const shale::fuzz::Entry target = shale::fuzz::TargetNamed(TargetName());
  const std::string fault =
      target == nullptr ? "SHALE_FUZZ_TARGET names no target\n" : target({data, size});
  if (fault.empty()) return 0;
  std::fputs(fault.c_str(), stderr);
  std::abort();
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
