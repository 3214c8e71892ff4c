// Turns SPIRV-Headers' JSON grammars into the tables of grammar.cc and names.cc.
//
// usage: generate enums.h tables.inc names.inc CORE_GRAMMAR EXTENDED_SET_GRAMMAR...
// The extended sets come in the order of grammar::ExtendedSet.

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "nlohmann/json.hpp"

namespace shale::grammar {
namespace {

using Json = nlohmann::json;
using Rows = std::vector<std::string>;

// A C++ array under construction.
class Table {
 public:
  // Returns the Slice that holds `rows`. Equal runs are stored once.
  std::string Add(const Rows& rows) {
    const auto [run, is_new] = runs_.emplace(rows, rows_.size());
    if (is_new) rows_.insert(rows_.end(), rows.begin(), rows.end());
    return absl::StrCat("{", run->second, ", ", rows.size(), "}");
  }

  const Rows& rows() const { return rows_; }

 private:
  Rows rows_;
  std::map<Rows, size_t> runs_;
};

std::string Array(const std::string& declarator, const Rows& rows) {
  return absl::StrCat("constexpr ", declarator, "[] = {\n", absl::StrJoin(rows, ",\n"), "};\n");
}

std::string Enum(const std::string& name, const std::set<std::string>& members) {
  return absl::StrCat("enum class ", name, " : uint8_t {\n", absl::StrJoin(members, ",\n"), "};\n");
}

// "Control-Flow" gives "kControlFlow".
std::string ConstantName(const std::string& words) {
  std::string name = "k";
  bool starts_word = true;
  for (const char c : words) {
    if (std::isalnum(c) != 0) name += starts_word ? static_cast<char>(std::toupper(c)) : c;
    starts_word = std::isalnum(c) == 0;
  }
  return name;
}

// A field that the grammar leaves out when it is empty.
Json List(const Json& entry, const char* key) { return entry.value(key, Json::array()); }

// An instruction's opcode or an enumerant's value, which for a mask is a hexadecimal string.
uint32_t NumberOf(const Json& entry) {
  const Json& number = entry.contains("opcode") ? entry["opcode"] : entry["value"];
  return number.is_string() ? std::stoul(number.get<std::string>(), nullptr, 0)
                            : number.get<uint32_t>();
}

std::vector<Json> SortedByNumber(const Json& entries) {
  std::vector<Json> sorted(entries.begin(), entries.end());
  std::ranges::stable_sort(sorted, {}, NumberOf);
  return sorted;
}

// "1.3" gives "3".
std::string MinorVersion(const std::string& version) {
  return version == "None" ? "Requirements::kNever" : version.substr(2);
}

class Generator {
 public:
  Generator(const Json& core, const std::vector<Json>& extended_sets) {
    AddInstructions(core["instructions"]);
    op_names_ = AddNames(core["instructions"], "opname");
    const std::vector<Json> ops = SortedByNumber(core["instructions"]);
    instruction_of_opcode_.resize(NumberOf(ops.back()) + 1, "0");
    for (size_t i = 0; i < ops.size(); ++i) {
      instruction_of_opcode_[NumberOf(ops[i])] = absl::StrCat(i);
    }
    for (const Json& set : extended_sets) {
      sets_.push_back(AddInstructions(set["instructions"]));
      set_names_.push_back(AddNames(set["instructions"], "opname"));
    }
    std::map<std::string, Json> kinds;
    for (const Json& kind : core["operand_kinds"]) kinds.emplace(kind["kind"], kind);
    for (const auto& [name, kind] : kinds) AddKind(name, kind);
  }

  std::string Enums() const {
    return absl::StrCat("#pragma once\n#include <cstdint>\nnamespace shale::grammar {\n",
                        Enum("OperandKind", kind_members_), Enum("InstructionClass", classes_),
                        Enum("Extension", extension_members_),
                        "inline constexpr int kExtensionCount = ", extension_members_.size(),
                        ";\n}\n");
  }

  std::string Tables() const {
    std::string text;
    Rows slices;
    for (const std::string& name : extension_members_) {
      slices.push_back(absl::StrCat("{", text.size(), ", ", name.size(), "}"));
      text += name;
    }
    return Array("spv::Capability kCapabilities", capabilities_.rows()) +
           Array("Extension kExtensions", extensions_.rows()) +
           Array("Operand kOperands", operands_.rows()) +
           Array("Instruction kInstructions", instructions_.rows()) +
           Array("uint16_t kInstructionOfOpcode", instruction_of_opcode_) +
           Array("Slice kExtendedSets", sets_) +
           Array("Enumerant kEnumerants", enumerants_.rows()) + Array("Kind kKinds", kinds_) +
           Array("char kExtensionText", {'"' + text + '"'}) +
           Array("Slice kExtensionNames", slices);
  }

  std::string Names() const {
    return Array("char kNameText", {'"' + name_text_ + '"'}) + Array("Name kNames", names_.rows()) +
           "constexpr Slice kOpNames = " + op_names_ + ";\n" +
           Array("Slice kExtendedSetNames", set_names_) + Array("Slice kKindNames", kind_names_);
  }

 private:
  std::string AddRequirements(const Json& entry) {
    Rows capabilities;
    for (const std::string name : List(entry, "capabilities")) {
      capabilities.push_back("spv::Capability::" + name);
    }
    Rows extensions;
    for (const std::string name : List(entry, "extensions")) {
      extensions.push_back("Extension::" + name);
      extension_members_.insert(name);
    }
    const std::string first = entry.value("version", extensions.empty() ? "1.0" : "None");
    return absl::StrCat("{", capabilities_.Add(capabilities), ", ", extensions_.Add(extensions),
                        ", ", MinorVersion(first), ", ",
                        MinorVersion(entry.value("lastVersion", "None")), "}");
  }

  std::string AddOperands(const Json& operands) {
    Rows rows;
    for (const Json& operand : operands) {
      const std::string kind = operand["kind"];
      if (kind.starts_with("IdResult")) continue;
      const std::string count = operand.value("quantifier", "");
      const char* repeated = count == "?" ? "kOptional" : "kAny";
      rows.push_back(absl::StrCat("{OperandKind::k", kind,
                                  ", Quantifier::", count.empty() ? "kOne" : repeated, "}"));
    }
    return operands_.Add(rows);
  }

  std::string AddInstructions(const Json& instructions) {
    Rows rows;
    for (const Json& instruction : SortedByNumber(instructions)) {
      const Json operands = List(instruction, "operands");
      // Only core instructions have a class. The others take OpExtInst's class, type and result.
      const auto has = [&](const char* kind) {
        const auto matches = [&](const Json& operand) { return operand["kind"] == kind; };
        return !instruction.contains("class") || std::ranges::any_of(operands, matches) ? "true"
                                                                                        : "false";
      };
      const std::string category = ConstantName(instruction.value("class", "Extension"));
      classes_.insert(category);
      const std::string operand_slice = AddOperands(operands);
      rows.push_back(absl::StrCat("{", NumberOf(instruction), ", InstructionClass::", category,
                                  ", ", has("IdResultType"), ", ", has("IdResult"), ", ",
                                  operand_slice, ", ", AddRequirements(instruction), "}"));
    }
    return instructions_.Add(rows);
  }

  void AddKind(const std::string& name, const Json& kind) {
    Rows rows;
    for (const Json& enumerant : SortedByNumber(List(kind, "enumerants"))) {
      const std::string parameters = AddOperands(List(enumerant, "parameters"));
      rows.push_back(absl::StrCat("{", NumberOf(enumerant), ", ", parameters, ", ",
                                  AddRequirements(enumerant), "}"));
    }
    Json parts = Json::array();
    for (const Json& base : List(kind, "bases")) parts.push_back(Json::object({{"kind", base}}));
    kind_members_.insert("k" + name);
    kinds_.push_back(absl::StrCat("{Category::k", kind["category"].get<std::string>(), ", ",
                                  enumerants_.Add(rows), ", ", AddOperands(parts), "}"));
    kind_names_.push_back(AddNames(List(kind, "enumerants"), "enumerant"));
  }

  std::string AddNames(const Json& entries, const char* key) {
    Rows rows;
    for (const Json& entry : SortedByNumber(entries)) {
      Json spellings = List(entry, "aliases");
      spellings.insert(spellings.begin(), entry[key]);
      for (const std::string spelling : spellings) {
        const auto name = absl::StripPrefix(spelling, entry.contains("class") ? "Op" : "");
        rows.push_back(
            absl::StrCat("{", NumberOf(entry), ", ", name_text_.size(), ", ", name.size(), "}"));
        absl::StrAppend(&name_text_, name);
      }
    }
    return names_.Add(rows);
  }

  std::set<std::string> kind_members_, classes_, extension_members_;
  Table capabilities_, extensions_, operands_, instructions_, enumerants_, names_;
  Rows instruction_of_opcode_, sets_, kinds_, set_names_, kind_names_;
  std::string op_names_, name_text_;
};

bool Write(const char* path, const std::string& text) {
  std::ofstream file(path);
  file << "// Generated from SPIRV-Headers' grammars by //middle/grammar:generate.\n" << text;
  file.close();
  return file.good();
}

}  // namespace
}  // namespace shale::grammar

int main(int argc, char** argv) {
  using shale::grammar::Json;
  using shale::grammar::Write;
  if (argc < 5) {
    std::fputs("usage: generate enums.h tables.inc names.inc CORE EXTENDED_SET...\n", stderr);
    return 2;
  }
  std::vector<Json> extended_sets;
  for (int i = 5; i < argc; ++i) extended_sets.push_back(Json::parse(std::ifstream(argv[i])));
  const shale::grammar::Generator generator(Json::parse(std::ifstream(argv[4])), extended_sets);
  const bool written = Write(argv[1], generator.Enums()) && Write(argv[2], generator.Tables()) &&
                       Write(argv[3], generator.Names());
  return written ? 0 : 1;
}
