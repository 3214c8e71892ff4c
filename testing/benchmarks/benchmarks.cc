// Times whole compiles in one process. Each shape runs at two sizes, one ten times the other.

#include <cstdint>
#include <string>

#include "benchmark/benchmark.h"
#include "testing/benchmarks/shaders.h"
#include "tools/driver/compile.h"
#include "tools/driver/presets.h"
#include "tools/driver/render.h"

namespace shale::benchmarks {
namespace {

void Time(benchmark::State& state, Shader shader) {
  driver::Options options = driver::GlslcOptions();
  options.language = shader.language;
  options.passes.level = state.range(0) != 0 ? passes::Level::kSpeed : passes::Level::kNone;
  const driver::Source source{.name = "shader", .text = shader.text, .stage = Stage::kFragment};
  while (state.KeepRunning()) {
    const driver::Result result = driver::Compile(source, options, &shader.files);
    if (!result.ok()) return state.SkipWithError(driver::RenderText(result.reports));
  }
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(shader.text.size()));
}

void AddTypical(const std::string& name, Shader (*make)()) {
  benchmark::RegisterBenchmark(name, [make](benchmark::State& state) { Time(state, make()); })
      ->ArgName("optimize")
      ->DenseRange(0, 1)
      ->Unit(benchmark::kMicrosecond);
}

void AddShape(const std::string& name, Shader (*make)(int)) {
  benchmark::RegisterBenchmark(
      name,
      [make](benchmark::State& state) { Time(state, make(static_cast<int>(state.range(1)))); })
      ->ArgNames({"optimize", "size"})
      ->Args({0, 1000})
      ->Args({0, 10'000})
      ->Args({1, 1000})
      ->Args({1, 10'000})
      ->Unit(benchmark::kMicrosecond);
}

void AddAll() {
  AddTypical("TypicalGlsl", TypicalGlsl);
  AddTypical("TypicalHlsl", TypicalHlsl);
  AddShape("HugeFunction", HugeFunction);
  AddShape("ManyBranches", ManyBranches);
  AddShape("ManyFunctions", ManyFunctions);
  AddShape("DeepCalls", DeepCalls);
  AddShape("LongSwitch", LongSwitch);
  AddShape("LargeConstantArray", LargeConstantArray);
  AddShape("ManyMacros", ManyMacros);
  AddShape("ManyIncludes", ManyIncludes);
}

}  // namespace
}  // namespace shale::benchmarks

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  shale::benchmarks::AddAll();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
