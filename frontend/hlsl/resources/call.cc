#include "frontend/hlsl/resources/call.h"

#include <cstddef>
#include <string_view>

#include "frontend/builtins/call.h"
#include "frontend/sema/access.h"
#include "frontend/sema/conversions.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;

constexpr Error<std::string_view, size_t> kArgumentCount{
    "no-matching-overload", "'{0}' cannot be called with {1} arguments here"};
constexpr Error<std::string_view, std::string_view> kRefused{"builtin-refused", "'{0}' {1}"};
constexpr Error<std::string_view, ast::TypeId> kOutputNotNumber{
    "no-matching-overload", "'{0}' cannot write its output to a '{1}'"};

}  // namespace

Call::Call(Context& context, SourceLoc loc, std::string_view name,
           View<TemplateArgument> template_arguments, View<ExprId> arguments)
    : context(context),
      loc(loc),
      name(name),
      template_arguments(template_arguments),
      b(context, loc),
      arguments_(arguments) {
  for (const ExprId argument : arguments) has_effects |= context.tree[argument].has_effects();
}

bool Call::Takes(size_t least, size_t most) {
  if (remaining() >= least && remaining() <= most) return true;
  Checked(context.Fail(loc, kArgumentCount, name, arguments_.size()));
  return false;
}

ExprId Call::Checked(ExprId value) {
  failed_ |= value == ExprId::kNone;
  return value;
}

ExprId Call::Take(ast::TypeId type) {
  if (remaining() == 0) return ExprId::kNone;
  const ExprId argument = arguments_[next_++];
  return InOrder(Checked(
      sema::Coerce(context, context.tree[argument].loc, argument, type, "for this argument")));
}

ExprId Call::TakeAsIs() {
  if (remaining() == 0) return ExprId::kNone;
  return Checked(sema::Materialize(context, arguments_[next_++]));
}

ExprId Call::TakePlace() {
  if (remaining() == 0) return ExprId::kNone;
  const ExprId place = arguments_[next_++];
  const ast::Expr expr = context.tree[place];
  if (!sema::CheckWritable(context, expr.loc, place)) return Checked(ExprId::kNone);
  if (!context.types[expr.type].is_numeric())
    return Checked(context.Fail(expr.loc, kOutputNotNumber, name, expr.type));
  return has_effects ? b.BindPlace(place) : place;
}

void Call::Write(ExprId place, ExprId value) {
  if (place != ExprId::kNone) b.Bind(Checked(builtins::Store(b, place, value)));
}

ExprId Call::Refuse(std::string_view reason) {
  return Checked(context.Fail(loc, kRefused, name, reason));
}

ExprId Call::Finish(ExprId result) { return failed_ ? ExprId::kNone : b.Finish(result); }

}  // namespace shale::hlsl
