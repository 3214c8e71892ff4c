#include "frontend/hlsl/parser/skimming.h"

#include "frontend/hlsl/parser/lookup.h"
#include "frontend/hlsl/parser/names.h"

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
      is_dependent = !entity;
    }
    if (is_template && p.tokens.At(TokenKind::kLess)) {
      SkipAngles(p);
      is_dependent = true;
    }
    is_first = false;
  } while (p.tokens.Accept(TokenKind::kColonColon));
}

}  // namespace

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

void SkipTypePrefix(Parser& p) {
  for (SkipAttributes(p);; SkipAttributes(p)) {
    const Keyword word = p.tokens.keyword();
    const bool precedes_word = p.tokens.Peek().is(TokenKind::kIdentifier);
    const bool is_prefix = IsContextual(word) || IsTypeKeyword(word)
                               ? precedes_word && word != Keyword::kAuto
                               : IsModifier(word);
    if (!is_prefix) return;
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
