// The parser's place in the stream of tokens, and how it gets going again after a syntax error.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/glsl/check/keywords.h"
#include "frontend/glsl/context.h"
#include "frontend/preprocessor/preprocessor.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/list.h"
#include "middle/base/store.h"

namespace shale::glsl {

using pp::TokenKind;

// A syntax error halts the parser: it seems to be at the end of the input, so every rule winds up
// in silence, until one that parses a list of statements, members or declarations calls Recover.
//
// The parser is one token ahead, and directives apply as soon as they are passed. So a rule does
// its checks before it consumes its last token.
class Parser {
 public:
  Parser(Context& context, pp::Preprocessor& preprocessor, pp::Token first);

  pp::Token token() const { return token_; }
  SourceLoc loc() const { return token_.loc; }
  // What the current token is in this dialect. kNone for any that is not a word.
  Keyword keyword() const { return word_.keyword; }
  // For a keyword other than kExtensionType.
  const KeywordRow& keyword_row() const { return AllKeywords()[word_.row]; }

  bool At(TokenKind kind) const { return token_.is(kind); }
  bool At(Keyword keyword) const { return word_.keyword == keyword; }
  bool AtEnd() const { return At(TokenKind::kEnd); }
  bool AtName() const { return At(TokenKind::kIdentifier) && word_.keyword <= Keyword::kReserved; }
  // The token after the current one.
  pp::Token Peek();

  // Consumes the current token, and reports it if it is a keyword that is not available here.
  void Advance() {
    if (word_.needs_check) [[unlikely]]
      CheckWord();
    Skip();
  }
  // As Advance, for a word that does not stand as a keyword.
  void Skip() {
    token_ = has_peeked_ ? peeked_ : preprocessor_.Next();
    has_peeked_ = false;
    Classify();
  }

  // Takes the current name for a keyword that is not available, which Advance then reports.
  void Reinterpret(const KeywordRow& row) {
    word_ = {row.keyword, true, static_cast<uint16_t>(&row - AllKeywords().data())};
  }

  template <typename Kind>
  bool Accept(Kind kind) {
    if (!At(kind)) return false;
    Advance();
    return true;
  }
  // Each halts if the token is another. ExpectName then gives none.
  bool Expect(TokenKind kind) {
    if (Accept(kind)) return true;
    FailExpecting(kind);
    return false;
  }
  Symbol ExpectName();

  // Reports "expected `what`" and halts, unless it has already.
  [[gnu::cold]] void Fail(std::string_view what);
  // Halts for good, after a fatal error.
  void Stop();
  bool halted() const { return halted_; }
  uint32_t syntax_errors() const { return syntax_errors_; }
  // Goes on after the next `;` or braced group, or before the `}` that closes the current one.
  [[gnu::cold]] void Recover();
  // Goes on after the `)` that closes the head of a statement, or before a brace.
  [[gnu::cold]] void RecoverFromHead();

  Context& context;
  // The items of the lists that are being parsed, outermost first. See Pending.
  List<ast::ExprId> expressions;
  List<ast::StmtId> statements;
  List<ast::Member> members;
  ast::ExprId last_literal = ast::ExprId::kNone;

 private:
  struct Word {
    Keyword keyword = Keyword::kNone;
    bool needs_check = false;
    uint16_t row = 0;
  };
  struct KnownWord {
    Word word;
    uint32_t generation = 0;  // Of the extensions, when it was looked up.
  };

  void Classify() {
    word_ = {};
    if (!At(TokenKind::kIdentifier)) return;
    KnownWord& known = words_[token_.symbol()];
    if (known.generation != context.directives.generation) known = LookUp(token_.symbol());
    word_ = known.word;
  }
  KnownWord LookUp(Symbol name) const;
  void CheckWord();
  [[gnu::cold]] void FailExpecting(TokenKind kind);
  void Halt();
  bool Resume();

  pp::Preprocessor& preprocessor_;
  SideTable<Symbol, KnownWord> words_;
  pp::Token token_;
  Word word_;
  pp::Token peeked_;
  pp::Token halted_at_;
  uint32_t syntax_errors_ = 0;
  bool has_peeked_ = false;
  bool halted_ = false;
};

// The items of one list, kept on a stack that all lists of the kind share.
template <typename T>
class Pending {
 public:
  explicit Pending(List<T>& stack) : stack_(stack), start_(stack.size()) {}
  Pending(const Pending&) = delete;
  Pending& operator=(const Pending&) = delete;
  ~Pending() { stack_.resize(start_); }

  void Add(const T& item) { stack_.push_back(item); }
  void AddFrom(auto make) { stack_.push_back_from(make); }
  std::span<const T> items() const { return stack_.span().subspan(start_); }

 private:
  List<T>& stack_;
  uint32_t start_;
};

// Counts a selection or a loop while it lives.
class InControlFlow {
 public:
  explicit InControlFlow(Context& context) : flow_(context.flow) { ++flow_.depth; }
  InControlFlow(const InControlFlow&) = delete;
  InControlFlow& operator=(const InControlFlow&) = delete;
  ~InControlFlow() { --flow_.depth; }

 private:
  Flow& flow_;
};

// A NestingGuard that stops the parser.
class Descent {
 public:
  explicit Descent(Parser& parser) : guard_(parser.context.compilation, parser.loc()) {
    if (guard_.too_deep()) parser.Stop();
  }
  bool too_deep() const { return guard_.too_deep(); }

 private:
  NestingGuard guard_;
};

}  // namespace shale::glsl
