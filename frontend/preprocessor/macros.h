#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/preprocessor/preprocessor.h"
#include "frontend/preprocessor/rules.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/names.h"
#include "middle/base/store.h"

namespace shale::pp {

enum class MacroKind : uint8_t {
  kUndefined,
  kObject,
  kFunction,
  // The rest are predefined, and have no place in the source.
  kConstant,  // The body is one token.
  kLine,
  kFile,
  kCounter,
  kHasFeature,
};

struct Macro {
  MacroKind kind = MacroKind::kUndefined;
  bool variadic = false;       // The last parameter takes all the remaining arguments.
  bool has_operators = false;  // `#` or `##`.
  bool expanding = false;
  SourceLoc loc = SourceLoc::kNone;
  std::span<const Symbol> parameters;
  std::span<const Token> body;

  bool is_predefined() const { return kind >= MacroKind::kConstant; }
};

// The macros by name. A predefined one is made when its name is first met.
class MacroTable {
 public:
  MacroTable(const Rules& rules, Host& host)
      : rules_(rules),
        names_(rules.compilation.names),
        host_(host),
        macros_(rules.compilation.arena) {}

  // A quick test that most identifiers fail.
  bool MayBeMacro(Symbol name) const {
    if (const Macro* macro = macros_.Get(name)) return macro != &undefined_;
    const char first = *names_.Text(name).data();
    return first == 'G' || first == '_' || first == 'V';
  }
  // Returns null for a name that is not defined.
  Macro* Find(Symbol name);

  void Define(Symbol name, const Macro& macro);
  void Undefine(Symbol name) { macros_[name] = &undefined_; }

 private:
  Macro Predefined(Symbol name);

  const Rules& rules_;
  Names& names_;
  Host& host_;
  SideTable<Symbol, Macro*> macros_;
  Macro undefined_;
};

// Makes a token that is not in the source.
Token MakeToken(Compilation& compilation, TokenKind kind, std::string_view text, SourceLoc loc);
Token MakeNumber(Compilation& compilation, uint32_t value, SourceLoc loc);

}  // namespace shale::pp
