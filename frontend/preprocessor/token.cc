#include "frontend/preprocessor/token.h"

#include <string_view>

#include "frontend/preprocessor/punctuation.h"
#include "middle/base/names.h"

namespace shale::pp {

std::string_view Spelling(TokenKind kind) {
  for (const Punctuator& punctuator : kPunctuators) {
    if (punctuator.kind == kind) return punctuator.text;
  }
  return {};
}

std::string_view Spelling(const Names& names, Token token) {
  return token.symbol() == Symbol::kNone ? Spelling(token.kind) : names.Text(token.symbol());
}

}  // namespace shale::pp
