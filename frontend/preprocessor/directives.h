#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/source_loc.h"

namespace shale::pp {

enum class Directive : uint8_t {
  kUnknown,
  kIf,
  kIfdef,
  kIfndef,
  kElif,
  kElse,
  kEndif,
  kDefine,
  kUndef,
  kInclude,
  kLine,
  kPragma,
  kError,
  kWarning,
  kVersion,
  kExtension,
};

// The directive that `name`, the token after a `#`, starts.
Directive DirectiveOf(const Context& context, Token name);

// Obeys the line whose `#` was just read. Returns a kDirective token if the line is to be kept.
Token ObeyDirective(Context& context, SourceLoc loc);

// Reports `token` unless it ends the line.
void ExpectEndOfLine(Context& context, Token token, std::string_view directive);
// Passes over the rest of the line, and of the macros used in it.
void EndDirective(Context& context);
// As EndDirective. If directives are kept, returns the line that started at `loc` as a token.
Token KeepDirective(Context& context, SourceLoc loc);

}  // namespace shale::pp
