#include "testing/compile.h"

#include <optional>
#include <utility>

#include "tools/cli/arguments.h"
#include "tools/cli/invocation.h"
#include "tools/commands/commands.h"
#include "tools/driver/compile.h"
#include "tools/driver/file_system.h"
#include "tools/driver/render.h"

namespace shale::test {
namespace {

cli::Invocation Parse(std::string_view flags, std::string_view path, driver::FileSystem& files) {
  std::optional<std::vector<std::string>> words = cli::SplitWords(flags);
  if (!words) return {.error = "a quote in the flags is not closed"};
  words->emplace_back(path);
  if (words->front() != "dxc") return cli::ParseCompile(*words, files);
  words->erase(words->begin());
  return cli::ParseDxc(*words, files);
}

// Validation has a compile of its own, so that its failure cannot pass for an error in the shader.
std::string FindFault(const driver::Source& source, driver::Options options,
                      driver::FileSystem& files, const std::vector<uint32_t>& words) {
  options.validation = driver::Validation::kAlways;
  const driver::Result result = driver::Compile(source, options, &files);
  if (!result.ok()) return "the module is invalid\n" + driver::RenderText(result.reports);
  return result.modules.front().words == words ? "" : "a second compile gave another module";
}

}  // namespace

Compiled Compile(std::string_view flags, std::string_view path, std::string_view source) {
  driver::Disk disk;
  cli::Invocation invocation = Parse(flags, path, disk);
  if (!invocation.error.empty()) return {.fault = std::move(invocation.error)};
  if (invocation.jobs.size() != 1 || invocation.jobs.front().inputs.size() != 1) {
    return {.fault = "the flags must ask for one compile of one file"};
  }
  cli::Job& job = invocation.jobs.front();
  job.options.extras.Add(driver::Extra::kTree);
  job.options.validation = driver::Validation::kNever;
  const cli::Input& file = job.inputs.front();
  const driver::Source input = {path, source, file.stage, file.default_stage};

  driver::Result result = driver::Compile(input, job.options, &disk);
  Compiled compiled = {.accepted = result.ok(),
                       .diagnostics = driver::RenderText(result.reports),
                       .preprocessed = std::move(result.preprocessed),
                       .tree = std::move(result.tree),
                       .ir = std::move(result.ir),
                       .reflection = std::move(result.reflection)};
  if (!result.modules.empty()) {
    compiled.words = std::move(result.modules.front().words);
    compiled.fault = FindFault(input, job.options, disk, compiled.words);
  }
  return compiled;
}

}  // namespace shale::test
