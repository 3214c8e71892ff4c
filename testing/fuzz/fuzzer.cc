// libFuzzer's entry points. SHALE_FUZZ_TARGET names the target.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "testing/fuzz/targets.h"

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

int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const char* const name = std::getenv("SHALE_FUZZ_TARGET");
  const shale::fuzz::Entry target = shale::fuzz::TargetNamed(name == nullptr ? "" : name);
  const std::string fault =
      target == nullptr ? "SHALE_FUZZ_TARGET names no target\n" : target({data, size});
  if (fault.empty()) return 0;
  std::fputs(fault.c_str(), stderr);
  std::abort();
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
