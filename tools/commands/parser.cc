#include "tools/commands/parser.h"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "middle/base/encoding.h"
#include "tools/cli/formats.h"
#include "tools/driver/stages.h"
#include "tools/driver/targets.h"

namespace shale::cli {
namespace {

using driver::Extra;
using driver::WarningAction;
using enum Form;

constexpr size_t kMaxOptionFileSize = 64 << 20;
constexpr int kMaxResponseFiles = 1000;
constexpr int kMaxResponseFileDepth = 16;

// Reads "vulkan1.2" as 2, given "vulkan".
std::optional<uint32_t> MinorVersion(std::string_view text, std::string_view prefix,
                                     uint32_t newest) {
  if (!absl::ConsumePrefix(&text, prefix) || !absl::ConsumePrefix(&text, "1.")) return std::nullopt;
  const std::optional<uint32_t> minor = ParseNumber(text);
  return minor <= newest ? minor : std::nullopt;
}

void Request(Parser& p, Extra extra, Product product) {
  p.options.extras.Add(extra);
  p.shared_outputs.push_back(
      {product, p.value().empty() ? kStandardStream : std::string(p.value())});
}

void NameWarning(Parser& p, WarningAction action) {
  p.options.warnings.named.push_back({std::string(p.value()), action});
}

void SetLimit(Parser& p) {
  const std::pair<std::string_view, std::string_view> parts = absl::StrSplit(p.value(), '=');
  struct Limit {
    uint32_t Limits::* field;
    uint32_t most = 1U << 30;
  };
  // Those on recursion stop at what the usual stack of 8 MB holds.
  constexpr Choice<Limit> kLimits[] = {
      {"source-bytes", {&Limits::source_bytes}},
      {"include-depth", {&Limits::include_depth}},
      {"macro-tokens", {&Limits::macro_tokens}},
      {"nesting", {&Limits::nesting, 16 * Limits().nesting}},
      {"overloads", {&Limits::overloads}},
      {"template-depth", {&Limits::template_depth, 16 * Limits().template_depth}},
      {"template-instances", {&Limits::template_instances}},
      {"value-scalars", {&Limits::value_scalars}},
      {"instructions", {&Limits::instructions}},
      {"errors", {&Limits::errors}},
  };
  const auto limit = p.Choose<Limit>(parts.first, kLimits);
  const uint32_t value = p.Number(parts.second);
  if (value > limit.most) p.FailValue(parts.second, absl::StrCat("at most ", limit.most));
  p.options.limits.*limit.field = value;
}

constexpr Flag<Parser> kSharedFlags[] = {
    {{"--batch", kSeparate, "<file>",
      "Run each line of a manifest as further arguments, on all cores."},
     [](Parser& p) { p.Fail("a manifest cannot name another"); }},
    {{"-j --jobs=", kEither, "<count>", "Use at most this many threads."},
     [](Parser& p) { p.invocation.threads = p.Number(); }},
    {{"--validate", kSwitch, "", "Check each module with SPIRV-Tools."},
     [](Parser& p) { p.options.validation = driver::Validation::kAlways; }},
    {{"--listing", kSwitch, "", "Print the readable listing of each module."},
     [](Parser& p) { p.shared_outputs.push_back({Product::kListing, kStandardStream}); }},
    {{"--dump-ast", kSwitch, "", "Print the typed tree."},
     [](Parser& p) { Request(p, Extra::kTree, Product::kTree); }},
    {{"--dump-ir", kSwitch, "", "Print the IR, after the passes."},
     [](Parser& p) { Request(p, Extra::kIr, Product::kIr); }},
    {{"--reflect", kSwitch, "", "Print the interface as JSON."},
     [](Parser& p) { Request(p, Extra::kReflection, Product::kReflection); }},
    {{"--reflect=", kJoined, "<file>", "Save the interface as JSON."},
     [](Parser& p) { Request(p, Extra::kReflection, Product::kReflection); }},
    {{"--time-report", kSwitch, "", "Print each phase's share of the time."},
     [](Parser& p) { p.options.extras.Add(Extra::kTimes); }},
    {{"-fdebug-prefix-map=", kJoined, "<old>=<new>",
      "Record paths that start with <old> as starting with <new>."},
     [](Parser& p) {
       const size_t equals = p.value().rfind('=');
       if (equals == std::string_view::npos) return p.FailValue(p.value(), "<old>=<new>");
       p.options.spirv.prefix_map.push_back(
           {std::string(p.value().substr(0, equals)), std::string(p.value().substr(equals + 1))});
     }},
    {{"--limit", kSeparate, "<name>=<value>", "Change one of the compiler's own limits."},
     SetLimit},
    {{"--diagnostics-format", kSeparate, "text|sarif", "Choose the form of errors and warnings."},
     [](Parser& p) {
       p.invocation.manners.sarif = p.Choose<bool>({{"text", false}, {"sarif", true}});
     }},
    {{"--color", kSeparate, "auto|always|never", "Colour errors and warnings."},
     [](Parser& p) {
       p.invocation.manners.color = p.Choose<Color>(
           {{"auto", Color::kOnTerminal}, {"always", Color::kAlways}, {"never", Color::kNever}});
     }},
    {{"-Werror", kSwitch, "", "Make every warning an error."},
     [](Parser& p) { p.options.warnings.as_errors = true; }},
    {{"-Werror=", kJoined, "<name>", "Make one warning an error."},
     [](Parser& p) { NameWarning(p, WarningAction::kError); }},
    {{"-Wno-", kJoined, "<name>", "Silence one warning."},
     [](Parser& p) { NameWarning(p, WarningAction::kIgnore); }},
    {{"-Wno-error= -W", kJoined, "<name>", "Keep one warning a warning."},
     [](Parser& p) { NameWarning(p, WarningAction::kWarn); }},
};

std::vector<std::string> Split(Parser& parser, std::string_view text, std::string_view where) {
  std::optional<std::vector<std::string>> words = SplitWords(text);
  if (!words) parser.Fail(absl::StrCat(where, ": a quote is not closed"));
  return std::move(words).value_or(std::vector<std::string>());
}

// Replaces each `@FILE` by the words in the file, which may name others.
class ResponseFiles {
 public:
  explicit ResponseFiles(Parser& parser) : parser_(parser) {}

  std::vector<std::string> Expand(std::vector<std::string> arguments) && {
    Append(std::move(arguments), 0);
    return std::move(expanded_);
  }

 private:
  void Append(std::vector<std::string> words, int depth) {
    for (std::string& word : words) {
      if (!parser_.error().empty()) return;
      if (!word.starts_with('@')) {
        expanded_.push_back(std::move(word));
      } else if (depth == kMaxResponseFileDepth || ++count_ > kMaxResponseFiles) {
        parser_.Fail("too many response files: does '" + word + "' name itself?");
      } else {
        const std::string path = word.substr(1);
        Append(Split(parser_, parser_.ReadFile(path), path), depth + 1);
      }
    }
  }

  Parser& parser_;
  std::vector<std::string> expanded_;
  int count_ = 0;
};

// Removes `--batch FILE` from the arguments.
std::optional<std::string> TakeManifestPath(Parser& parser, std::vector<std::string>& arguments) {
  for (auto at = arguments.begin(); at != arguments.end(); ++at) {
    if (!at->starts_with("--")) continue;
    Arguments rest(std::span(at, arguments.end()));
    const size_t size = rest.Match(kSharedFlags[0].syntax);
    if (size == 0) continue;
    rest.TakeFlag(kSharedFlags[0].syntax, size);
    std::string path(rest.value());
    if (!rest.error().empty()) parser.Fail(rest.error());
    arguments.erase(at, at + (at->size() == size && rest.error().empty() ? 2 : 1));
    return path;
  }
  return std::nullopt;
}

void AddBatch(Parser& parser, const std::string& path, std::span<const std::string> common,
              driver::FileSystem& files, ParseOne& parse) {
  const std::string manifest = parser.ReadFile(path);
  int number = 0;
  for (const std::string_view line : absl::StrSplit(manifest, '\n')) {
    const std::string where = absl::StrCat(path, ":", ++number);
    std::vector<std::string> arguments = Split(parser, line, where);
    if (arguments.empty()) continue;
    arguments = ResponseFiles(parser).Expand(std::move(arguments));
    arguments.insert(arguments.begin(), common.begin(), common.end());
    Invocation part = parse(arguments, files);
    if (!part.error.empty()) return parser.Fail(absl::StrCat(where, ": ", part.error));
    std::ranges::move(part.jobs, std::back_inserter(parser.invocation.jobs));
    if (!part.warning.empty()) parser.invocation.warning = absl::StrCat(where, ": ", part.warning);
    parser.invocation.manners = part.manners;
    parser.invocation.threads = part.threads;
  }
}

// Which of two jobs finished last would decide what such a file holds.
void RefuseSharedOutputs(Parser& parser) {
  std::vector<std::string_view> paths;
  for (const Job& job : parser.invocation.jobs) {
    for (const Output& output : job.outputs) {
      const std::string& path = output.path;
      if (!path.empty() && path != kStandardStream && !path.starts_with("/dev/"))
        paths.push_back(path);
    }
  }
  std::ranges::sort(paths);
  if (const auto twice = std::ranges::adjacent_find(paths); twice != paths.end()) {
    parser.Fail(absl::StrCat("more than one output would be written to '", *twice, "'"));
  }
}

}  // namespace

std::string Parser::ReadFile(std::string_view path) {
  std::string text;
  int error = files_.Read(std::string(path), kMaxOptionFileSize, text);
  if (text.size() > kMaxOptionFileSize) error = EFBIG;
  if (error == 0 && !HasWideEncoding(text))
    return std::string(absl::StripPrefix(text, kByteOrderMark));
  Fail(absl::StrCat("cannot read '", path, "': ",
                    error == 0 ? "it is UTF-16 or UTF-32; save it as UTF-8"
                               : std::generic_category().message(error)));
  return {};
}

bool Parser::Exists(std::string_view path) const {
  std::string start;
  return files_.Read(std::string(path), 0, start) != ENOENT;
}

std::optional<Stage> Parser::TakeStage() {
  const std::optional<Stage> stage = driver::StageNamed(Peek());
  if (stage) Next();
  return stage;
}

Stage Parser::StageValue() {
  return Require(driver::StageNamed(value()), "a stage, such as vert, frag or comp");
}

std::string Parser::IdentifierValue() {
  if (!IsIdentifier(value())) FailValue(value(), "an identifier");
  return std::string(value());
}

void Parser::TargetVulkan(uint32_t minor) { options.target = driver::VulkanTarget(minor); }

bool Parser::ReadVulkanVersion() {
  const std::optional<uint32_t> minor = MinorVersion(value(), "vulkan", driver::kNewestVulkanMinor);
  if (minor) TargetVulkan(*minor);
  return minor.has_value();
}

bool Parser::ReadSpirvVersion(std::string_view prefix) {
  const std::optional<uint32_t> minor = MinorVersion(value(), prefix, driver::kNewestSpirvMinor);
  if (minor) spirv = driver::SpirvVersionOf(*minor);
  return minor.has_value();
}

Job& Parser::AddJob(std::vector<Input> inputs, std::vector<Output> outputs) {
  if (spirv) options.target.spirv = *spirv;
  outputs.insert(outputs.begin(), shared_outputs.begin(), shared_outputs.end());
  return invocation.jobs.emplace_back(
      Job{.inputs = std::move(inputs), .options = options, .outputs = std::move(outputs)});
}

void Parser::Define(const char* default_text) {
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(value(), absl::MaxSplits('=', 1));
  if (parts.first.empty()) FailValue(value(), "a macro's name");
  const bool has_value = parts.first.size() < value().size();
  options.preprocessor.macros.push_back({parts.first, has_value ? parts.second : default_text});
}

void Parser::Undefine() {
  options.preprocessor.macros.push_back({IdentifierValue(), std::nullopt});
}

void Parser::SetResourceLimits(std::string_view text) {
  if (std::optional<std::string> problem = options.glsl.limits.Parse(text))
    Fail(*std::move(problem));
}

void Parser::ReadResourceSets() {
  const std::optional<Stage> stage = TakeStage();
  std::vector<linker::ResourceSet>& sets = options.linker.resource_sets;
  if (ParseNumber(Peek())) return sets.push_back({.stage = stage, .set = NextNumber()});
  do {
    sets.push_back({stage, std::string(Next()), NextNumber(), NextNumber()});
  } while (!Peek().starts_with('-') && ParseNumber(Peek(1)) && ParseNumber(Peek(2)));
}

void Parser::ReadBindingShifts(linker::ResourceClass resource_class) {
  const std::optional<Stage> stage = TakeStage();
  std::vector<linker::BindingShift>& shifts = options.linker.shifts;
  if (!ParseNumber(Peek(1))) return shifts.push_back({resource_class, NextNumber(), stage});
  do {
    shifts.push_back({resource_class, NextNumber(), stage, NextNumber()});
  } while (ParseNumber(Peek()));
}

bool Parser::ApplySharedFlag() { return ApplyFlag<Parser>(kSharedFlags, *this); }

std::string Parser::SharedHelp() {
  std::string text = "\nShale's own options:\n";
  AppendHelp({"@", kJoined, "<file>", "Read more arguments from a file."}, text);
  return text + Help<Parser>(kSharedFlags);
}

Invocation ParseCommandLine(std::span<const std::string> arguments, driver::FileSystem& files,
                            ParseOne& parse) {
  Parser parser({}, files);
  std::vector<std::string> expanded(arguments.begin(), arguments.end());
  expanded = ResponseFiles(parser).Expand(std::move(expanded));
  if (const std::optional<std::string> manifest = TakeManifestPath(parser, expanded)) {
    AddBatch(parser, *manifest, expanded, files, parse);
  } else {
    parser.invocation = parse(expanded, files);
  }
  RefuseSharedOutputs(parser);
  if (!parser.error().empty()) parser.invocation.error = parser.error();
  return std::move(parser.invocation);
}

}  // namespace shale::cli
