#include "frontend/preprocessor/version.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "frontend/preprocessor/characters.h"
#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/directives.h"
#include "frontend/preprocessor/lexer.h"
#include "frontend/preprocessor/literals.h"
#include "frontend/preprocessor/preprocessor.h"
#include "frontend/preprocessor/rules.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/diagnostics.h"
#include "middle/base/names.h"
#include "middle/base/scalar.h"
#include "middle/base/sources.h"
#include "middle/base/store.h"

namespace shale::pp {
namespace {

constexpr Error<> kExpectedVersion{"expected-version", "#version needs a number, such as 450"};
constexpr Error<> kBadExtensionSyntax{"extension-syntax",
                                      "write this as '#extension name : behavior'"};
constexpr Error<std::string_view> kUnknownBehavior{
    "extension-behavior", "'{0}' is not one of 'require', 'enable', 'warn' and 'disable'"};

// In the order of ExtensionBehavior.
constexpr char kBehaviorNames[][8] = {"disable", "warn", "enable", "require"};

// Leaves `lexer` after the word `version`, and returns the location of the `#`.
SourceLoc FindVersion(const Names& names, Lexer& lexer) {
  while (lexer.SkipToDirective()) {
    const SourceLoc loc{Raw(lexer.loc()) - 1};
    lexer.BeginDirective();
    if (names.Text(lexer.Next().symbol()) == "version") return loc;
    lexer.EndDirective();
  }
  return SourceLoc::kNone;
}

void ReadVersion(Context& context, Lexer& lexer, VersionDirective& directive) {
  Token token = lexer.Next();
  if (token.is(TokenKind::kNumber)) {
    const Number number = ParseNumber(context.compilation, Language::kGlsl, token);
    if (number.kind == ScalarKind::kInt) directive.number = static_cast<uint32_t>(number.integer);
  }
  if (directive.number == 0) return context.diagnostics.Report(token.loc, kExpectedVersion);
  token = lexer.Next();
  if (token.is(TokenKind::kIdentifier)) {
    directive.profile = context.compilation.names.Text(token.symbol());
    token = lexer.Next();
  }
  ExpectEndOfLine(context, token, "version");
}

void NoteExtension(Context& context, std::string_view name, bool enabled) {
  Rules& rules = context.rules;
  const bool all = name == "all";
  if (all || name == "GL_ARB_shading_language_420pack") rules.has_420pack = enabled;
  if (name == "GL_EXT_spirv_intrinsics") rules.has_spirv_intrinsics = enabled;

  const bool includes =
      all || name == "GL_GOOGLE_include_directive" || name == "GL_ARB_shading_language_include";
  const bool by_default = !context.options.include_needs_extension;
  if (includes) rules.has_include = enabled || by_default;
  if (includes || name == "GL_GOOGLE_cpp_style_line_directive") {
    rules.has_named_lines = enabled || by_default;
    rules.file_is_string = enabled && !all;
  }
}

}  // namespace

Token SettleVersion(Context& context) {
  const SourceFile& file = context.compilation.sources[context.main_file];
  const uint32_t after_byte_order_mark = Raw(context.lexer.loc()) - Raw(file.start);
  // Until the version is known, what lies before it is read by the most lenient rules.
  context.rules.dialect.version = ~0u;
  context.lexer.SkipEmptyLines();

  VersionDirective directive{.loc = file.start};
  Lexer lexer = context.lexer;
  const size_t reported = context.diagnostics.all().size();
  const SourceLoc loc = FindVersion(context.compilation.names, lexer);
  context.diagnostics.Truncate(reported);  // The text is read again.
  if (loc != SourceLoc::kNone) {
    const std::string_view before =
        file.text.substr(0, Raw(loc) - Raw(file.start)).substr(after_byte_order_mark);
    directive.loc = loc;
    directive.on_first_line = std::ranges::all_of(before, IsBlank);
    ReadVersion(context, lexer, directive);
  }
  context.rules.dialect = context.host.OnVersion(directive);
  if (loc != context.lexer.loc()) return {};
  context.lexer = lexer;
  return KeepDirective(context, loc);
}

void Extension(Context& context) {
  const Names& names = context.compilation.names;
  const Token name = context.lexer.Next();
  const Token colon = context.lexer.Next();
  const Token word = context.lexer.Next();
  if (!name.is(TokenKind::kIdentifier) || !colon.is(TokenKind::kColon) ||
      !word.is(TokenKind::kIdentifier)) {
    return context.diagnostics.Report(name.loc, kBadExtensionSyntax);
  }
  const std::string_view text = names.Text(word.symbol());
  const auto* found = std::find(std::begin(kBehaviorNames), std::end(kBehaviorNames), text);
  if (found == std::end(kBehaviorNames))
    return context.diagnostics.Report(word.loc, kUnknownBehavior, text);
  ExpectEndOfLine(context, context.lexer.Next(), "extension");

  const auto behavior = static_cast<ExtensionBehavior>(found - kBehaviorNames);
  NoteExtension(context, names.Text(name.symbol()), behavior != ExtensionBehavior::kDisable);
  // Whether the extension exists is a matter for whatever compiles the preprocessed text.
  if (!context.keeps_directives)
    context.host.OnExtension(name.loc, names.Text(name.symbol()), behavior);
}

}  // namespace shale::pp
