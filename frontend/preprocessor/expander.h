#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "frontend/preprocessor/macros.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/list.h"

namespace shale::pp {

struct Context;

// Replaces macros, as C++ does. It reads the expansions under way, and after them the files.
class Expander {
 public:
  Expander(Context& context, Arena& arena)
      : context_(context), frames_(arena), arguments_(arena), spare_buffers_(arena) {}

  // Whether the next token comes from a file.
  bool idle() const { return frames_.empty(); }

  Token Next() { return Expand(NextUnexpanded()); }
  Token NextUnexpanded();
  // Returns the first token of what `token`, which was just read, expands to, or the one after
  // that.
  Token Expand(Token token);
  // Forgets what is left of the expansions under way.
  void Abandon();

 private:
  using Buffer = List<Token>;

  // Tokens that are yet to be read.
  struct Frame {
    const Token* next;
    const Token* end;
    uint32_t shift = 0;        // Added to their locations.
    bool is_argument = false;  // Reading stops at its end.
    Macro* macro = nullptr;    // Not expanded again until the frame is left.
    Buffer* buffer = nullptr;  // Holds the tokens, unless they are a macro's own.
  };
  struct Argument {
    std::span<const Token> written;
    Buffer* expanded = nullptr;  // Made when first needed.
  };
  struct Use {
    Token name;
    Macro& macro;
    uint32_t first_argument = 0;
    uint32_t shift = 0;
  };

  // Returns false if `name` is not a use of the macro after all.
  bool Enter(Token name, Macro& macro);
  Token ExpandPredefined(Token name, const Macro& macro);
  bool ReadFeatureTest(Token name);
  bool Begin(Use& use);
  void EnterCall(Use use);

  bool TakeLeftParen();
  bool CollectArguments(const Use& use, Buffer& tokens);
  bool SplitArguments(const Use& use, std::span<const Token> tokens);
  size_t SplitAtCommas(const Use& use, std::span<const Token> tokens, bool braces_nest);
  std::span<const Token> Expanded(const Use& use, Token parameter);

  void Substitute(const Use& use);
  void AppendOperand(const Use& use, size_t& index, bool as_written, Buffer& out);

  bool Spend(size_t tokens, SourceLoc loc);
  Buffer* TakeBuffer();
  void PopFrame();

  Context& context_;
  List<Frame> frames_;
  List<Argument> arguments_;  // Of all the calls under way.
  List<Buffer*> spare_buffers_;
  uint64_t spent_ = 0;
  uint32_t counter_ = 0;
};

}  // namespace shale::pp
