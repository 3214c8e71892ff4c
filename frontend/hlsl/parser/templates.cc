#include "frontend/hlsl/parser/templates.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "frontend/hlsl/parser/declarations.h"
#include "frontend/hlsl/parser/deduction.h"
#include "frontend/hlsl/parser/functions.h"
#include "frontend/hlsl/parser/instances.h"
#include "frontend/hlsl/parser/lookup.h"
#include "frontend/hlsl/parser/names.h"
#include "frontend/hlsl/parser/skimming.h"
#include "frontend/hlsl/parser/types.h"
#include "frontend/sema/functions.h"

namespace shale::hlsl {
namespace {

constexpr Error<> kOldTemplate{"needs-hlsl-2021", "templates need HLSL 2021"};
constexpr Error<Symbol> kNotATemplate{"not-a-template",
                                      "'{0}' is not a template that could be specialised"};
constexpr Error<Symbol> kNoMatchingTemplate{
    "not-a-template", "no template named '{0}' has an instance with this signature"};
constexpr Error<> kPartialFunction{
    "partial-specialization", "a function template can be overloaded, but not specialised in part"};

// What can be told of a templated declaration without its arguments.
struct Outline {
  TemplateKind kind = TemplateKind::kVariable;
  Name name;
  bool is_specialization = false;
  TemplateId owner = TemplateId::kNone;  // For `S<T>::name`.
};

// A value parameter's name is the last word before its default, unless that is all its type.
Symbol SkimValueParameter(Parser& p) {
  SkipTypePrefix(p);
  if (!AtSeparator(p) && !p.tokens.At(TokenKind::kEqual)) SkipItem(p);
  Symbol name = Symbol::kNone;
  while (!AtSeparator(p) && !p.tokens.At(TokenKind::kEqual)) {
    name = p.tokens.AtName() ? p.tokens.current().symbol() : Symbol::kNone;
    SkipItem(p);
  }
  return name;
}

TemplateParameter SkimParameter(Parser& p) {
  TemplateParameter parameter{.type = p.tokens.position()};
  const bool is_template = p.tokens.Accept(Keyword::kTemplate) && p.tokens.At(TokenKind::kLess);
  if (is_template) SkipAngles(p);
  if (p.tokens.Accept(Keyword::kTypename) || p.tokens.Accept(Keyword::kClass)) {
    if (p.tokens.AtName()) parameter.name = p.tokens.Take().symbol();
    if (AtSeparator(p) || p.tokens.At(TokenKind::kEqual)) {
      parameter.kind = is_template ? ParameterKind::kTemplate : ParameterKind::kType;
    }
  }
  if (parameter.kind == ParameterKind::kValue) {
    p.tokens.Seek(parameter.type);
    parameter.name = SkimValueParameter(p);
  }
  parameter.has_default = p.tokens.Accept(TokenKind::kEqual);
  parameter.default_value = p.tokens.position();
  SkipToSeparator(p);
  return parameter;
}

std::span<TemplateParameter> SkimParameters(Parser& p) {
  p.tokens.Take();
  if (p.tokens.AcceptClosingAngle()) return {};
  List<TemplateParameter> parameters(p.arena, 2);
  do {
    parameters.push_back(SkimParameter(p));
  } while (p.tokens.Accept(TokenKind::kComma));
  if (!p.tokens.AcceptClosingAngle()) p.tokens.Expected("',' or '>'");
  return parameters.span();
}

// Notes the struct template, if any, that qualifies the name, and leaves the stream at its last
// part.
void SkimOwner(Parser& p, Pattern& pattern, Outline& outline) {
  const Position start = p.tokens.position();
  ScopeId within = ScopeId::kNone;
  while (p.tokens.AtName() && outline.owner == TemplateId::kNone) {
    const Symbol symbol = p.tokens.Take().symbol();
    const Entity entity = within == ScopeId::kNone ? Lookup(p, symbol) : FindIn(p, within, symbol);
    const bool has_arguments = TagOf(entity) == Tag::kTemplate && p.tokens.At(TokenKind::kLess);
    pattern.arguments = p.tokens.position();
    if (has_arguments) SkipAngles(p);
    if (!p.tokens.Accept(TokenKind::kColonColon)) break;
    if (has_arguments) outline.owner = TemplateId{entity.id};
    within = ScopeOf(p, entity);
  }
  // In an instance, the owner's arguments are known.
  if (p[p.here.scope].kind == ScopeKind::kBindings) outline.owner = TemplateId::kNone;
  if (outline.owner == TemplateId::kNone) p.tokens.Seek(start);
}

void SkimDeclaredName(Parser& p, Pattern& pattern, Outline& outline) {
  SkimOwner(p, pattern, outline);
  if (outline.owner != TemplateId::kNone) return;
  outline.name = ParseDeclaredName(p);
  outline.is_specialization = p.tokens.At(TokenKind::kLess);
  pattern.arguments = p.tokens.position();
  if (outline.is_specialization) SkipAngles(p);
  pattern.after_name = p.tokens.position();
}

uint32_t CountParameters(Parser& p) {
  uint32_t count = 0;
  p.tokens.Take();
  while (!AtSeparator(p)) {
    SkipToSeparator(p);
    ++count;
    p.tokens.Accept(TokenKind::kComma);
  }
  return count;
}

// Skips to the end of the declaration. Returns whether it has a body or a value.
bool SkipRest(Parser& p, TemplateKind kind) {
  bool has_value = false;
  while (!p.tokens.At(TokenKind::kSemicolon) && !p.tokens.At(TokenKind::kRightBrace) &&
         !p.tokens.AtEnd()) {
    const bool is_body = p.tokens.At(TokenKind::kLeftBrace) && !has_value;
    if (is_body && kind != TemplateKind::kStruct) {
      p.tokens.SkipBracketed();
      return true;
    }
    has_value |= is_body || p.tokens.At(TokenKind::kEqual);
    if (p.tokens.Accept(Keyword::kOperator)) p.tokens.Take();
    SkipItem(p);
  }
  p.tokens.Expect(TokenKind::kSemicolon);
  return has_value;
}

// Whether `struct` starts the declaration of a struct, and not of something of that type.
bool AcceptStructKeyword(Parser& p) {
  const bool is_keyword = p.tokens.At(Keyword::kStruct) || p.tokens.At(Keyword::kClass);
  if (!is_keyword || (p.tokens.IsName(p.tokens.Peek()) && p.tokens.IsName(p.tokens.Peek(2))))
    return false;
  p.tokens.Take();
  SkipAttributes(p);
  return true;
}

Outline SkimDeclaration(Parser& p, Pattern& pattern) {
  const UnboundParameters unbound(p, pattern);
  Outline outline;
  while (p.tokens.Accept(Keyword::kTemplate) && p.tokens.At(TokenKind::kLess)) SkimParameters(p);
  SkipAttributes(p);
  if (AcceptStructKeyword(p)) {
    outline.kind = TemplateKind::kStruct;
  } else if (p.tokens.Accept(Keyword::kUsing)) {
    outline.kind = TemplateKind::kAlias;
  } else {
    SkipTypePrefix(p);
    p.tokens.Accept(Keyword::kDecltype);
    SkipItem(p);
    while (IsModifier(p.tokens.keyword()) && !IsContextual(p.tokens.keyword())) p.tokens.Take();
  }
  SkimDeclaredName(p, pattern, outline);
  if (outline.kind == TemplateKind::kVariable && p.tokens.At(TokenKind::kLeftParen)) {
    outline.kind = TemplateKind::kFunction;
    pattern.arity = CountParameters(p);
    p.tokens.Seek(pattern.after_name);
  }
  if (!p.tokens.recovering()) pattern.is_definition = SkipRest(p, outline.kind);
  return outline;
}

TemplateId AddTemplate(Parser& p, const Outline& outline, const Pattern* pattern) {
  Template made(p.arena);
  made.kind = outline.kind;
  made.name = outline.name.symbol;
  made.loc = outline.name.loc;
  made.declaration = pattern;
  made.definition = pattern->is_definition ? pattern : nullptr;
  return p.templates.Add(made);
}

ScopeId HomeOf(Parser& p, const Name& name) {
  return name.qualifier != ScopeId::kNone ? name.qualifier : NamedScope(p, p.here.scope);
}

bool HaveSameShape(const Pattern& a, const Pattern& b) {
  return a.arity == b.arity &&
         std::ranges::equal(a.parameters, b.parameters, {}, &TemplateParameter::kind,
                            &TemplateParameter::kind);
}

void DeclareFunctionTemplate(Parser& p, const Outline& outline, const Pattern* pattern) {
  if (outline.is_specialization) return p.Report(outline.name.loc, kPartialFunction);
  const OverloadsId set =
      OverloadsNamed(p, HomeOf(p, outline.name), outline.name.symbol, outline.name.loc);
  TemplateId last = TemplateId::kNone;
  uint32_t count = 1;
  for (TemplateId id = p[set].first_template; id != TemplateId::kNone; id = p[id].next_overload) {
    if (pattern->is_definition && p[id].definition == nullptr &&
        HaveSameShape(*p[id].declaration, *pattern)) {
      p[id].definition = pattern;
      return;
    }
    last = id;
    ++count;
  }
  sema::CheckOverloadCount(p, outline.name.loc, outline.name.symbol, count);
  const TemplateId added = AddTemplate(p, outline, pattern);
  (last == TemplateId::kNone ? p[set].first_template : p[last].next_overload) = added;
}

void DeclareOtherTemplate(Parser& p, const Outline& outline, const Pattern* pattern) {
  const Name& name = outline.name;
  const ScopeId home = HomeOf(p, name);
  const Entity earlier = outline.is_specialization && name.qualifier == ScopeId::kNone
                             ? Lookup(p, name.symbol)
                             : FindOwn(p, home, name.symbol);
  Template* same = TagOf(earlier) == Tag::kTemplate ? &p[TemplateId{earlier.id}] : nullptr;
  if (same != nullptr && same->kind != outline.kind) same = nullptr;
  if (outline.is_specialization) {
    if (same == nullptr) return p.Report(name.loc, kNotATemplate, name.symbol);
    if (pattern->is_definition) AddSpecialization(p, TemplateId{earlier.id}, pattern);
  } else if (same == nullptr || (same->definition != nullptr && pattern->is_definition)) {
    const Override there(p.here, {.scope = home});
    DeclareName(p, name.symbol,
                MakeEntity(Tag::kTemplate, AddTemplate(p, outline, pattern), name.loc));
  } else if (pattern->is_definition) {
    same->definition = pattern;
    if (std::ranges::none_of(same->declaration->parameters, &TemplateParameter::has_default)) {
      same->declaration = pattern;
    }
  }
}

// `template<> result name<arguments>(parameters)`, which replaces an instance's body.
void ParseFunctionSpecialization(Parser& p) {
  const Specifiers specifiers = ParseSpecifiers(p);
  Name name = ParseDeclaredName(p);
  if (p.tokens.recovering()) return;
  const Entity entity = FindOwn(p, HomeOf(p, name), name.symbol);
  if (p.tokens.At(TokenKind::kLess)) name.arguments = ParseTemplateArguments(p);
  if (!p.tokens.At(TokenKind::kLeftParen)) return p.tokens.Expected("'('");
  FunctionHeader header = ParseFunctionHeader(p, specifiers, name);
  if (p.tokens.recovering()) return;

  const FunctionId function =
      TagOf(entity) == Tag::kOverloads && !AnyFailed(name.arguments)
          ? DeduceSpecialized(p, OverloadsId{entity.id}, name, header.function)
          : FunctionId::kNone;
  if (function == FunctionId::kNone) {
    p.Report(name.loc, kNoMatchingTemplate, name.symbol);
    return p.tokens.set_recovering(true);
  }
  AttachDetails(p, function, header);
  if (!p.tokens.At(TokenKind::kLeftBrace)) {
    p.tokens.Expect(TokenKind::kSemicolon);
    return;
  }
  AdoptHeader(p, function, header);
  p.lazy_bodies[function]->instance = InstanceId::kNone;
  ParseOrDeferBody(p, function, header.scope);
}

bool HasTemplates(Parser& p, const Name& name) {
  const Entity entity = FindOwn(p, HomeOf(p, name), name.symbol);
  return TagOf(entity) == Tag::kOverloads &&
         p[OverloadsId{entity.id}].first_template != TemplateId::kNone;
}

// After `template<>`, a function or a member has nothing left to wait for. Returns whether the
// declaration is one of those, and has been read.
bool ParseExplicitSpecialization(Parser& p) {
  const Position start = p.tokens.position();
  Pattern pattern;
  const ScopeId scope = p.here.scope;
  const Override concrete(p.here.scope, NewScope(p, ScopeKind::kBindings, scope));
  const Outline outline = p.tokens.At(Keyword::kTemplate) ? Outline() : SkimDeclaration(p, pattern);
  if (p.tokens.recovering()) return true;
  p.tokens.Seek(start);
  p.peeked = {};
  if (outline.kind == TemplateKind::kFunction) {
    const bool is_member = !outline.is_specialization && outline.name.qualifier != ScopeId::kNone &&
                           !HasTemplates(p, outline.name);
    is_member ? ParseDeclaration(p) : ParseFunctionSpecialization(p);
    return true;
  }
  if (outline.is_specialization || outline.kind != TemplateKind::kVariable) return false;
  ParseDeclaration(p);
  return true;
}

}  // namespace

void ParseTemplate(Parser& p) {
  const SourceLoc loc = p.tokens.Take().loc;
  const NestingGuard guard(p.compilation, loc);
  if (guard.too_deep()) return;
  if (p.options.version < LanguageVersion::k2021) p.Tolerate(loc, kOldTemplate);
  if (!p.tokens.At(TokenKind::kLess)) {
    // An explicit instantiation. Instances are made where they are used.
    SkipRest(p, TemplateKind::kVariable);
    return;
  }
  Pattern* pattern = p.arena.New<Pattern>();
  pattern->parameters = SkimParameters(p);
  if (p.tokens.recovering() || (pattern->parameters.empty() && ParseExplicitSpecialization(p)))
    return;
  pattern->declaration = p.Here();
  const Outline outline = SkimDeclaration(p, *pattern);
  p.tokens.Keep();
  if (p.tokens.recovering()) return;
  if (outline.owner != TemplateId::kNone) return AddOutsideMember(p, outline.owner, pattern);
  if (outline.kind == TemplateKind::kFunction) return DeclareFunctionTemplate(p, outline, pattern);
  DeclareOtherTemplate(p, outline, pattern);
}

}  // namespace shale::hlsl
