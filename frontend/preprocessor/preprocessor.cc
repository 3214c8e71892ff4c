#include "frontend/preprocessor/preprocessor.h"

#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/files.h"
#include "frontend/preprocessor/lexer.h"
#include "frontend/preprocessor/options.h"
#include "frontend/preprocessor/rules.h"
#include "frontend/preprocessor/stray.h"
#include "frontend/preprocessor/token.h"
#include "middle/base/compilation.h"
#include "middle/base/source_loc.h"
#include "middle/base/sources.h"

namespace shale::pp {
namespace {

bool IsQuoted(const Context& context, Token token) {
  const char first = context.compilation.names.Text(token.symbol()).front();
  return first == '"' || first == '\'';
}

// Expands `token`, which was just read, and passes over what a parser must not see.
[[gnu::noinline]] Token Finish(Context& context, Token token) {
  for (token = context.expander.Expand(token);; token = context.expander.Next()) {
    if (context.diagnostics.stopped()) return {.loc = token.loc};
    if (token.is(TokenKind::kUnexpandable)) token.kind = TokenKind::kIdentifier;
    if (token.kind < TokenKind::kHash || token.is(TokenKind::kDirective)) return token;
    // Preprocessed text may be meant for some other tool, to which `@` or `$` means something.
    if (context.keeps_directives && token.is(TokenKind::kStray) && !IsQuoted(context, token))
      return token;
    ReportStray(context.compilation, token);
  }
}

}  // namespace

Context::Context(Compilation& compilation, Language language, FileId main_file,
                 const Options& options, Host& host)
    : compilation(compilation),
      diagnostics(compilation.diagnostics),
      options(options),
      host(host),
      rules{.compilation = compilation,
            .language = language,
            .relaxed_errors = options.relaxed_errors},
      lexer(rules, CopyWithPadding(compilation.arena, ""), compilation.sources[main_file].start),
      macros(rules, host),
      expander(*this, compilation.arena),
      main_file(main_file),
      suspended(compilation.arena),
      guards(compilation.arena),
      conditionals(compilation.arena),
      line(compilation.arena),
      parameter_numbers(compilation.arena) {
  rules.has_include = rules.has_named_lines = !rules.glsl() || !options.include_needs_extension;
}

Preprocessor::Preprocessor(Compilation& compilation, Language language, FileId file,
                           const Options& options, Host& host)
    : context_(*compilation.arena.New<Context>(compilation, language, file, options, host)) {}

Token Preprocessor::Next() {
  Context& context = context_;
  if (context.diagnostics.stopped()) return {.loc = context.lexer.loc()};
  if (!context.expander.idle()) return Finish(context, context.expander.NextUnexpanded());
  const Token token = context.lexer.Next();
  const bool is_plain = token.is(TokenKind::kIdentifier)
                            ? !context.macros.MayBeMacro(token.symbol())
                            : !token.is(TokenKind::kEnd) && token.kind < TokenKind::kHash;
  return is_plain ? token : Finish(context, NextFromFiles(context, token));
}

void Preprocessor::KeepDirectives() { context_.keeps_directives = true; }

const Rules& Preprocessor::rules() const { return context_.rules; }

FileId Preprocessor::file() const { return context_.main_file; }

}  // namespace shale::pp
