#include "frontend/glsl/builtins/call.h"

#include <string_view>

#include "frontend/sema/access.h"
#include "frontend/sema/functions.h"
#include "frontend/sema/overloads.h"

namespace shale::glsl {

using ast::ExprId;
using Text = std::string_view;

ExprId Call::NoOverload() const {
  return sema::ReportFailedCall(context, loc, name, sema::OverloadSet::Outcome::kNoneFits,
                                arguments);
}

ExprId Call::Reject(Text what, Text rule) const {
  constexpr Error<Text, Text, Text> kBadArgument{"bad-argument", "{0} of '{1}' must be {2}"};
  return context.Fail(loc, kBadArgument, what, name, rule);
}

bool Call::Require(const Availability& feature, Text what) const {
  const bool is_silent = context.Has(feature) && context.dialect.warned.empty();
  return is_silent || context.Require(feature, loc, context.arena.Join({"'", name, "' ", what}));
}

ExprId ArgumentReader::TakeAny() {
  mismatched_ |= !has_more();
  return has_more() ? arguments_[next_++] : ExprId::kNone;
}

ExprId ArgumentReader::Take(ast::TypeId type) {
  const ExprId argument = TakeAny();
  const ast::TypeId given = call_.tree[argument].type;
  mismatched_ |=
      given != type && sema::ArgumentCost(call_.context, given, {type}) == sema::kImpossible;
  if (mismatched_) return ExprId::kNone;
  const ExprId value = sema::PassArgument(call_.context, argument, {type});
  failed_ |= value == ExprId::kNone;
  return value;
}

ExprId ArgumentReader::TakeOutput(ast::TypeId type) {
  const ExprId argument = TakeAny();
  mismatched_ |= sema::ArgumentCost(call_.context, call_.tree[argument].type,
                                    {type, ast::Storage::kOutParameter}) == sema::kImpossible;
  if (!mismatched_) failed_ |= !sema::CheckWritable(call_.context, call_.loc, argument);
  return argument;
}

bool ArgumentReader::Finish() {
  if (failed_) return false;
  if (!mismatched_ && !has_more()) return true;
  call_.NoOverload();
  return false;
}

}  // namespace shale::glsl
