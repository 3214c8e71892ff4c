// The limits on loops and indices that ESSL 1.00's appendix A lets an implementation have. They
// apply only where the resource limits ask for them.
#pragma once

#include "frontend/glsl/context.h"

namespace shale::glsl {

inline bool HasAppendixLimits(const Context& context) { return context.dialect.version == 100; }

// Reports a kind of loop that the implementation lacks.
void CheckLoopAllowed(Context& context, SourceLoc loc, Resource kind);

// Checks the head of a `for` loop. While it lives, the loop's index counts as a constant index, and
// cannot be written.
class InductiveLoop {
 public:
  InductiveLoop(Context& context, SourceLoc loc, ast::StmtId start, ast::ExprId condition,
                ast::ExprId step);
  InductiveLoop(const InductiveLoop&) = delete;
  InductiveLoop& operator=(const InductiveLoop&) = delete;
  ~InductiveLoop() { indices_.resize(outer_count_); }

 private:
  List<ast::VariableId>& indices_;
  uint32_t outer_count_;
};

// For an index that is not a constant.
void CheckIndexLimits(Context& context, SourceLoc loc, ast::ExprId base, ast::ExprId index);

}  // namespace shale::glsl
