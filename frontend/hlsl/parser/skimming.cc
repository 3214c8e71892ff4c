#include "frontend/hlsl/parser/skimming.h"

#include "frontend/hlsl/parser/lookup.h"
#include "frontend/hlsl/parser/names.h"
#include "frontend/hlsl/parser/types.h"

namespace shale::hlsl {
namespace {

// As in C++, a member of something that depends on a parameter is a template only if it says so.
void SkipName(Parser& p) {
  bool is_first = !p.tokens.Accept(TokenKind::kColonColon);
  bool is_dependent = false;
  do {
    bool is_template = p.tokens.Accept(Keyword::kTemplate) || (!is_first && !is_dependent);
    if (!p.tokens.At(TokenKind::kIdentifier)) return;
    const Symbol symbol = p.tokens.Take().symbol();
    if (is_first) {
      const Entity entity = Lookup(p, symbol);
      is_template = entity.kind == EntityKind::kType || TakesTemplateArguments(p, entity);
      is_dependent = !entity || entity.kind == EntityKind::kPoisoned;
    }
    if (is_template && p.tokens.At(TokenKind::kLess)) {
      SkipAngles(p);
      is_dependent = true;
    }
    is_first = false;
  } while (p.tokens.Accept(TokenKind::kColonColon));
}

}  // namespace

UnboundParameters::UnboundParameters(Parser& p, const Pattern& pattern) : scope_(p.scopes) {
  for (const TemplateParameter& parameter : pattern.parameters) {
    if (parameter.name == Symbol::kNone) continue;
    // Any template will do, as none is instantiated.
    const bool is_template = parameter.kind == ParameterKind::kTemplate;
    p.scopes.Declare(parameter.name,
                     is_template ? MakeEntity(Tag::kVectorTemplate, 0u) : kPoisoned);
  }
}

void SkipItem(Parser& p) {
  switch (p.tokens.kind()) {
    case TokenKind::kLeftParen:
    case TokenKind::kLeftBracket:
    case TokenKind::kLeftBrace:
      return p.tokens.SkipBracketed();
    default:
      if (AtQualifiedName(p)) return SkipName(p);
      p.tokens.Take();
  }
}

Name SkimName(Parser& p) {
  Name name;
  if (p.tokens.Accept(TokenKind::kColonColon)) name.qualifier = kGlobalScope;
  while (p.tokens.AtName()) {
    name.symbol = p.tokens.Take().symbol();
    name.entity = name.qualifier == ScopeId::kNone ? Lookup(p, name.symbol)
                                                   : FindIn(p, name.qualifier, name.symbol);
    const ScopeId inner = ScopeOf(p, name.entity);
    if (inner == ScopeId::kNone || !p.tokens.Accept(TokenKind::kColonColon)) break;
    name.qualifier = inner;
  }
  return name;
}

void SkipAngles(Parser& p) {
  const NestingGuard guard(p.compilation, p.tokens.Take().loc);
  if (guard.too_deep()) return;
  do {
    SkipToSeparator(p);
  } while (p.tokens.Accept(TokenKind::kComma));
  if (!p.tokens.AcceptClosingAngle()) p.tokens.Expected("'>'");
}

void SkipAttributes(Parser& p) {
  while (p.tokens.At(TokenKind::kLeftBracket)) p.tokens.SkipBracketed();
}

Modifiers SkipTypePrefix(Parser& p) {
  Modifiers modifiers;
  for (SkipAttributes(p);; SkipAttributes(p)) {
    const Keyword word = p.tokens.keyword();
    const bool precedes_word = p.tokens.Peek().is(TokenKind::kIdentifier);
    const bool is_prefix = IsContextual(word) || IsTypeKeyword(word)
                               ? precedes_word && word != Keyword::kAuto
                               : IsModifier(word);
    if (!is_prefix) return modifiers;
    modifiers.Add(ModifiersOf(word));
    p.tokens.Take();
  }
}

bool AtSeparator(const Parser& p) {
  switch (p.tokens.kind()) {
    case TokenKind::kComma:
    case TokenKind::kGreater:
    case TokenKind::kGreaterGreater:
    case TokenKind::kRightParen:
    case TokenKind::kRightBrace:
    case TokenKind::kSemicolon:
      return true;
    default:
      return p.tokens.AtEnd();
  }
}

void SkipToSeparator(Parser& p) {
  while (!AtSeparator(p)) SkipItem(p);
}

}  // namespace shale::hlsl
