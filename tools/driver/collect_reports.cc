#include "tools/driver/collect_reports.h"

#include <algorithm>
#include <ranges>
#include <string>

namespace shale::driver {
namespace {

// A generated shader may be one line of megabytes, which each report should not repeat.
constexpr size_t kMaxExcerptSize = 160;
constexpr size_t kMaxTrailSize = 8;

Location Locate(const Sources& sources, SourceLoc loc) {
  const Position position = sources.Resolve(loc);
  if (position.file == FileId::kNone) return {};
  const std::string_view line = position.line_text;
  const size_t caret = std::min<size_t>(position.column - 1, line.size());
  const size_t start =
      line.size() <= kMaxExcerptSize ? 0 : caret - std::min(caret, kMaxExcerptSize / 2);
  return {.file = std::string(position.name),
          .line = position.line,
          .column = position.column,
          .excerpt = std::string(line.substr(start, kMaxExcerptSize)),
          .caret = static_cast<uint32_t>(caret - start)};
}

void AddTrails(const Compilation& compilation, SourceLoc loc, Report& report) {
  const Sources& sources = compilation.sources;
  for (SourceLoc at = loc; report.notes.size() < kMaxTrailSize;) {
    const Expansion* expansion = sources.ExpansionAt(at);
    if (expansion == nullptr) break;
    const uint32_t offset = static_cast<uint32_t>(at) - static_cast<uint32_t>(expansion->start);
    const std::string macro(compilation.names.Text(expansion->macro));
    report.notes.push_back(
        {"expanded from macro '" + macro + "'", Locate(sources, expansion->spelling + offset)});
    at = expansion->used_at;
  }
  std::ranges::reverse(report.notes);
  for (SourceLoc at = loc; report.included_from.size() < kMaxTrailSize;) {
    at = sources[sources.Resolve(at).file].included_at;
    if (at == SourceLoc::kNone) break;
    report.included_from.push_back(Locate(sources, at));
  }
}

WarningAction ActionFor(std::string_view name, const WarningOptions& warnings) {
  if (warnings.suppress) return WarningAction::kIgnore;
  for (const NamedWarning& named : std::views::reverse(warnings.named)) {
    if (named.name == name) return named.action;
  }
  return warnings.as_errors ? WarningAction::kError : WarningAction::kWarn;
}

}  // namespace

void CollectReports(const Compilation& compilation, const WarningOptions& warnings,
                    std::vector<Report>& reports) {
  bool keeps_notes = false;
  for (const Diagnostic& diagnostic : compilation.diagnostics.all()) {
    if (diagnostic.severity == Severity::kNote) {
      if (!keeps_notes) continue;
      reports.back().notes.push_back(
          {std::string(diagnostic.text), Locate(compilation.sources, diagnostic.loc)});
      continue;
    }
    const WarningAction action = diagnostic.severity == Severity::kError
                                     ? WarningAction::kError
                                     : ActionFor(diagnostic.name, warnings);
    keeps_notes = action != WarningAction::kIgnore;
    if (!keeps_notes) continue;
    reports.push_back(
        {.severity = action == WarningAction::kError ? Severity::kError : Severity::kWarning,
         .name = std::string(diagnostic.name),
         .text = std::string(diagnostic.text),
         .location = Locate(compilation.sources, diagnostic.loc)});
    if (diagnostic.loc != SourceLoc::kNone) AddTrails(compilation, diagnostic.loc, reports.back());
  }
}

}  // namespace shale::driver
