#include "tools/driver/validate.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "backend/listing/spirv_tools.h"
#include "backend/spirv/write.h"
#include "spirv/unified1/spirv.hpp11"
#include "tools/driver/stage_options.h"

namespace shale::driver {
namespace {

constexpr size_t kHeaderWords = 5;

// What the last OpLine among the first `count` instructions says.
Location LastLine(std::span<const uint32_t> words, uint32_t count) {
  absl::flat_hash_map<uint32_t, const char*> strings;
  Location location;
  for (size_t at = kHeaderWords; count-- > 0 && at < words.size();
       at += words[at] >> spv::WordCountShift) {
    const auto op = static_cast<spv::Op>(words[at] & spv::OpCodeMask);
    if (op == spv::Op::OpString) {
      strings[words[at + 1]] = reinterpret_cast<const char*>(&words[at + 2]);
    } else if (op == spv::Op::OpLine && strings.contains(words[at + 1])) {
      location = {strings[words[at + 1]], words[at + 2], words[at + 3]};
    } else if (op == spv::Op::OpFunctionEnd) {
      location = {};
    }
  }
  return location;
}

}  // namespace

std::optional<Report> Validate(const ir::Module& module, std::span<const uint32_t> words,
                               const Options& options) {
  const listing::BlockRules rules = BlockRulesOf(options);
  // A library is for a linker, and no client has to accept it.
  Target target = options.target;
  const auto is_linked = [](const ir::Function* function) {
    return function->exported || function->body.empty();
  };
  if (std::ranges::any_of(module.functions, is_linked)) target.client = Client::kNone;
  const auto problem = listing::Validate(words, target, rules);
  if (!problem) return std::nullopt;
  // The validator's reason is one line, and the instruction at fault follows.
  const size_t end_of_reason = problem->text.find('\n');
  const char* verdict =
      problem->tools_missing ? "the module cannot be checked: " : "the module is invalid: ";
  Report report{.name = "invalid-module", .text = verdict + problem->text.substr(0, end_of_reason)};
  if (end_of_reason != std::string::npos) {
    report.notes.push_back({"in " + problem->text.substr(problem->text.find_first_not_of(
                                        ' ', problem->text.rfind('\n') + 1))});
  }
  const std::vector<uint32_t> with_lines = spirv::Write(module, {.lines = true});
  if (const auto again = listing::Validate(with_lines, target, rules)) {
    report.location = LastLine(with_lines, again->instruction);
  }
  return report;
}

}  // namespace shale::driver
