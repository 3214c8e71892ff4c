#include "frontend/builtins/table_writer.h"

#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "frontend/builtins/row_reader.h"

namespace shale::builtins {
namespace {

using absl::StrCat;
using Strings = std::vector<std::string>;

// A row with `{a,b}` stands for a row with each choice. All its braces choose together.
Strings ExpandBraces(const std::string& row) {
  Strings rows(1);
  const Strings pieces = absl::StrSplit(row, absl::ByAnyChar("{}"));
  for (size_t i = 0; i < pieces.size(); ++i) {
    const Strings choices =
        i % 2 == 0 ? Strings{pieces[i]} : Strings(absl::StrSplit(pieces[i], ','));
    if (choices.size() > rows.size()) rows.resize(choices.size(), std::string(rows[0]));
    for (size_t j = 0; j < rows.size(); ++j) rows[j] += choices[j % choices.size()];
  }
  return rows;
}

std::string Array(const char* type, const char* name, const Strings& items) {
  return StrCat("constexpr ", type, " ", name, "[] = {\n", absl::StrJoin(items, ",\n"), "};\n");
}

}  // namespace

std::string TableWriter::AddLine(const std::string& line) {
  const Strings words = absl::StrSplit(line, ' ', absl::SkipEmpty());
  if (words.empty() || words[0].starts_with("//")) return "";
  if (words.size() < 2) return "expected more than one word";
  if (words[0] == "available") {
    availability_ = line.substr(line.find(words[1], words[0].size()));
  } else if (words[0] == "opaque") {
    records_.opaque_types[words[1]] = words.back();
  } else if (words[0] == "class") {
    Strings kinds;
    for (size_t i = 2; i < words.size(); ++i) {
      const char* kind = KindNamed(words[i]);
      if (kind == nullptr && !records_.classes.contains(words[i]))
        return "expected a kind or a class, not '" + words[i] + "'";
      kinds.push_back(kind != nullptr ? StrCat("ScalarKind::", kind) : records_.classes[words[i]]);
    }
    records_.classes[words[1]] = absl::StrJoin(kinds, ", ");
  } else {
    for (const std::string& row : ExpandBraces(line)) {
      if (std::string error = AddRow(row); !error.empty()) return error;
    }
  }
  return "";
}

std::string TableWriter::AddRow(const std::string& row) {
  const Strings columns = absl::StrSplit(row, ' ', absl::SkipEmpty());
  if (columns.size() < 4) return "expected two names, a signature and a lowering";
  const std::string& name = columns[hlsl_ ? 1 : 0];
  if (name == "-") return "";
  const Row read = ReadRow(records_, absl::StrJoin(columns.begin() + 2, columns.end(), " "),
                           hlsl_ ? 0 : Intern(availabilities_, availability_));
  overloads_[name].push_back(read.overload);
  return read.error;
}

std::string TableWriter::Finish() const {
  Strings functions;
  Strings overloads;
  for (const auto& [name, rows] : overloads_) {
    functions.push_back(StrCat("{\"", name, "\", ", overloads.size(), ", ", rows.size(), "}"));
    overloads.insert(overloads.end(), rows.begin(), rows.end());
  }
  std::string text = StrCat(
      "// Generated from the .def files.\n", Array("Pattern", "kPatterns", records_.patterns),
      Array("Node", "kNodes", records_.nodes), Array("Overload", "kOverloads", overloads),
      Array("Function", "kFunctions", functions));
  if (!hlsl_) text += Array("Availability", "kAvailabilities", availabilities_);
  text +=
      "ast::ExprId Expand(uint32_t expansion, builtins::Call& call, Operands operands) {\n  switch "
      "(expansion) {\n";
  for (size_t i = 0; i < records_.expansions.size(); ++i)
    absl::StrAppend(&text, "    case ", i, ": return ", records_.expansions[i], ";\n");
  return text + "    default: return ast::ExprId::kNone;\n  }\n}\n";
}

}  // namespace shale::builtins
