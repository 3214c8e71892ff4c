#pragma once

#include <cstdint>

#include "middle/base/arena.h"
#include "middle/base/diagnostics.h"
#include "middle/base/limits.h"
#include "middle/base/names.h"
#include "middle/base/sources.h"
#include "middle/base/target.h"

namespace shale {

// What every stage of one compile shares. The tree and the IR live in its arena. Any number of
// compilations may run side by side, each on one thread.
struct Compilation {
  explicit Compilation(Target target = {}, Limits limits = {})
      : target(target),
        limits(limits),
        names(arena),
        sources(arena),
        diagnostics(arena, names, limits.errors) {}

  Target target;
  Limits limits;
  Arena arena;
  Names names;
  Sources sources;
  Diagnostics diagnostics;
  uint32_t nesting = 0;  // See NestingGuard.
};

// Counts one level of a recursive construct while it lives, so that no input overflows the stack:
//
//   NestingGuard guard(compilation, loc);
//   if (guard.too_deep()) return ...;  // Already reported, as a fatal error.
class NestingGuard {
 public:
  NestingGuard(Compilation& compilation, SourceLoc loc) : compilation_(compilation) {
    ++compilation.nesting;
    if (too_deep()) [[unlikely]]
      ReportTooDeep(compilation, loc);
  }
  NestingGuard(const NestingGuard&) = delete;
  NestingGuard& operator=(const NestingGuard&) = delete;
  ~NestingGuard() { --compilation_.nesting; }

  bool too_deep() const { return compilation_.nesting > compilation_.limits.nesting; }

  static void ReportTooDeep(Compilation& compilation, SourceLoc loc) {
    constexpr Error<uint32_t> kTooDeep{"limit-nesting",
                                       "this is nested deeper than the limit of {0} levels"};
    compilation.diagnostics.ReportFatal(loc, kTooDeep, compilation.limits.nesting);
  }

 private:
  Compilation& compilation_;
};

}  // namespace shale
