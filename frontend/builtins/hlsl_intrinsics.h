// HLSL's intrinsics on numbers: mathematics, derivatives, bits, barriers, waves and quads.
#pragma once

#include <optional>

#include "frontend/sema/context.h"
#include "middle/ast/ids.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/spelling.h"

namespace shale::builtins {

struct IntrinsicOptions {
  bool finite_math = false;      // min, max and clamp need not pass over a NaN.
  bool clip_demotes = false;     // `clip` makes the invocation a helper, and does not end it.
  bool has_quad_control = true;  // SPV_KHR_quad_control may be used.
};

bool IsHlslIntrinsic(const Names& names, Symbol name);

// Checks and builds a call. Nothing if no such intrinsic has this name; kNone after an error.
std::optional<ast::ExprId> CallHlslIntrinsic(sema::Context& context, Symbol name, SourceLoc loc,
                                             View<ast::ExprId> arguments,
                                             IntrinsicOptions options = {});

void SuggestHlslIntrinsics(NearestName& nearest);

}  // namespace shale::builtins
