#include "frontend/glsl/builtins/call.h"

#include <cstddef>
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

bool ArgumentReader::NextFits(sema::Parameter parameter) {
  const ast::TypeId given = call_.tree[Peek()].type;
  if (!mismatched_ && given != parameter.type &&
      (!has_more() || sema::ArgumentCost(call_.context, given, parameter) == sema::kImpossible)) {
    mismatched_ = true;
    wanted_ = parameter.type;
    wanted_at_ = call_.arguments.size() - arguments_.size() + next_;
  }
  return !mismatched_;
}

ExprId ArgumentReader::Take(ast::TypeId type) {
  if (!NextFits({type})) return ExprId::kNone;
  const ExprId value = sema::PassArgument(call_.context, TakeAny(), {type});
  failed_ |= value == ExprId::kNone;
  return value;
}

ExprId ArgumentReader::TakeOutput(ast::TypeId type) {
  if (!NextFits({type, ast::Storage::kOutParameter})) return ExprId::kNone;
  failed_ |= !sema::CheckWritable(call_.context, call_.loc, Peek());
  return TakeAny();
}

bool ArgumentReader::Finish() {
  constexpr Note<size_t, ast::TypeId> kWanted{"wanted-argument",
                                              "argument {0} should have the type '{1}'"};
  if (failed_) return false;
  if (!mismatched_ && !has_more()) return true;
  call_.NoOverload();
  if (wanted_ != ast::TypeId::kNone)
    call_.context.Report(SourceLoc::kNone, kWanted, wanted_at_ + 1, wanted_);
  return false;
}

}  // namespace shale::glsl
