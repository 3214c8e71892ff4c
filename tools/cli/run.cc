#include "tools/cli/run.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "tools/cli/execute.h"
#include "tools/driver/render.h"
#include "tools/io/files.h"

namespace shale::cli {
namespace {

constexpr size_t kMaxThreads = 1024;
constexpr size_t kProgressWidth = 40;
constexpr std::string_view kEraseLine = "\r\033[K";

bool IsCapableTerminal(int descriptor) {
  const char* terminal = std::getenv("TERM");
  return terminal != nullptr && std::string_view(terminal) != "dumb" && isatty(descriptor) != 0;
}

void MakeAbsolute(driver::Location& location) {
  const std::unique_ptr<char, void (*)(void*)> path(realpath(location.file.c_str(), nullptr),
                                                    std::free);
  if (path != nullptr) location.file = path.get();
}

std::string PrintableLines(std::string_view text) {
  return absl::StrJoin(absl::StrSplit(text, '\n'), "\n",
                       [](std::string* out, std::string_view line) {
                         *out += driver::Printable(absl::StripSuffix(line, "\r"));
                       });
}

// All that a command writes to its standard streams.
class Console {
 public:
  Console(std::string_view program, const Invocation& invocation)
      : program_(program),
        manners_(invocation.manners),
        job_count_(invocation.jobs.size()),
        shows_progress_(job_count_ > 1 && IsCapableTerminal(io::kStandardError)) {}

  void Print(int descriptor, std::string_view text) {
    if (text.empty()) return;
    EraseProgress();
    const int error = io::WriteAll(descriptor, text);
    if (error == 0 || descriptor != io::kStandardOutput || std::exchange(output_failed_, true))
      return;
    Complain("cannot write to standard output: " + std::generic_category().message(error));
  }

  void Say(std::string_view label, std::string_view text) {
    Print(io::kStandardError,
          driver::Printable(absl::StrCat(program_, ": ", label, ": ", text)) + "\n");
  }

  void Complain(std::string_view text) {
    Say("error", text);
    status_ = std::max(status_, 1);
  }

  void Show(const Job& job, Outcome outcome) {
    status_ = std::max(status_, outcome.status);
    const bool has_output = !outcome.reports.empty() || !outcome.standard_output.empty();
    if (manners_.announce >= (has_output ? Announce::kBeforeOutput : Announce::kAlways)) {
      ShowInputs(job);
    }
    ShowReports(std::move(outcome.reports));
    if (!outcome.standard_output.empty() && isatty(io::kStandardOutput) != 0) {
      outcome.standard_output = PrintableLines(outcome.standard_output);
    }
    Print(io::kStandardOutput, outcome.standard_output);
    Print(io::kStandardError, outcome.time_report);
  }

  void ShowProgress(size_t done) {
    if (!shows_progress_) return;
    std::string bar(done * kProgressWidth / job_count_, '#');
    bar.resize(kProgressWidth, '.');
    Print(io::kStandardError, absl::StrCat("[", bar, "] ", done, "/", job_count_));
    progress_is_visible_ = true;
  }

  int Finish() {
    EraseProgress();
    if (!LogsReports()) return status_;
    const std::string log =
        manners_.sarif ? driver::RenderSarif(logged_) : driver::RenderText(logged_);
    if (manners_.report_file.empty()) {
      Print(ReportStream(), log);
    } else if (const int error = io::ReplaceFile(manners_.report_file, log)) {
      Complain(absl::StrCat("cannot write '", manners_.report_file,
                            "': ", std::generic_category().message(error)));
    }
    return status_;
  }

 private:
  // Whether they are kept until the end.
  bool LogsReports() const { return manners_.sarif || !manners_.report_file.empty(); }

  int ReportStream() const {
    return manners_.reports_on_standard_output ? io::kStandardOutput : io::kStandardError;
  }

  void EraseProgress() {
    if (std::exchange(progress_is_visible_, false)) Print(io::kStandardError, kEraseLine);
  }

  bool UsesColor() const {
    if (manners_.color != Color::kOnTerminal) return manners_.color == Color::kAlways;
    const char* no_color = std::getenv("NO_COLOR");
    return (no_color == nullptr || *no_color == '\0') && IsCapableTerminal(ReportStream());
  }

  void ShowInputs(const Job& job) {
    if (manners_.sarif) return;
    for (const Input& input : job.inputs) {
      const bool is_file = input.path != kStandardStream;
      Print(ReportStream(), (is_file ? driver::Printable(input.path) : "stdin") + "\n");
    }
  }

  void ShowReports(std::vector<driver::Report> reports) {
    if (reports.empty() || manners_.silent) return;
    if (manners_.absolute_paths) {
      for (driver::Report& report : reports) MakeAbsolute(report.location);
    }
    if (LogsReports()) {
      std::ranges::move(reports, std::back_inserter(logged_));
    } else {
      Print(ReportStream(), driver::RenderText(reports, {.color = UsesColor()}));
    }
  }

  std::string_view program_;
  const Manners& manners_;
  size_t job_count_;
  bool shows_progress_;
  bool progress_is_visible_ = false;
  bool output_failed_ = false;
  int status_ = 0;
  std::vector<driver::Report> logged_;
};

bool IsInRunfiles() {
  std::string folder(PATH_MAX, '\0');
  return getcwd(folder.data(), folder.size()) != nullptr && absl::StrContains(folder, ".runfiles/");
}

bool ReportsOntoAnInput(const Invocation& invocation) {
  if (invocation.manners.report_file.empty()) return false;
  std::vector<std::string> inputs;
  for (const Job& job : invocation.jobs) {
    for (const Input& input : job.inputs) inputs.push_back(input.path);
  }
  return io::IsOneOf(invocation.manners.report_file, inputs);
}

void RunSideBySide(const Invocation& invocation, driver::FileSystem& files, Console& console) {
  const std::vector<Job>& jobs = invocation.jobs;
  std::atomic<size_t> started = 0;
  std::mutex mutex;  // Guards the console and the next three.
  std::vector<std::optional<Outcome>> outcomes(jobs.size());
  size_t done = 0;
  size_t shown = 0;
  const auto work = [&] {
    for (size_t i = started++; i < jobs.size(); i = started++) {
      Outcome outcome = Execute(jobs[i], invocation.manners, files);
      const std::scoped_lock lock(mutex);
      outcomes[i] = std::move(outcome);
      for (; shown < jobs.size() && outcomes[shown]; ++shown) {
        console.Show(jobs[shown], *std::move(outcomes[shown]));
      }
      console.ShowProgress(++done);
    }
  };
  const size_t wanted = invocation.threads != 0 ? invocation.threads
                                                : std::max(std::thread::hardware_concurrency(), 1U);
  std::vector<std::thread> threads(std::min({wanted, jobs.size(), kMaxThreads}) - 1);
  for (std::thread& thread : threads) thread = std::thread(work);
  work();
  for (std::thread& thread : threads) thread.join();
}

}  // namespace

int Run(std::string_view program, const Invocation& invocation, driver::FileSystem& files) {
  Console console(program, invocation);
  if (!invocation.error.empty()) {
    console.Complain(invocation.error);
    return 1;
  }
  if (ReportsOntoAnInput(invocation)) {
    console.Complain("the file for messages is also an input");
    return 1;
  }
  if (!invocation.warning.empty()) console.Say("warning", invocation.warning);
  console.Print(io::kStandardOutput, invocation.text);
  if (invocation.jobs.size() == 1) {
    console.Show(invocation.jobs[0], Execute(invocation.jobs[0], invocation.manners, files));
  } else if (!invocation.jobs.empty()) {
    RunSideBySide(invocation, files, console);
  }
  return std::max(console.Finish(), invocation.least_status);
}

int Main(int argc, char** argv, ParseFunction& parse) {
  if (argc == 0) return 1;
  // A closed pipe and a file past its size limit are then errors like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const std::string_view program = io::FileNameOf(argv[0]);
  // `bazel run` starts a program in its runfiles. Other programs that it starts pass the variable
  // on, and their own choice of folder must stand.
  const char* user_folder = std::getenv("BUILD_WORKING_DIRECTORY");
  if (user_folder != nullptr && IsInRunfiles() && chdir(user_folder) != 0) return 1;
  driver::Disk disk;
  return Run(program, parse(std::vector<std::string>(argv + 1, argv + argc), disk), disk);
}

}  // namespace shale::cli
