#include "frontend/hlsl/parser/template_arguments.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <optional>
#include "absl/strings/str_cat.h"
#include "frontend/hlsl/parser/casts.h"
#include "frontend/hlsl/parser/conversions.h"
#include "frontend/hlsl/parser/lookup.h"
#include "frontend/hlsl/parser/names.h"
#include "frontend/hlsl/parser/types.h"
#include "middle/ast/queries.h"

namespace shale::hlsl {
namespace {

constexpr Error<Symbol, size_t> kTooMany{"template-arguments",
                                         "'{0}' takes at most {1} template arguments"};
constexpr Error<Symbol, size_t> kMissing{"template-arguments", "'{0}' needs template argument {1}"};
constexpr Error<Symbol, size_t, std::string_view> kWrongKind{
    "template-arguments", "template argument {1} of '{0}' must be {2}"};

// The ast::Wrapper::tag of a type that stands for a template.
constexpr uint32_t kTemplateTag = ~0u;

std::optional<ParameterKind> KindOf(const Parser& p, const TemplateArgument& argument) {
  if (!argument.is_type()) {
    if (!p.types[p.types.Unwrapped(argument.type)].is_scalar()) return std::nullopt;
    return ParameterKind::kValue;
  }
  const bool is_template = p.types[argument.type].kind == ast::TypeKind::kWrapper &&
                           p.types.WrapperOf(argument.type).tag == kTemplateTag;
  return is_template ? ParameterKind::kTemplate : ParameterKind::kType;
}

Entity EntityOf(const Parser& p, ParameterKind kind, const TemplateArgument& argument) {
  if (kind == ParameterKind::kValue) return MakeEntity(Tag::kConstant, argument.value);
  if (kind == ParameterKind::kType) return TypeEntity({argument.type, argument.modifiers});
  return MakeEntity(Tag::kTemplate, p.types.WrapperOf(argument.type).value);
}

// Converts a value to its parameter's type, which may depend on the parameters before it.
TemplateArgument ConvertValue(Parser& p, const Excerpt& type, TemplateArgument argument) {
  const Replay replay(p, type);
  argument.value = ApplyCast(p, argument.loc, ParseSpecifiers(p).type, argument.value);
  argument.type = p.TypeOf(argument.value);
  return argument;
}

}  // namespace

Bindings BindArguments(Parser& p, SourceLoc loc, Symbol name, const Pattern& pattern,
                       View<TemplateArgument> given) {
  const size_t count = pattern.parameters.size();
  if (given.size() > count) {
    p.Report(loc, kTooMany, name, count);
    return {};
  }
  const ScopeId scope = NewScope(p, ScopeKind::kBindings, pattern.declaration.scope);
  p[scope].is_instance = true;
  const std::span<TemplateArgument> arguments = p.arena.NewArray<TemplateArgument>(count);
  for (size_t i = 0; i < count; ++i) {
    const TemplateParameter& parameter = pattern.parameters[i];
    TemplateArgument& argument = arguments[i];
    if (i < given.size() && given[i].type != TypeId::kNone) {
      argument = given[i];
    } else if (parameter.has_default) {
      const Replay replay(p, {parameter.default_value, scope});
      argument = ParseTemplateArgument(p);
    } else {
      p.Report(loc, kMissing, name, i + 1);
    }
    if (argument.type == TypeId::kNone) return {};
    if (KindOf(p, argument) != parameter.kind) {
      constexpr std::string_view kKinds[] = {"a scalar constant", "a type", "a template"};
      p.Report(loc, kWrongKind, name, i + 1, kKinds[Raw(parameter.kind)]);
      return {};
    }
    if (!argument.is_type()) argument = ConvertValue(p, {parameter.type, scope}, argument);
    if (argument.type == TypeId::kNone) return {};
    Bind(p, scope, parameter.name, EntityOf(p, parameter.kind, argument));
  }
  return {scope, arguments};
}

TypeId TemplateAsType(Parser& p, TemplateId id) {
  return p.types.Wrap(ast::kVoidType,
                      {.name = p.Text(p[id].name), .tag = kTemplateTag, .value = Raw(id)});
}

bool SameArguments(const Parser& p, View<TemplateArgument> a, View<TemplateArgument> b) {
  return std::ranges::equal(a, b, [&](const TemplateArgument& x, const TemplateArgument& y) {
    if (x.type != y.type || x.is_type() != y.is_type()) return false;
    return x.is_type() ? x.modifiers == y.modifiers
                       : ast::SameConstantExpression(p.tree, x.value, y.value);
  });
}

uint32_t HashArguments(const Parser& p, Entity of, View<TemplateArgument> arguments) {
  uint64_t hash = HashCombine(of.tag, uint64_t{of.id} << 8);
  for (const TemplateArgument& argument : arguments) {
    hash = HashCombine(hash, Raw(argument.type));
    if (p.tree[argument.value].is_constant())
      hash = HashCombine(hash, p.tree.ScalarAt(argument.value));
  }
  return static_cast<uint32_t>(hash);
}

Symbol InstanceName(Parser& p, Symbol name, View<TemplateArgument> arguments) {
  // Names that nest would otherwise grow exponentially.
  constexpr size_t kLongestList = 200;
  std::string list;
  for (const TemplateArgument& argument : arguments) {
    if (!list.empty()) list += ", ";
    if (argument.is_type()) {
      list += p.TypeName(argument.type);
    } else if (p.tree[argument.value].is_constant()) {
      absl::StrAppend(&list, static_cast<int64_t>(p.tree.ScalarAt(argument.value)));
    }
  }
  if (list.size() > kLongestList) list = "...";
  return p.Intern(p.arena.Join({p.Text(name), "<", list, ">"}));
}

}  // namespace shale::hlsl
