#include "tools/driver/compile.h"

#include <algorithm>
#include <utility>

#include "backend/spirv/write.h"
#include "frontend/glsl/glsl.h"
#include "frontend/hlsl/hlsl.h"
#include "frontend/preprocessor/text.h"
#include "middle/ast/print/print.h"
#include "middle/ast/tree.h"
#include "middle/base/compilation.h"
#include "middle/ir/module.h"
#include "middle/ir/print.h"
#include "middle/linker/linker.h"
#include "middle/lower/lower.h"
#include "middle/passes/passes.h"
#include "middle/reflect/json.h"
#include "middle/reflect/table.h"
#include "tools/driver/collect_reports.h"
#include "tools/driver/search_includer.h"
#include "tools/driver/stage_options.h"
#include "tools/driver/stages.h"
#include "tools/driver/validate.h"

namespace shale::driver {
namespace {

constexpr Error<std::string_view> kNoStage{
    "no-stage", "the stage of '{0}' is unknown; name it with an option or #pragma shader_stage"};
constexpr Error<std::string_view> kUnknownStage{
    "unknown-stage", "#pragma shader_stage names '{0}', which is not a stage"};
constexpr Error<uint32_t> kSourceTooLarge{"limit-source-bytes",
                                          "the source is larger than the limit of {0} bytes"};
constexpr Error<uint32_t, uint32_t> kTooManyIds{
    "limit-ids", "the module needs {0} ids, which is more than the limit of {1}"};
constexpr Error<> kEmptyLibrary{"empty-library",
                                "this library has no entry point, and exports no function"};

constexpr size_t kIdBoundWord = 3;

Stage StageOf(const ast::Unit& unit) {
  return unit.entry_points.empty() ? Stage::kCompute : unit.entry_points[0].stage;
}

// What `glslang -i` prints between the trees of the sources and that of a linked stage.
std::string LinkedHeading(const ast::Unit& unit) {
  const std::string stage = std::string(StageName(StageOf(unit))) + " stage:";
  const bool is_empty =
      !unit.entry_points.empty() && unit.entry_points[0].function == ast::FunctionId::kNone;
  return "\nLinked " + stage + "\n\n" +
         (is_empty ? "WARNING: Linking " + stage + " Entry point not found\n\n" : "");
}

// Runs the stages over one Compilation.
class Pipeline {
 public:
  Pipeline(const Options& options, FileSystem* files)
      : options_(options),
        preprocessor_(PreprocessorOptions(options)),
        compilation_(options.target, options.limits),
        tree_(compilation_),
        units_(compilation_.arena) {
    if (preprocessor_.includer == nullptr && files != nullptr) {
      preprocessor_.includer = &includer_.emplace(*files, options);
    }
    if (Wants(Extra::kTimes)) phase_start_ = std::chrono::steady_clock::now();
  }

  Result Run(std::span<const Source> sources) {
    for (const Source& source : sources) Read(source);
    EndPhase(options_.goal == Goal::kPreprocess ? "preprocess" : "parse and check");
    if (!failed() && options_.goal >= Goal::kCheck) Continue();
    CollectReports(compilation_, options_.warnings, result_.reports);
    if (!result_.ok()) result_.modules.clear();
    if (includer_) result_.files_read = includer_->TakePathsRead();
    return std::move(result_);
  }

 private:
  bool failed() const { return compilation_.diagnostics.has_errors(); }
  bool Wants(Extra extra) const { return options_.extras.Has(extra); }

  template <typename... Args>
  void Fail(Error<Args...> error, std::type_identity_t<Args>... args) {
    compilation_.diagnostics.Report(SourceLoc::kNone, error, args...);
  }

  void EndPhase(std::string_view phase) {
    if (!Wants(Extra::kTimes)) return;
    const auto now = std::chrono::steady_clock::now();
    result_.times.push_back({phase, now - std::exchange(phase_start_, now)});
  }

  std::optional<Stage> FindStage(const Source& source, FileId file) {
    if (source.stage) return source.stage;
    const bool is_hlsl = options_.language == Language::kHlsl;
    const bool needs_stage =
        options_.goal != Goal::kPreprocess && !(is_hlsl && options_.hlsl.library);
    const std::optional<Stage> fallback =
        needs_stage ? source.default_stage : source.default_stage.value_or(Stage::kVertex);
    // Looking for the pragma costs a pass over the text and its includes.
    if (fallback && source.text.find("shader_stage") == std::string_view::npos) return fallback;
    const std::string_view name = pp::FindStagePragma(
        compilation_, is_hlsl ? pp::Language::kHlsl : pp::Language::kGlsl, file, preprocessor_);
    const std::optional<Stage> stage = name.empty() ? fallback : StageNamed(name);
    if (!stage) Fail(name.empty() ? kNoStage : kUnknownStage, name.empty() ? source.name : name);
    return stage;
  }

  void Read(const Source& source) {
    source_bytes_ += source.text.size();
    if (source_bytes_ > options_.limits.source_bytes)
      return Fail(kSourceTooLarge, options_.limits.source_bytes);
    const FileId file = compilation_.sources.AddFile(source.name, source.text);
    const std::optional<Stage> stage = FindStage(source, file);
    if (!stage) return;
    if (options_.goal == Goal::kPreprocess) {
      result_.preprocessed += Preprocess(file, *stage);
    } else {
      units_.push_back(compilation_.arena.New<ast::Unit>(Parse(file, *stage)));
    }
  }

  std::string Preprocess(FileId file, Stage stage) {
    return options_.language == Language::kHlsl
               ? hlsl::Preprocess(compilation_, file, preprocessor_, HlslOptions(options_, stage))
               : glsl::Preprocess(compilation_, file, stage, preprocessor_, GlslOptions(options_));
  }

  ast::Unit Parse(FileId file, Stage stage) {
    return options_.language == Language::kHlsl
               ? hlsl::Parse(tree_, file, preprocessor_, HlslOptions(options_, stage))
               : glsl::Parse(tree_, file, stage, preprocessor_, GlslOptions(options_));
  }

  // All that follows a parse without errors.
  void Continue() {
    const bool links = options_.goal >= Goal::kLink;
    if (Wants(Extra::kSourceTrees) || (Wants(Extra::kTree) && !links)) {
      for (const ast::Unit* unit : units_) result_.tree += ast::Print(tree_, *unit);
    }
    if (!links) return;
    const std::span<ast::Unit* const> program = Link();
    result_.link_failed = failed();
    if (failed()) return;
    Describe(program);
    for (const ast::Unit* unit : program) {
      if (options_.goal == Goal::kModule && !failed()) Generate(*unit);
    }
  }

  std::span<ast::Unit* const> Link() {
    const linker::Options options = LinkerOptions(options_);
    const std::span<ast::Unit* const> program = linker::Resolve(tree_, units_.span(), options);
    if (Wants(Extra::kSourceTrees) && !failed()) {
      for (const ast::Unit* unit : program)
        result_.tree += LinkedHeading(*unit) + ast::Print(tree_, *unit);
    }
    linker::MapInterface(tree_, program, options);
    EndPhase("link");
    return program;
  }

  void Describe(std::span<ast::Unit* const> program) {
    for (const ast::Unit* unit : program) {
      if (Wants(Extra::kTree)) result_.tree += ast::Print(tree_, *unit);
      if (Wants(Extra::kReflection)) result_.interfaces.push_back(reflect::Reflect(tree_, *unit));
    }
    if (Wants(Extra::kReflection)) result_.reflection = reflect::ToJson(result_.interfaces);
    if (Wants(Extra::kReflectionTable)) {
      result_.reflection_table = reflect::ToTable(tree_, program, options_.reflection_table);
    }
  }

  void Generate(const ast::Unit& unit) {
    const auto is_exported = [&](ast::FunctionId function) { return tree_[function].exported; };
    if (unit.entry_points.empty() && std::ranges::none_of(unit.functions, is_exported))
      return Fail(kEmptyLibrary);
    ir::Module module(compilation_);
    if (!lower::Lower(tree_, unit, LowerOptions(options_), module)) return;
    EndPhase("lower");
    const bool is_legal = passes::Run(module, PassOptions(options_));
    EndPhase("legalise and optimise");
    if (Wants(Extra::kIr)) result_.ir += ir::Print(module);
    if (!is_legal) return;
    std::vector<uint32_t> words = spirv::Write(module, WriterOptions(options_));
    EndPhase("write");
    if (words.empty()) return;
    if (words[kIdBoundWord] > options_.max_id_bound) {
      return Fail(kTooManyIds, words[kIdBoundWord], options_.max_id_bound);
    }
    const bool is_suspect = unit.flags.Has(ast::UnitFlag::kHasInlineSpirv);
    if (options_.validation >= (is_suspect ? Validation::kWithInlineSpirv : Validation::kAlways)) {
      if (auto report = Validate(module, words, options_))
        result_.reports.push_back(*std::move(report));
      EndPhase("validate");
    }
    result_.modules.push_back({StageOf(unit), std::move(words)});
  }

  const Options& options_;
  pp::Options preprocessor_;
  std::optional<SearchIncluder> includer_;
  Compilation compilation_;
  ast::Tree tree_;
  List<ast::Unit*> units_;
  size_t source_bytes_ = 0;
  std::chrono::steady_clock::time_point phase_start_;
  Result result_;
};

}  // namespace

bool Result::ok() const {
  return std::ranges::count(reports, Severity::kError, &Report::severity) == 0;
}

Result Compile(const Source& source, const Options& options, FileSystem* files) {
  return Compile(std::span(&source, 1), options, files);
}

Result Compile(std::span<const Source> sources, const Options& options, FileSystem* files) {
  return Pipeline(options, files).Run(sources);
}

}  // namespace shale::driver
