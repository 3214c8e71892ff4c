#include "frontend/glsl/parse/parser.h"

#include <cstdint>
#include <string_view>

#include "frontend/glsl/builtins/builtins.h"
#include "middle/base/diagnostics.h"

namespace shale::glsl {

using Text = std::string_view;

Parser::Parser(Context& context, pp::Preprocessor& preprocessor, pp::Token first)
    : context(context),
      expressions(context.arena, 32),
      statements(context.arena, 32),
      members(context.arena),
      preprocessor_(preprocessor),
      words_(context.arena, 128),
      token_(first) {
  Classify();
}

Parser::KnownWord Parser::LookUp(Symbol name) const {
  KnownWord known{.generation = context.directives.generation};
  const KeywordRow* row = FindKeyword(context.compilation.names, name);
  if (row == nullptr) {
    if (FindExtensionType(context, name) != nullptr) known.word.keyword = Keyword::kExtensionType;
  } else if (IsKeywordIn(*row, context.dialect)) {
    const bool is_plain = row->keyword != Keyword::kReserved && context.Has(row->availability) &&
                          context.dialect.warned.empty();
    known.word = {row->keyword, !is_plain, static_cast<uint16_t>(row - AllKeywords().data())};
  }
  return known;
}

void Parser::CheckWord() {
  constexpr Error<Symbol> kReserved{"reserved-word", "'{0}' is a reserved word"};
  if (At(Keyword::kReserved)) return context.Report(loc(), kReserved, token_.symbol());
  context.Require(keyword_row().availability, loc(), keyword_row().name);
}

pp::Token Parser::Peek() {
  if (halted_) return token_;
  if (!has_peeked_) peeked_ = preprocessor_.Next();
  has_peeked_ = true;
  return peeked_;
}

Symbol Parser::ExpectName() {
  if (!AtName()) {
    Fail("a name");
    return Symbol::kNone;
  }
  const Symbol name = token_.symbol();
  Advance();
  return name;
}

void Parser::FailExpecting(TokenKind kind) {
  Fail(context.arena.Join({"'", pp::Spelling(kind), "'"}));
}

void Parser::Fail(Text what) {
  constexpr Error<Text, Text, Text> kExpected{"syntax", "expected {0}, but found {1}'{2}'"};
  constexpr Error<Text> kEnded{"syntax", "expected {0}, but the file ends here"};
  if (halted_) return;
  if (AtEnd()) {
    context.Report(loc(), kEnded, what);
  } else {
    context.Report(loc(), kExpected, what, At(Keyword::kNone) ? "" : "the keyword ",
                   pp::Spelling(context.compilation.names, token_));
  }
  Halt();
}

void Parser::Halt() {
  ++syntax_errors_;
  halted_ = true;
  halted_at_ = token_;
  token_ = {.kind = TokenKind::kEnd, .loc = token_.loc};
  word_ = {};
}

void Parser::Stop() {
  Halt();
  halted_at_ = token_;
}

// At the end of the input, the parser stays halted.
bool Parser::Resume() {
  if (!halted_ || halted_at_.is(TokenKind::kEnd)) return false;
  halted_ = false;
  token_ = halted_at_;
  Classify();
  return true;
}

void Parser::Recover() {
  if (!Resume()) return;
  for (uint32_t depth = 0; !AtEnd();) {
    const TokenKind kind = token_.kind;
    if (kind == TokenKind::kRightBrace && depth == 0) return;
    Skip();
    if (kind == TokenKind::kLeftBrace) ++depth;
    if (kind == TokenKind::kSemicolon && depth == 0) return;
    // What follows the braces of a struct, a block or an initialiser is part of the same
    // declaration.
    if (kind == TokenKind::kRightBrace && --depth == 0 && !At(TokenKind::kSemicolon) &&
        !At(TokenKind::kComma) && !At(Keyword::kElse) &&
        !(AtName() && Peek().is(TokenKind::kSemicolon))) {
      return;
    }
  }
  Halt();
}

void Parser::RecoverFromHead() {
  if (!Resume()) return;
  for (uint32_t depth = 1; depth != 0 && !At(TokenKind::kLeftBrace) && !At(TokenKind::kRightBrace);
       Skip()) {
    if (AtEnd()) return Halt();
    if (At(TokenKind::kLeftParen)) ++depth;
    if (At(TokenKind::kRightParen)) --depth;
  }
}

}  // namespace shale::glsl
