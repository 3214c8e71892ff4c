#include "frontend/hlsl/parser/deduction.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include <bit>
#include "frontend/hlsl/parser/functions.h"
#include "frontend/hlsl/parser/instances.h"
#include "frontend/hlsl/parser/lookup.h"
#include "frontend/hlsl/parser/names.h"
#include "frontend/hlsl/parser/skimming.h"
#include "frontend/hlsl/parser/template_arguments.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/conversions.h"

namespace shale::hlsl {
namespace {

// A type that is named outright is more specific than a pattern that covers it.
constexpr uint32_t kWholeType = 16;

struct Actual {
  TypeId type;
  bool is_literal = false;  // It gives way to any other argument's type.
};

// Its functions start where the stream stands, inside a Replay of the pattern.
class Deducer {
 public:
  Deducer(Parser& p, const Pattern& pattern, View<TemplateArgument> given)
      : p_(p),
        pattern_(pattern),
        arguments_(p.arena.NewArray<TemplateArgument>(pattern.parameters.size())),
        is_weak_(p.arena.NewArray<bool>(pattern.parameters.size())),
        given_(given.size()),
        failed_(given.size() > pattern.parameters.size()) {
    if (!failed_) std::ranges::copy(given, arguments_.begin());
  }

  // Those that were not deduced have no type.
  std::span<const TemplateArgument> arguments() const { return arguments_; }
  bool failed() const { return failed_; }
  uint32_t specificity() const { return specificity_; }

  // From `(`.
  void MatchParameters(View<Actual> actuals) {
    p_.tokens.Take();
    for (const Actual actual : actuals) {
      if (AtSeparator(p_)) return;
      MatchParameter(actual);
      p_.tokens.Accept(TokenKind::kComma);
    }
  }

  // From `<` to `>`.
  void MatchArguments(View<TemplateArgument> actuals) {
    const NestingGuard guard(p_.compilation, p_.tokens.Take().loc);
    if (guard.too_deep()) return;
    for (size_t i = 0; !AtSeparator(p_); ++i) {
      if (i >= actuals.size()) {
        failed_ = true;
      } else if (actuals[i].is_type()) {
        MatchParameter({actuals[i].type}, actuals[i].modifiers);
      } else {
        MatchValue(actuals[i]);
      }
      SkipToSeparator(p_);
      p_.tokens.Accept(TokenKind::kComma);
    }
    p_.tokens.AcceptClosingAngle();
  }

  void MatchType(Actual actual, Modifiers modifiers = {}) {
    SkipTypePrefix(p_);
    if (const std::optional<size_t> index = ParameterHere()) {
      p_.tokens.Take();
      if (p_.tokens.At(TokenKind::kLess)) return MatchInstance(*index, actual.type);
      if (!p_.tokens.At(TokenKind::kColonColon)) {
        Record(*index, {.type = actual.type, .modifiers = modifiers}, actual.is_literal);
      }
      return;
    }
    const Name name = SkimName(p_);
    const Entity entity = TemplateBehind(p_, name.entity, name.symbol);
    if (!p_.tokens.At(TokenKind::kLess) || !IsTypeTemplate(p_, entity)) {
      specificity_ += kWholeType;
      return;
    }
    // Nothing can be deduced from `S<T>::type`.
    const Position open = p_.tokens.position();
    SkipAngles(p_);
    if (p_.tokens.At(TokenKind::kColonColon)) return;
    p_.tokens.Seek(open);
    ++specificity_;
    const std::span<const TemplateArgument> actuals = ArgumentsOf(entity, actual.type);
    if (actuals.empty()) return SkipAngles(p_);
    MatchArguments(actuals);
  }

 private:
  std::optional<size_t> ParameterHere() const {
    if (!p_.tokens.AtName()) return std::nullopt;
    const auto found = std::ranges::find(pattern_.parameters, p_.tokens.current().symbol(),
                                         &TemplateParameter::name);
    if (found == pattern_.parameters.end()) return std::nullopt;
    return static_cast<size_t>(found - pattern_.parameters.begin());
  }

  void Record(size_t index, const TemplateArgument& argument, bool is_weak = false) {
    if (index < given_ || argument.type == TypeId::kNone) return;
    TemplateArgument& bound = arguments_[index];
    if (bound.type == TypeId::kNone ||
        (is_weak_[index] && (!is_weak || IsFloat(p_.types[argument.type].scalar)))) {
      bound = argument;
      is_weak_[index] = is_weak;
      return;
    }
    ++specificity_;
    if (!is_weak && bound.is_type()) failed_ |= bound.type != argument.type;
  }

  // A type with its declarator, up to the separator.
  void MatchParameter(Actual actual, Modifiers modifiers = {}) {
    const Modifiers spelt = SkipTypePrefix(p_) & modifiers;
    specificity_ += static_cast<uint32_t>(std::popcount(spelt.bits()));
    modifiers.Remove(spelt);
    const Position start = p_.tokens.position();
    while (!AtSeparator(p_) && !p_.tokens.At(TokenKind::kEqual)) {
      if (p_.tokens.At(TokenKind::kLeftBracket) && p_.types[actual.type].is_array()) {
        actual.type = MatchArraySize(actual.type);
      } else {
        SkipItem(p_);
      }
    }
    SkipToSeparator(p_);
    const Position end = p_.tokens.position();
    p_.tokens.Seek(start);
    MatchType(actual, modifiers);
    p_.tokens.Seek(end);
  }

  TypeId MatchArraySize(TypeId array) {
    const Position open = p_.tokens.position();
    p_.tokens.Take();
    const std::optional<size_t> index = ParameterHere();
    if (index && p_.tokens.Peek().is(TokenKind::kRightBracket))
      Record(*index, Size(p_.types[array].count));
    p_.tokens.Seek(open);
    p_.tokens.SkipBracketed();
    ++specificity_;
    return p_.types[array].element;
  }

  void MatchValue(const TemplateArgument& actual) {
    const std::optional<size_t> index = ParameterHere();
    if (index) p_.tokens.Take();
    if (index && AtSeparator(p_)) return Record(*index, actual);
    ++specificity_;
  }

  // `C<...>`, where `C` is a parameter.
  void MatchInstance(size_t parameter, TypeId type) {
    const InstanceId instance = p_.instance_of_type.Get(type);
    if (instance == InstanceId::kNone || TagOf(p_[instance].of) != Tag::kTemplate)
      return SkipAngles(p_);
    ++specificity_;
    Record(parameter, {.type = TemplateAsType(p_, TemplateId{p_[instance].of.id})});
    MatchArguments(p_[instance].arguments);
  }

  TemplateArgument Size(uint32_t size) const {
    return {.type = ast::kIntType,
            .value = sema::Builder(p_, p_.tokens.loc()).Int(static_cast<int32_t>(size))};
  }

  // The arguments with which `of` would give `type`. None if it would not.
  std::span<const TemplateArgument> ArgumentsOf(Entity of, TypeId type) {
    const ast::Type shape = p_.types[type];
    const TemplateArgument scalar{.type = ast::ScalarType(shape.scalar)};
    if (TagOf(of) == Tag::kVectorTemplate) {
      if (!shape.is_vector()) return {};
      return p_.arena.Copy({scalar, Size(shape.count)});
    }
    if (TagOf(of) == Tag::kMatrixTemplate) {
      if (!shape.is_matrix()) return {};
      return p_.arena.Copy({scalar, Size(shape.columns), Size(shape.count)});
    }
    if (TagOf(of) == Tag::kTemplate && p_[TemplateId{of.id}].kind == TemplateKind::kAlias) {
      return ArgumentsOfAlias(*p_[TemplateId{of.id}].declaration, type);
    }
    return ArgumentsOfInstance(of, type);
  }

  std::span<const TemplateArgument> ArgumentsOfAlias(const Pattern& alias, TypeId type) {
    const NestingGuard guard(p_.compilation, p_.tokens.loc());
    if (guard.too_deep()) return {};
    const Replay replay(p_, {alias.after_name, alias.declaration.scope});
    SkipAttributes(p_);
    p_.tokens.Take();
    const UnboundParameters unbound(p_, alias);
    Deducer inner(p_, alias, {});
    inner.MatchParameter({type});
    return inner.arguments();
  }

  std::span<const TemplateArgument> ArgumentsOfInstance(Entity of, TypeId type) {
    if (const InstanceId id = p_.instance_of_type.Get(type); id != InstanceId::kNone) {
      const Instance& instance = p_[id];
      if (instance.of.tag == of.tag && instance.of.id == of.id) {
        // A texture without arguments holds float4.
        if (!instance.arguments.empty()) return instance.arguments;
        return p_.arena.Copy({TemplateArgument{.type = ast::VectorType(ScalarKind::kFloat, 4)}});
      }
    }
    const ScopeId scope = p_.scope_of_type.Get(type);
    if (scope == ScopeId::kNone || p_[scope].imports.empty()) return {};
    return ArgumentsOfInstance(of, p_[p_[scope].imports[0]].type);
  }

  Parser& p_;
  const Pattern& pattern_;
  std::span<TemplateArgument> arguments_;
  std::span<bool> is_weak_;
  size_t given_;
  bool failed_;
  uint32_t specificity_ = 0;
};

Deduced DeduceFunction(Parser& p, SourceLoc loc, TemplateId id, View<TemplateArgument> given,
                       View<Actual> actuals) {
  const Pattern& pattern = *p[id].declaration;
  if (actuals.size() > pattern.arity) return {};
  Deducer deducer(p, pattern, given);
  {
    const Replay replay(p, {pattern.after_name, pattern.declaration.scope});
    const UnboundParameters unbound(p, pattern);
    deducer.MatchParameters(actuals);
  }
  if (deducer.failed()) return {};
  return {InstantiateFunction(p, loc, id, deducer.arguments()), deducer.specificity()};
}

}  // namespace

Deduced DeduceCall(Parser& p, SourceLoc loc, TemplateId id, View<TemplateArgument> given,
                   View<ExprId> arguments) {
  const std::span<Actual> actuals = p.arena.NewArray<Actual>(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    const TypeId type = p.TypeOf(sema::Materialize(p, arguments[i]));
    actuals[i] = {type, type != p.TypeOf(arguments[i])};
  }
  return DeduceFunction(p, loc, id, given, actuals);
}

FunctionId DeduceSpecialized(Parser& p, OverloadsId set, const Name& name,
                             const ast::Function& function) {
  const auto type_of = [&](VariableId parameter) { return p.tree[parameter].type; };
  const std::span<Actual> actuals = p.arena.NewArray<Actual>(function.parameters.size());
  for (size_t i = 0; i < actuals.size(); ++i) actuals[i] = {type_of(function.parameters[i])};
  Deduced best;
  for (TemplateId id = p[set].first_template; id != TemplateId::kNone; id = p[id].next_overload) {
    const Deduced deduced = DeduceFunction(p, name.loc, id, name.arguments, actuals);
    if (deduced.function != FunctionId::kNone &&
        p.tree[deduced.function].result == function.result &&
        std::ranges::equal(ExplicitParameters(p, deduced.function), function.parameters, {},
                           type_of, type_of) &&
        (best.function == FunctionId::kNone || deduced.specificity > best.specificity)) {
      best = deduced;
    }
  }
  return best.function;
}

std::optional<Match> MatchPattern(Parser& p, const Pattern& pattern, InstanceId instance) {
  const std::span<const TemplateArgument> actuals = p[instance].arguments;
  const Excerpt written{pattern.arguments, pattern.declaration.scope,
                        pattern.declaration.row_major};
  Deducer deducer(p, pattern, {});
  {
    const Replay replay(p, written);
    const UnboundParameters unbound(p, pattern);
    deducer.MatchArguments(actuals);
  }
  if (deducer.failed()) return std::nullopt;

  Attempt attempt(p);
  const SourceLoc loc = pattern.arguments.token.loc;
  const Bindings own = BindArguments(p, loc, Symbol::kNone, pattern, deducer.arguments());
  if (own.scope == ScopeId::kNone) return std::nullopt;
  const Replay replay(p, {written.start, own.scope, written.row_major});
  const Template& primary = p[TemplateId{p[instance].of.id}];
  const std::span<const TemplateArgument> substituted = ParseTemplateArguments(p);
  if (AnyFailed(substituted)) return std::nullopt;
  const Bindings named = BindArguments(p, loc, primary.name, *primary.declaration, substituted);
  if (named.scope == ScopeId::kNone || !SameArguments(p, named.arguments, actuals))
    return std::nullopt;
  return Match{own.scope, deducer.specificity()};
}

}  // namespace shale::hlsl
