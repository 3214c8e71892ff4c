#include "frontend/sema/constants.h"

#include <limits>

namespace shale::sema {
namespace {

using ast::ExprId;

constexpr Error<std::string_view> kNotConstantInteger{"not-constant-integer",
                                                      "{0} must be a constant integer"};
constexpr Error<int64_t> kBadArraySize{"bad-array-size",
                                       "an array's size must be from 1 to 2147483647, not {0}"};
constexpr Error<> kVoidArray{"void-array", "an array's elements cannot be 'void'"};

}  // namespace

ExprId DefaultValue(Context& context, ExprId expr) {
  return context.tree[expr].is_constant() ? expr : context.default_values.Get(expr);
}

std::optional<int64_t> IntegerValue(const ast::Tree& tree, ExprId expr) {
  const ast::Type& type = tree[tree.types.Unwrapped(tree[expr].type)];
  if (!tree[expr].is_constant() || !type.is_scalar() || !IsInteger(type.scalar))
    return std::nullopt;
  return static_cast<int64_t>(tree.ScalarAt(expr));
}

std::optional<int64_t> RequireInteger(Context& context, ExprId expr, std::string_view what) {
  const std::optional<int64_t> value = IntegerValue(context.tree, expr);
  if (!value && !context.Failed(expr))
    context.Report(context.tree[expr].loc, kNotConstantInteger, what);
  return value;
}

ast::TypeId SizedArray(Context& context, SourceLoc loc, ast::TypeId element, ExprId length) {
  if (element == ast::kVoidType) {
    context.Report(loc, kVoidArray);
    return ast::TypeId::kNone;
  }
  if (context.types.Depth(element) >= context.compilation.limits.nesting) {
    NestingGuard::ReportTooDeep(context.compilation, loc);
    return ast::TypeId::kNone;
  }
  const ast::Type& type = context.tree.TypeOf(length);
  if (context.tree[length].is_spec_constant() && type.is_scalar() && IsInteger(type.scalar)) {
    // Only the value that the host gives has to be a valid size.
    const int64_t count = IntegerValue(context.tree, DefaultValue(context, length)).value_or(1);
    return context.types.Array(
        element, static_cast<int32_t>(count) > 0 ? static_cast<uint32_t>(count) : 1, length);
  }
  int64_t count = RequireInteger(context, length, "an array's size").value_or(1);
  if (count < 1 || count > std::numeric_limits<int32_t>::max()) {
    context.Report(loc, kBadArraySize, count);
    count = 1;
  }
  return context.types.Array(element, static_cast<uint32_t>(count));
}

}  // namespace shale::sema
