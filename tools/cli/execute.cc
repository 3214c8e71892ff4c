#include "tools/cli/execute.h"

#include <optional>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "backend/listing/listing.h"
#include "backend/listing/spirv_tools.h"
#include "tools/cli/formats.h"
#include "tools/driver/assembly.h"
#include "tools/driver/compile.h"
#include "tools/driver/stages.h"
#include "tools/io/files.h"

namespace shale::cli {
namespace {

constexpr std::string_view kStandardInputName = "<stdin>";

std::string TimeReport(std::string_view name, std::span<const driver::PhaseTime> times) {
  int64_t total = 0;
  for (const driver::PhaseTime& entry : times) total += entry.time.count();
  std::string text;
  const auto add = [&](int64_t nanoseconds, std::string_view what) {
    absl::StrAppend(&text, absl::Dec(nanoseconds / 1000, absl::kSpacePad9), " us ",
                    absl::Dec((100 * nanoseconds + total / 2) / total, absl::kSpacePad3), "%  ",
                    what, "\n");
  };
  if (total == 0) return text;
  for (const driver::PhaseTime& entry : times) add(entry.time.count(), entry.phase);
  add(total, name);
  return text;
}

class Execution {
 public:
  Execution(const Job& job, const Manners& manners, driver::FileSystem& files)
      : job_(job), manners_(manners), files_(files) {}

  Outcome Run() {
    std::vector<std::string> texts(job_.inputs.size());
    std::vector<driver::Source> sources;
    for (size_t i = 0; i < texts.size(); ++i) {
      const Input& input = job_.inputs[i];
      const std::string_view name = input.path == kStandardStream ? kStandardInputName : input.path;
      if (const int error = Read(input.path, texts[i])) FailOn(name, "cannot read the file", error);
      sources.push_back({name, texts[i], input.stage, input.default_stage});
    }
    if (outcome_.status != 0) return std::move(outcome_);

    result_ = Translate(sources);
    if (!result_.ok())
      outcome_.status =
          result_.link_failed ? manners_.link_failure_status : manners_.compile_failure_status;
    outcome_.reports = std::move(result_.reports);
    outcome_.time_report = TimeReport(sources[0].name, result_.times);
    for (const Output& output : job_.outputs) Prepare(output);
    ProtectSources();
    for (const auto& [path, contents] : pending_) {
      if (outcome_.status != 0) break;
      if (const int error = io::ReplaceFile(path, contents)) {
        FailOn(path, "cannot write the file", error);
      }
    }
    return std::move(outcome_);
  }

 private:
  int Read(const std::string& path, std::string& text) const {
    const size_t limit = job_.options.limits.source_bytes;
    return path == kStandardStream ? io::ReadAll(io::kStandardInput, limit, text)
                                   : files_.Read(path, limit, text);
  }

  driver::Result Translate(std::span<const driver::Source> sources) const {
    if (job_.kind == InputKind::kSource) return driver::Compile(sources, job_.options, &files_);
    return job_.kind == InputKind::kAssembly ? driver::Assemble(sources[0], job_.options)
                                             : driver::Load(sources[0], job_.options);
  }

  void Fail(std::string_view path, std::string text) {
    outcome_.reports.push_back(
        {.name = "file", .text = std::move(text), .location = {.file = std::string(path)}});
    outcome_.status = 1;
  }

  void FailOn(std::string_view path, std::string_view what, int error) {
    Fail(path, absl::StrCat(what, ": ", std::generic_category().message(error)));
  }

  void Queue(const std::string& path, std::string contents) {
    if (path == kStandardStream || path == "/dev/stdout") {
      std::string& printed = outcome_.standard_output;
      printed = printed.empty() ? std::move(contents) : std::move(printed) + contents;
    } else {
      pending_.emplace_back(path, std::move(contents));
    }
  }

  void Prepare(const Output& output) {
    // What there is of the dumps may help to explain an error.
    if (outcome_.status != 0 && output.product != Product::kTree && output.product != Product::kIr)
      return;
    switch (output.product) {
      case Product::kPreprocessed:
        return Queue(output.path, std::move(result_.preprocessed));
      case Product::kTree:
        return Queue(output.path, result_.tree);
      case Product::kIr:
        return Queue(output.path, result_.ir);
      case Product::kReflection:
        return Queue(output.path, result_.reflection);
      case Product::kReflectionTable:
        return Queue(output.path, result_.reflection_table);
      case Product::kDependencies:
        return PrepareDependencies(output);
      default:
        for (const driver::Module& module : result_.modules) {
          Queue(output.path.empty() ? DefaultPath(module) : output.path,
                Format(output, module.words));
        }
    }
  }

  static std::string DefaultPath(const driver::Module& module) {
    return absl::StrCat(driver::ExtensionOf(module.stage), ".spv");
  }

  std::vector<std::string> PathsRead() const {
    std::vector<std::string> paths;
    for (const Input& input : job_.inputs) {
      if (input.path != kStandardStream) paths.push_back(input.path);
    }
    paths.insert(paths.end(), result_.files_read.begin(), result_.files_read.end());
    return paths;
  }

  // A module can be made again, but what a person wrote cannot.
  void ProtectSources() {
    if (job_.kind == InputKind::kModule) return;
    const std::vector<std::string> sources = PathsRead();
    for (const auto& [path, contents] : pending_) {
      if (io::IsOneOf(path, sources)) Fail(path, "this is a source, so it cannot be an output");
    }
  }

  void PrepareDependencies(const Output& output) {
    std::string targets = output.name;
    for (const driver::Module& module : result_.modules) {
      if (output.name.empty())
        absl::StrAppend(&targets, targets.empty() ? "" : " ", DefaultPath(module));
    }
    std::optional<std::string> rule = MakeRule(targets, PathsRead());
    if (!rule)
      return Fail(output.path, "a name has a line break, ';' or '!=', which Make would misread");
    Queue(output.path, *std::move(rule));
  }

  std::string Format(const Output& output, std::span<const uint32_t> words) {
    std::string text;
    switch (output.product) {
      case Product::kAssembly:
        if (auto problem = listing::Disassemble(words, text)) {
          Fail(job_.inputs[0].path, problem->text);
        }
        return text;
      case Product::kListing:
        if (!listing::Print(words, text)) Fail(job_.inputs[0].path, "the module is malformed");
        return text;
      case Product::kNumbers:
        return Numbers(words) + "\n";
      case Product::kInitializer:
        return "{" + Numbers(words) + "}\n";
      case Product::kWordArray:
        return WordArray(output.name, words);
      case Product::kByteArray:
        return ByteArray(output.name, words);
      default:
        return std::string(BytesOf(words));
    }
  }

  const Job& job_;
  const Manners& manners_;
  driver::FileSystem& files_;
  driver::Result result_;
  Outcome outcome_;
  std::vector<std::pair<std::string, std::string>> pending_;  // Each file's path and contents.
};

}  // namespace

Outcome Execute(const Job& job, const Manners& manners, driver::FileSystem& files) {
  return Execution(job, manners, files).Run();
}

}  // namespace shale::cli
