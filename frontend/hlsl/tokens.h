#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/hlsl/keywords.h"
#include "frontend/hlsl/options.h"
#include "frontend/preprocessor/preprocessor.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/compilation.h"
#include "middle/base/list.h"
#include "middle/base/store.h"

namespace shale::hlsl {

using pp::Token;
using pp::TokenKind;

// The parser's view of the preprocessor's output. It can look ahead, and go back to read a method
// or a template again.
class Tokens {
 public:
  struct Position {
    uint32_t index = 0;
    Token token;  // Differs from the one at `index` once half of a `>>` is taken.
  };

  Tokens(Compilation& compilation, pp::Preprocessor& source, const Options& options);

  // Reads the first token.
  void Start() { Load(); }

  Token current() const { return current_; }
  TokenKind kind() const { return current_.kind; }
  Keyword keyword() const { return keyword_; }
  SourceLoc loc() const { return current_.loc; }
  bool At(TokenKind kind) const { return current_.kind == kind; }
  bool At(Keyword keyword) const { return keyword_ == keyword; }
  // Whether the token is an identifier that may be declared.
  bool AtName() const { return At(TokenKind::kIdentifier) && CanBeName(keyword_); }
  // Whether the token is this identifier, for the words that are special in one place alone.
  bool AtWord(std::string_view word) const;
  // Whether the input has ended, or the diagnostics have.
  bool AtEnd() const { return At(TokenKind::kEnd) || compilation_.diagnostics.stopped(); }

  Token Peek(uint32_t ahead = 1) {
    while (index_ + ahead >= buffer_.size()) Fill();
    return buffer_[index_ + ahead];
  }
  Keyword KeywordOf(Token token) {
    if (!token.is(TokenKind::kIdentifier)) return Keyword::kNone;
    const uint8_t known = keywords_.Get(token.symbol());
    return known != 0 ? static_cast<Keyword>(known - 1) : Classify(token.symbol());
  }
  bool IsName(Token token) {
    return token.is(TokenKind::kIdentifier) && CanBeName(KeywordOf(token));
  }

  Token Take() {
    const Token taken = current_;
    ++index_;
    Load();
    return taken;
  }
  template <typename KindOrKeyword>
  bool Accept(KindOrKeyword wanted) {
    if (!At(wanted)) return false;
    Take();
    return true;
  }
  // Takes a `>`, even if it is only the start of a `>>` or `>=`.
  bool AcceptClosingAngle();

  // Each reports a syntax error, and starts recovery, if the token is another.
  bool Expect(TokenKind kind) { return Accept(kind) || Missing(kind); }
  Symbol ExpectName();
  // Reports that `what` should be here, unless a syntax error is already being recovered from.
  [[gnu::cold]] void Expected(std::string_view what);

  // After a syntax error, the parser unwinds to a statement or declaration and calls Recover, which
  // skips the rest of it. `start` is where that began.
  bool recovering() const { return recovering_; }
  bool had_syntax_error() const { return had_syntax_error_; }
  void set_recovering(bool recovering) { recovering_ = recovering; }
  void Recover(Position start);

  // Skips the bracket at which the stream stands, with all up to its partner.
  void SkipBracketed();

  Position position() const { return {index_, current_}; }
  // `position` must be in the declaration being read, or in one during which Keep was called.
  void Seek(Position position) {
    index_ = position.index;
    current_ = position.token;
    keyword_ = KeywordOf(current_);
  }
  void Keep() { kept_ = index_ > kept_ ? index_ : kept_; }
  // Forgets the tokens already taken, but those that are kept. Call it between declarations.
  void Release();

 private:
  static bool CanBeName(Keyword word) { return word == Keyword::kNone || IsContextual(word); }

  void Load() {
    if (index_ >= buffer_.size()) Fill();
    current_ = buffer_[index_];
    keyword_ = KeywordOf(current_);
  }
  void Fill();
  Keyword Classify(Symbol name);
  [[gnu::cold]] bool Missing(TokenKind kind);

  Token current_;
  Keyword keyword_ = Keyword::kNone;
  bool recovering_ = false;
  bool had_syntax_error_ = false;
  uint32_t index_ = 0;
  uint32_t kept_ = 0;
  List<Token> buffer_;
  SideTable<Symbol, uint8_t> keywords_;  // One more than the Keyword, once it is known.
  pp::Preprocessor& source_;
  Compilation& compilation_;
  const Options& options_;
};

}  // namespace shale::hlsl
