#include "tools/driver/assembly.h"

#include <cstring>
#include <optional>
#include <utility>

#include "backend/listing/spirv_tools.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::driver {
namespace {

Result Failure(const Source& source, const char* name, listing::Problem problem) {
  Location location{std::string(source.name), problem.line, problem.column};
  return {.reports = {{.name = name, .text = std::move(problem.text), .location = location}}};
}

Result Finish(const Source& source, const Options& options, std::vector<uint32_t> words) {
  if (options.validation == Validation::kAlways) {
    if (auto problem = listing::Validate(words, options.target, listing::BlockRules::kScalar)) {
      return Failure(source, "invalid-module", *std::move(problem));
    }
  }
  return {.modules = {{source.stage.value_or(Stage::kVertex), std::move(words)}}};
}

}  // namespace

Result Assemble(const Source& source, const Options& options) {
  std::vector<uint32_t> words;
  if (auto problem = listing::Assemble(source.text, options.target, words)) {
    return Failure(source, "assembly", *std::move(problem));
  }
  return Finish(source, options, std::move(words));
}

Result Load(const Source& source, const Options& options) {
  std::vector<uint32_t> words(source.text.size() / sizeof(uint32_t));
  if (!words.empty() && source.text.size() % sizeof(uint32_t) == 0) {
    std::memcpy(words.data(), source.text.data(), source.text.size());
    if (words[0] != spv::MagicNumber) {
      for (uint32_t& word : words) word = __builtin_bswap32(word);
    }
    if (words[0] == spv::MagicNumber) return Finish(source, options, std::move(words));
  }
  return Failure(source, "not-a-module", {"this is not a SPIR-V module"});
}

}  // namespace shale::driver
