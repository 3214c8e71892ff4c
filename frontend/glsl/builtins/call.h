#pragma once

#include <cstddef>
#include <string_view>

#include "frontend/builtins/call.h"
#include "frontend/glsl/context.h"
#include "frontend/sema/overloads.h"
#include "middle/ast/ids.h"

namespace shale::glsl {

using builtins::Operands;

// What GLSL's expansions get.
struct Call : builtins::Call {
  Call(Context& context, const builtins::Table& table, std::string_view name, SourceLoc loc)
      : builtins::Call(context, table, name, loc), context(context) {
    prefers_numbers = context.options.nan_clamp;
  }

  // Reports that the function has no overload for its arguments.
  ast::ExprId NoOverload() const;
  // Reports "`what` of 'function' must be `rule`".
  ast::ExprId Reject(std::string_view what, std::string_view rule) const;
  // Whether the feature is available. `what` says which form of the function needs it.
  bool Require(const Availability& feature, std::string_view what) const;

  Context& context;
};

// Hands out the arguments of a function whose parameters depend on the first, converting each.
class ArgumentReader {
 public:
  ArgumentReader(Call& call, Operands arguments) : call_(call), arguments_(arguments) {}

  bool has_more() const { return next_ < arguments_.size(); }
  // The next argument, still to be taken. kNone if there is none.
  ast::ExprId Peek() const { return has_more() ? arguments_[next_] : ast::ExprId::kNone; }

  ast::ExprId TakeAny();
  ast::ExprId Take(ast::TypeId type);
  ast::ExprId TakeOptional(ast::TypeId type) {
    return has_more() ? Take(type) : ast::ExprId::kNone;
  }
  // A place that a value of this type is to be stored in.
  ast::ExprId TakeOutput(ast::TypeId type);

  // Whether every argument was taken, and fitted. Reports if not.
  bool Finish();

 private:
  bool NextFits(sema::Parameter parameter);

  Call& call_;
  Operands arguments_;
  size_t next_ = 0;
  bool mismatched_ = false;
  ast::TypeId wanted_ = ast::TypeId::kNone;  // Where the first mismatch was.
  size_t wanted_at_ = 0;
  bool failed_ = false;  // Already reported.
};

// Whether it is a constant or a specialisation constant.
inline bool IsConstantExpression(const ast::Expr& expr) {
  return expr.is_constant() || expr.is_spec_constant();
}

}  // namespace shale::glsl
