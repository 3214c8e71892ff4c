#include "testing/golden/baseline.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "backend/listing/listing.h"

namespace shale::golden {
namespace {

using Lines = std::vector<std::string_view>;

void AppendSection(std::string_view title, std::string_view text, std::string& out) {
  if (text.empty()) return;
  absl::StrAppend(&out, "=== ", title, "\n", text, text.ends_with('\n') ? "" : "\n");
}

void AppendLines(std::string_view mark, std::span<const std::string_view> lines, std::string& out) {
  constexpr size_t kMost = 20;
  for (const std::string_view line : lines.first(std::min(kMost, lines.size()))) {
    absl::StrAppend(&out, mark, line, "\n");
  }
  if (lines.size() > kMost) absl::StrAppend(&out, mark, "...\n");
}

}  // namespace

std::string_view FlagsOf(std::string_view source) {
  constexpr std::string_view kMarker = "// flags:";
  if (!source.starts_with(kMarker)) return {};
  source.remove_prefix(kMarker.size());
  return absl::StripAsciiWhitespace(source.substr(0, source.find('\n')));
}

absl::StatusOr<std::string> Baseline(std::string_view file_name, const test::Compiled& compiled) {
  if (!compiled.fault.empty()) return absl::InternalError(compiled.fault);
  if (compiled.accepted == file_name.starts_with("fail_")) {
    return absl::FailedPreconditionError(
        absl::StrCat(compiled.accepted ? "it has no errors, but its name starts with fail_\n"
                                       : "it has errors, but its name does not start with fail_\n",
                     compiled.diagnostics));
  }
  std::string listing;
  if (!compiled.words.empty() && !listing::Print(compiled.words, listing)) {
    return absl::InternalError(listing);
  }
  std::string text;
  AppendSection("diagnostics", compiled.diagnostics, text);
  AppendSection("preprocessed", compiled.preprocessed, text);
  AppendSection("tree", compiled.tree, text);
  AppendSection("ir", compiled.ir, text);
  AppendSection("reflection", compiled.reflection, text);
  AppendSection("listing", listing, text);
  return text;
}

std::string Difference(std::string_view recorded, std::string_view actual) {
  const Lines before = absl::StrSplit(recorded, '\n');
  const Lines after = absl::StrSplit(actual, '\n');
  const auto [before_start, after_start] = std::ranges::mismatch(before, after);
  const auto [before_end, after_end] =
      std::mismatch(before.rbegin(), std::reverse_iterator(before_start), after.rbegin(),
                    std::reverse_iterator(after_start));
  std::string text = absl::StrCat("from line ", before_start - before.begin() + 1, ":\n");
  AppendLines("- ", {before_start, before_end.base()}, text);
  AppendLines("+ ", {after_start, after_end.base()}, text);
  return text;
}

}  // namespace shale::golden
