// Shale's C++ API. There is nothing to initialise, and any number of threads may call it at once.
//
//   const Result result = Compile({.name = "sky.frag", .text = text, .stage = Stage::kFragment});
//   if (!result.ok()) return Complain(RenderText(result.reports));
//   Use(result.modules[0].words);
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "middle/base/target.h"
#include "middle/reflect/reflect.h"
#include "tools/driver/file_system.h"
#include "tools/driver/options.h"
#include "tools/driver/report.h"

namespace shale::driver {

struct Source {
  std::string_view name;
  std::string_view text;
  // Without a stage, `#pragma shader_stage` gives it, and failing that `default_stage`.
  std::optional<Stage> stage;
  std::optional<Stage> default_stage;
};

struct Module {
  Stage stage;
  std::vector<uint32_t> words;
};

struct PhaseTime {
  std::string_view phase;
  std::chrono::nanoseconds time;
};

struct Result {
  // Whether no report is an error.
  bool ok() const;

  std::vector<Report> reports;
  bool link_failed = false;     // Each source is right, but they do not make a program.
  std::vector<Module> modules;  // One for each stage, in pipeline order. None after an error.
  std::vector<std::string> files_read;  // From the FileSystem: each once, in the order first met.
  std::string preprocessed;             // For Goal::kPreprocess.

  // Each of the rest is made only for its Extra.
  std::string tree;  // The typed tree of each linked stage, or else of each source.
  std::string ir;    // After the passes.
  std::vector<reflect::Module> interfaces;
  std::string reflection;        // The same as JSON.
  std::string reflection_table;  // As `glslang -q` prints it.
  std::vector<PhaseTime> times;
};

// Without `files`, an #include is an error.
Result Compile(const Source& source, const Options& options = {}, FileSystem* files = nullptr);

// Links the sources into one program: those of a stage are merged, and the stages are matched.
Result Compile(std::span<const Source> sources, const Options& options,
               FileSystem* files = nullptr);

}  // namespace shale::driver
