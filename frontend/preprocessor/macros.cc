#include "frontend/preprocessor/macros.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "frontend/preprocessor/characters.h"
#include "frontend/preprocessor/lexer.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/compilation.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"

namespace shale::pp {

Token MakeToken(Compilation& compilation, TokenKind kind, std::string_view text, SourceLoc loc) {
  Symbol symbol = compilation.names.Find(text);
  if (symbol == Symbol::kNone) symbol = compilation.names.InternCopy(text);
  return {kind, false, PayloadOf(compilation, symbol, loc), loc};
}

Token MakeNumber(Compilation& compilation, uint32_t value, SourceLoc loc) {
  return MakeToken(compilation, TokenKind::kNumber, std::to_string(value), loc);
}

Macro* MacroTable::Find(Symbol name) {
  if (!MayBeMacro(name)) return nullptr;
  if (macros_.Get(name) == nullptr) {
    const Macro macro = Predefined(name);
    macro.kind == MacroKind::kUndefined ? Undefine(name) : Define(name, macro);
  }
  return macros_[name] == &undefined_ ? nullptr : macros_[name];
}

void MacroTable::Define(Symbol name, const Macro& macro) {
  macros_[name] = rules_.compilation.arena.New<Macro>(macro);
}

Macro MacroTable::Predefined(Symbol name) {
  const std::string_view text = names_.Text(name);
  if (!text.starts_with("GL_") && !text.starts_with("__") && text != "VULKAN") return {};
  if (text == "__LINE__") return {.kind = MacroKind::kLine};
  if (text == "__FILE__") return {.kind = MacroKind::kFile};
  if (text == "__COUNTER__" && !rules_.glsl()) return {.kind = MacroKind::kCounter};
  if (text == "__has_feature" && !rules_.glsl()) return {.kind = MacroKind::kHasFeature};

  Compilation& compilation = rules_.compilation;
  Token token;
  if (text == "__VERSION__" && rules_.glsl()) {
    token = MakeNumber(compilation, rules_.dialect.version, SourceLoc::kNone);
  } else {
    const std::string_view value = host_.Predefined(text);
    if (value.empty()) return {};
    token = MakeToken(compilation, IsDigit(value[0]) ? TokenKind::kNumber : TokenKind::kIdentifier,
                      value, SourceLoc::kNone);
  }
  return {.kind = MacroKind::kConstant, .body = compilation.arena.Copy({token})};
}

}  // namespace shale::pp
