// Usage: runner check CASE
//        runner update CASE... --only [PART_OF_A_PATH...]

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "testing/compile.h"
#include "testing/golden/baseline.h"
#include "tools/io/files.h"

namespace shale::golden {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLargestFile = size_t{1} << 26;

absl::Status FileStatus(int error, std::string_view path) {
  if (error == 0) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat(path, ": ", std::strerror(error)));
}

// Works in the case's folder, so that a baseline does not depend on where its case is.
absl::Status RunCase(const fs::path& path, bool update) {
  std::error_code error;
  fs::current_path(path.parent_path(), error);
  if (error) return FileStatus(error.value(), path.parent_path().native());
  const std::string name = path.filename();
  std::string source;
  if (const int failure = io::ReadFile(name, kLargestFile, source))
    return FileStatus(failure, name);
  const absl::StatusOr<std::string> actual =
      Baseline(name, test::Compile(FlagsOf(source), name, source));
  if (!actual.ok()) return actual.status();

  const std::string baseline = name + ".out";
  std::string recorded;
  const int unread = io::ReadFile(baseline, kLargestFile, recorded);
  if (unread == 0 && recorded == *actual) return absl::OkStatus();
  if (update) {
    std::printf("Writing %s.out\n", path.c_str());
    return FileStatus(io::ReplaceFile(baseline, *actual), baseline);
  }
  return absl::FailedPreconditionError(absl::StrCat(
      unread != 0 ? "it has no baseline\n"
                  : absl::StrCat("it differs from its baseline ", Difference(recorded, *actual)),
      "To record the new output, `bazel run` the update target of its package."));
}

int RunCases(const fs::path& root, std::span<const std::string_view> cases, bool update) {
  int exit_code = EXIT_SUCCESS;
  for (const std::string_view path : cases) {
    const absl::Status status = RunCase(root / path, update);
    if (status.ok()) continue;
    std::puts(absl::StrCat(path, ": error: ", status.message()).c_str());
    exit_code = EXIT_FAILURE;
  }
  return exit_code;
}

int Update(const fs::path& root, std::span<const std::string_view> arguments) {
  const auto only = std::ranges::find(arguments, "--only");
  std::vector<std::string_view> cases(arguments.begin(), only);
  const std::span filters(only == arguments.end() ? only : only + 1, arguments.end());
  std::erase_if(cases, [&](std::string_view path) {
    const auto matches = [&](std::string_view part) { return absl::StrContains(path, part); };
    return !filters.empty() && std::ranges::none_of(filters, matches);
  });
  if (!cases.empty()) return RunCases(root, cases, /*update=*/true);
  std::puts("error: no case matches");
  return EXIT_FAILURE;
}

int Main(std::span<const std::string_view> arguments) {
  const std::string_view verb = arguments.empty() ? "" : arguments.front();
  if (verb == "check") return RunCases(fs::current_path(), arguments.subspan(1), /*update=*/false);
  const char* workspace = std::getenv("BUILD_WORKSPACE_DIRECTORY");
  if (verb == "update" && workspace != nullptr) return Update(workspace, arguments.subspan(1));
  std::puts("error: run this through the targets that golden_tests declares");
  return EXIT_FAILURE;
}

}  // namespace
}  // namespace shale::golden

int main(int argc, char** argv) {
  return shale::golden::Main(std::vector<std::string_view>(argv + 1, argv + argc));
}
