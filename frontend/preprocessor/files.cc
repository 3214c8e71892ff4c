#include "frontend/preprocessor/files.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "frontend/preprocessor/characters.h"
#include "frontend/preprocessor/conditionals.h"
#include "frontend/preprocessor/context.h"
#include "frontend/preprocessor/directives.h"
#include "frontend/preprocessor/lexer.h"
#include "frontend/preprocessor/macros.h"
#include "frontend/preprocessor/options.h"
#include "frontend/preprocessor/stray.h"
#include "frontend/preprocessor/token.h"
#include "frontend/preprocessor/version.h"
#include "middle/base/diagnostics.h"
#include "middle/base/encoding.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"
#include "middle/base/sources.h"

namespace shale::pp {
namespace {

// Each file counts as this much larger, which bounds the number of inclusions too.
constexpr uint64_t kCostOfFile = 2048;

constexpr Error<uint32_t> kTooMuchSource{"limit-source-bytes",
                                         "the source is larger than the limit of {0} bytes"};
constexpr Error<uint32_t> kIncludesTooDeep{
    "limit-include-depth", "includes are nested deeper than the limit of {0} files"};
constexpr Error<std::string_view> kWideEncoding{
    "encoding", "'{0}' is encoded as UTF-16 or UTF-32; save it as UTF-8"};
constexpr Error<> kIncludeNotEnabled{
    "include-extension", "#include needs '#extension GL_GOOGLE_include_directive : require'"};
constexpr Error<> kExpectedFileName{"expected-file-name", "#include needs a \"file\" or a <file>"};
constexpr Error<std::string_view> kIncludeNotFound{"include-not-found",
                                                   "cannot find '{0}' to include"};
constexpr Error<std::string_view, std::string_view> kIncludeFailed{"include-failed",
                                                                   "cannot include '{0}': {1}"};

// Returns whether `more` bytes of source are within the limit.
bool CheckSourceSize(Context& context, uint64_t more, SourceLoc loc) {
  const Sources& sources = context.compilation.sources;
  const uint32_t limit = std::min(context.compilation.limits.source_bytes, Sources::kMostBytes);
  if (sources.bytes() + more + kCostOfFile * (sources.files().size() - 1) <= limit) return true;
  context.diagnostics.ReportFatal(loc, kTooMuchSource, limit);
  return false;
}

void Open(Context& context, FileId id, std::string_view padded_text) {
  const SourceFile& source = context.compilation.sources[id];
  context.file = {.id = id, .outer_conditionals = context.conditionals.size()};
  context.lexer = Lexer(context.rules, padded_text, source.start);
  if (HasWideEncoding(padded_text))
    context.diagnostics.ReportFatal(source.included_at, kWideEncoding, source.name);
}

// Suspends the current file for another, whose name must outlive the compilation.
void Push(Context& context, std::string_view name, std::string_view text, SourceLoc included_at) {
  if (!CheckSourceSize(context, text.size(), included_at)) return;
  text = CopyWithPadding(context.compilation.arena, text);
  context.suspended.push_back({context.file, context.lexer});
  Open(context, context.compilation.sources.AddFile(name, text, included_at), text);
  context.lexer.SkipEmptyLines();
  context.file.first_token = context.lexer.loc();
}

void PushPreamble(Context& context) {
  if (!context.options.preamble.empty())
    Push(context, "<preamble>", context.options.preamble, SourceLoc::kNone);
  if (context.options.macros.empty()) return;
  std::string text;
  for (const MacroOption& macro : context.options.macros) {
    text.append(macro.value ? "#define " : "#undef ").append(macro.name);
    if (macro.value) text.append(" ").append(*macro.value, 0, macro.value->find_first_of("\r\n"));
    text.append(" \n");  // The space keeps a final backslash from joining lines.
  }
  Push(context, "<command line>", text, SourceLoc::kNone);
  context.file.is_command_line = true;
}

// Returns the #version line, if it is to be kept.
Token Start(Context& context) {
  context.file.id = context.main_file;
  if (!CheckSourceSize(context, 0, SourceLoc::kNone)) return {};
  const std::string_view text = context.compilation.sources[context.main_file].text;
  Open(context, context.main_file, CopyWithPadding(context.compilation.arena, text));
  const Token kept = context.rules.glsl() ? SettleVersion(context) : Token();
  PushPreamble(context);
  return kept;
}

// Returns false at the end of the main file.
bool Close(Context& context) {
  CloseConditionals(context);
  if (context.suspended.empty()) return false;
  context.file = context.suspended.back().file;
  context.lexer = context.suspended.back().lexer;
  context.suspended.pop_back();
  return true;
}

// A name that macros give: a string, or tokens between angle brackets.
std::string ExpandFileName(Context& context) {
  const Names& names = context.compilation.names;
  Token token = context.expander.Next();
  std::string name(Spelling(names, token));
  if (token.is(TokenKind::kStray)) {  // Such as a curly quote.
    ReportStray(context.compilation, token);
    context.line_has_error = true;
  }
  if (token.is(TokenKind::kString)) return name;
  if (!token.is(TokenKind::kLess)) return {};
  while (!token.is(TokenKind::kGreater)) {
    token = context.expander.Next();
    if (token.is(TokenKind::kNewline) || token.is(TokenKind::kEnd)) return {};
    name += Spelling(names, token);
  }
  return name;
}

bool IsGuarded(Context& context, Symbol file_name) {
  const IncludeGuard guard = context.guards.Get(file_name);
  return guard.once ||
         (guard.macro != Symbol::kNone && context.macros.Find(guard.macro) != nullptr);
}

void Resolve(Context& context, std::string_view delimited_name, SourceLoc loc) {
  Compilation& compilation = context.compilation;
  const std::string_view name = delimited_name.substr(1, delimited_name.size() - 2);
  const uint32_t depth = context.suspended.size() + 1;
  if (depth > compilation.limits.include_depth)
    return context.diagnostics.ReportFatal(loc, kIncludesTooDeep, compilation.limits.include_depth);

  IncludeResult result;
  if (Includer* includer = context.options.includer) {
    result = includer->Include({.name = name,
                                .angled = delimited_name.front() == '<',
                                .includer = compilation.sources[context.file.id].name,
                                .depth = depth});
  }
  if (result.name.empty()) {
    const std::string_view builtin = context.host.BuiltinHeader(name);
    if (!builtin.empty()) result = {name, builtin};
  }
  if (result.name.empty()) {
    return result.text.empty() ? context.diagnostics.Report(loc, kIncludeNotFound, name)
                               : context.diagnostics.Report(loc, kIncludeFailed, name, result.text);
  }
  const Symbol resolved = compilation.names.InternCopy(result.name);
  if (!IsGuarded(context, resolved))
    Push(context, compilation.names.Text(resolved), result.text, loc);
}

IncludeGuard& GuardOfCurrentFile(Context& context) {
  Compilation& compilation = context.compilation;
  const std::string_view name = compilation.sources[context.file.id].name;
  return context.guards[compilation.names.Intern(name)];
}

}  // namespace

Token NextFromFiles(Context& context, Token token) {
  for (;; token = context.lexer.Next()) {
    Token kept;
    if (token.is(TokenKind::kDirective)) {
      kept = ObeyDirective(context, token.loc);
    } else if (!token.is(TokenKind::kEnd)) {
      return token;
    } else if (context.file.id == FileId::kNone) {
      kept = Start(context);
    } else if (!Close(context)) {
      return token;
    }
    if (context.diagnostics.stopped()) return {.loc = token.loc};
    if (kept.is(TokenKind::kDirective)) return kept;
  }
}

void Include(Context& context, SourceLoc loc) {
  std::string name(context.lexer.HeaderName());
  if (name.empty()) name = ExpandFileName(context);
  std::ranges::replace(name, '\\', '/');

  const bool enabled = context.rules.has_include;
  if (!enabled) {
    context.diagnostics.Report(loc, kIncludeNotEnabled);
  } else if (name.empty()) {
    if (!context.line_has_error) context.diagnostics.Report(loc, kExpectedFileName);
  } else {
    ExpectEndOfLine(context, context.expander.NextUnexpanded(), "include");
  }
  EndDirective(context);
  if (enabled && !name.empty()) Resolve(context, name, loc);
}

void MarkOnce(Context& context) { GuardOfCurrentFile(context).once = true; }

void MarkGuarded(Context& context, Symbol macro) { GuardOfCurrentFile(context).macro = macro; }

// GLSL 4.60, 3.3: the number of the source string, unless an extension lets #line give names.
Token FileToken(Context& context, SourceLoc loc) {
  Compilation& compilation = context.compilation;
  const std::string_view name = compilation.sources.Resolve(loc).name;
  if (context.rules.glsl()) {
    if (!name.empty() && std::ranges::all_of(name, IsDigit))
      return MakeToken(compilation, TokenKind::kNumber, name, loc);
    if (!context.rules.file_is_string) return MakeNumber(compilation, 0, loc);
  }
  std::string text(name);
  std::ranges::replace(text, '\\', '/');
  return MakeToken(compilation, TokenKind::kString, '"' + text + '"', loc);
}

}  // namespace shale::pp
