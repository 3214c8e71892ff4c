#include "frontend/builtins/row_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "middle/grammar/grammar.h"
#include "middle/grammar/names.h"

namespace shale::builtins {
namespace {

using absl::StrCat;
using Strings = std::vector<std::string>;
using Spelling = std::pair<const char*, const char*>;

constexpr Spelling kKinds[] = {
    {"bool", "kBool"},       {"int", "kInt"},         {"uint", "kUint"},
    {"float", "kFloat"},     {"double", "kDouble"},   {"half", "kFloat16"},
    {"char", "kInt8"},       {"uchar", "kUint8"},     {"short", "kInt16"},
    {"ushort", "kUint16"},   {"long", "kInt64"},      {"ulong", "kUint64"},
    {"bfloat", "kBFloat16"}, {"efour", "kFloatE4M3"}, {"efive", "kFloatE5M2"},
    {"minint", "kMinInt"},   {"minuint", "kMinUint"}, {"minfloat", "kMinFloat"}};
constexpr Spelling kPlainForms[] = {
    {"void", "kVoid"}, {"counter", "kCounter"}, {"string", "kString"}, {"any", "kAny"}};
constexpr Spelling kShapes[] = {{"N", "kScalarOrVector"}, {"V", "kVector"}, {"L", "kLongVector"},
                                {"M", "kMatrix"},         {"Q", "kSquare"}, {"T", "kTransposed"}};
constexpr Spelling kTraits[] = {{"out", "kOut"},        {"ref", "kPointer"},
                                {"const", "kConstant"}, {"splat", "kSplat"},
                                {"highp", "kHighp"},    {"mediump", "kMediump"},
                                {"lowp", "kLowp"},      {"firstp", "kPrecisionOfFirst"}};
constexpr Spelling kSteps[] = {{"as", "kConvert"}, {"make", "kConstruct"},
                               {"set", "kAssign"}, {"do", "kSequence"},
                               {"both", "kBoth"},  {"each", "kEachComponent"}};
constexpr Spelling kOperators[] = {
    {"add", "kAdd"},       {"sub", "kSubtract"},    {"mul", "kMultiply"},
    {"div", "kDivide"},    {"shl", "kShiftLeft"},   {"shr", "kShiftRight"},
    {"bitand", "kBitAnd"}, {"bitor", "kBitOr"},     {"eq", "kEqual"},
    {"ne", "kNotEqual"},   {"lt", "kLess"},         {"gt", "kGreater"},
    {"le", "kLessEqual"},  {"ge", "kGreaterEqual"}, {"and", "kLogicalAnd"},
    {"or", "kLogicalOr"},  {"not", "kLogicalNot"},  {"nonuniform", "kNonUniform"}};
// The prefix of an instruction, and its step. C++ names it in `scope`, or else the grammar numbers
// it: SPIRV-Headers' own Bazel targets lack the headers of the vendors' sets.
struct InstructionSet {
  const char* prefix;
  const char* step;
  const char* scope;
  grammar::ExtendedSet extended;
};
constexpr InstructionSet kSets[] = {
    {"Op", "kCore", "spv::Op::Op"},
    {"std.", "kStd450", "GLSLstd450"},
    {"gcn.", "kExtended", nullptr, grammar::ExtendedSet::kAmdGcnShader},
    {"ballot.", "kExtended", nullptr, grammar::ExtendedSet::kAmdShaderBallot},
    {"vertex.", "kExtended", nullptr, grammar::ExtendedSet::kAmdShaderExplicitVertexParameter},
    {"minmax.", "kExtended", nullptr, grammar::ExtendedSet::kAmdShaderTrinaryMinmax},
    {"printf.", "kExtended", nullptr, grammar::ExtendedSet::kDebugPrintf}};

template <size_t kCount>
const char* Translate(const Spelling (&spellings)[kCount], const std::string& word) {
  const auto* found =
      std::ranges::find_if(spellings, [&](const Spelling& entry) { return entry.first == word; });
  return found == std::end(spellings) ? nullptr : found->second;
}

// `Scope.Subgroup` is spv::Scope::Subgroup, and `+` joins the bits of a mask.
std::string Enumerant(const std::string& word) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(word, '.');
  if (parts.second.empty()) return word;
  return absl::StrJoin(Strings(absl::StrSplit(parts.second, '+')), " | ",
                       [&](std::string* out, const std::string& name) {
                         absl::StrAppend(out, "Raw(spv::", parts.first, "::", name, ")");
                       });
}

class RowReader {
 public:
  RowReader(Records& records, std::string text) : records_(records), text_(std::move(text)) {}

  Row Read(size_t availability) {
    const size_t result = records_.patterns.size();
    ReadSignature();
    const size_t parameter_count = records_.patterns.size() - result - 1;
    const size_t lowering = records_.nodes.size();
    for (const std::string& node : ReadNode()) records_.nodes.push_back(node);
    if (!Word().empty() || position_ < text_.size()) Fail("expected the end of the row");
    if (!std::ranges::is_sorted(uses_)) flags_.emplace_back("RowFlag::kReordersArguments");
    std::ranges::sort(uses_);
    if (std::ranges::adjacent_find(uses_) != uses_.end())
      flags_.emplace_back("RowFlag::kRepeatsArgument");
    return {StrCat("{{", generic_.empty() ? "" : records_.classes[generic_], "}, ", result, ", ",
                   lowering, ", ", parameter_count, ", ", availability, ", {",
                   absl::StrJoin(flags_, ", "), "}}"),
            error_};
  }

 private:
  void Fail(const std::string& message) {
    if (error_.empty()) error_ = StrCat(message, " before '", text_.substr(position_), "'");
    position_ = text_.size();
  }

  bool Accept(const std::string& token) {
    while (position_ < text_.size() && text_[position_] == ' ') ++position_;
    const bool found = text_.compare(position_, token.size(), token) == 0;
    if (found) position_ += token.size();
    return found;
  }
  void Expect(const std::string& token) {
    if (!Accept(token)) Fail("expected '" + token + "'");
  }
  std::string Until(const char* stops) {
    const size_t begin = position_;
    position_ = std::min(text_.find_first_of(stops, begin), text_.size());
    return text_.substr(begin, position_ - begin);
  }
  std::string Word() {
    Accept("");
    return Until(" ,()<>[]");
  }
  // Calls `read` for each item up to the closing parenthesis.
  void ReadList(auto read) {
    if (Accept(")")) return;
    do read();
    while (Accept(","));
    Expect(")");
  }

  void ReadSignature() {
    records_.patterns.push_back(ReadPattern());
    Expect("(");
    ReadList([&] {
      if (Accept("...")) {
        flags_.emplace_back("RowFlag::kVariadic");
      } else {
        records_.patterns.push_back(ReadPattern());
      }
    });
  }

  std::string ReadPattern() {
    Strings traits;
    std::string word = Word();
    for (; Translate(kTraits, word) != nullptr; word = Word())
      traits.push_back(StrCat("Trait::", Translate(kTraits, word)));
    std::string fields;
    std::string opcode = "0";
    if (const char* form = Translate(kPlainForms, word)) {
      fields = StrCat(form, ", {}, 1, 1");
    } else if (records_.opaque_types.contains(word)) {
      fields = "kSpirv, {}, 1, 1";
      opcode = StrCat("Raw(spv::Op::", records_.opaque_types[word], ")");
    } else {
      fields = NumberFields(word, traits);
    }
    std::string length = "0";
    if (Accept("[")) {
      length = Word();
      Expect("]");
    }
    return StrCat("{Form::", fields, ", ", length, ", {", absl::StrJoin(traits, ", "), "}, ",
                  opcode, "}");
  }

  // Such as `float4x3` or `realN`.
  std::string NumberFields(const std::string& word, Strings& traits) {
    const size_t split = std::ranges::find_if_not(word, absl::ascii_islower) - word.begin();
    const std::string base = word.substr(0, split);
    const std::string shape = word.substr(split);
    const char* kind = Translate(kKinds, base);
    if (kind == nullptr) {
      if (!records_.classes.contains(base) || (!generic_.empty() && generic_ != base))
        Fail("expected a kind, or the row's one class");
      generic_ = base;
      traits.emplace_back("Trait::kGeneric");
      kind = "kBool";
    }
    if (const char* form = Translate(kShapes, shape))
      return StrCat(form, ", ScalarKind::", kind, ", 1, 1");
    const std::string size = shape.size() == 3 ? StrCat(shape.substr(0, 1), ", ", shape.substr(2))
                                               : "1, " + (shape.empty() ? "1" : shape);
    return StrCat("kFixed, ScalarKind::", kind, ", ", size);
  }

  // Each of these returns a node, then those of its operands.
  Strings ReadNode() {
    std::string word = Word();
    std::string swizzle;
    if (const size_t dot = word.find('.');
        word.starts_with('$') && dot != std::string::npos && !absl::StrContains(word, "..")) {
      swizzle = word.substr(dot + 1);
      word.resize(dot);
    }
    const std::string extra = Accept("[") ? ", " + Until("]") : "";
    if (!extra.empty()) Expect("]");
    Strings nodes = ReadUnswizzled(word, extra, ReadType());
    if (Accept(".")) swizzle = Word();
    if (swizzle.empty()) return nodes;
    size_t lanes = 0;
    for (size_t i = 0; i < swizzle.size(); ++i)
      lanes |= std::string("xyzw").find(swizzle[i]) << (4 * i);
    nodes.insert(nodes.begin(), StrCat("{Step::kSwizzle, 1, 0, Node::kInherited, {", swizzle.size(),
                                       ", ", lanes, "}}"));
    return nodes;
  }

  std::string ReadType() {
    if (!Accept("<")) return "Node::kInherited";
    const std::string pattern = ReadPattern();
    Expect(">");
    return StrCat(Intern(records_.patterns, pattern));
  }

  Strings ReadUnswizzled(const std::string& word, const std::string& extra,
                         const std::string& type) {
    if (word.empty()) {
      Fail("expected an operand");
      return {};
    }
    if (word[0] == '$') return {Argument(word.substr(1), type)};
    if (word[0] == '#')
      return {
          StrCat("{Step::kLiteral, 0, 0, Node::kInherited, {}, ", Enumerant(word.substr(1)), "}")};
    if (absl::ascii_isdigit(word[0]) || word[0] == '-')
      return {StrCat("{Step::kNumber, 0, 0, ", type, ", {}, ", word, "}")};
    if (word[0] == '@') {
      const std::string call = StrCat(word.substr(1), "(Own(call), operands",
                                      extra.empty() ? "" : ", {" + extra.substr(2) + "}", ")");
      return WithOperands("kExpansion, ?, 0", type, StrCat(Intern(records_.expansions, call)));
    }
    if (word == "each") flags_.emplace_back("RowFlag::kRepeatsArgument");
    if (word == "both") flags_.emplace_back("RowFlag::kReordersArguments");
    if (const char* step = Translate(kSteps, word))
      return WithOperands(StrCat(step, ", ?, 0"), type, "");
    if (const char* op = Translate(kOperators, word))
      return WithOperands("kOperator, ?, 0", type, StrCat("Raw(ast::Operator::", op, ")"));
    for (const InstructionSet& set : kSets) {
      if (word.starts_with(set.prefix))
        return WithOperands(StrCat(set.step, ", ?, ", static_cast<int>(set.extended)), type,
                            Opcodes(set, word.substr(std::string(set.prefix).size())));
    }
    const size_t uint_type = Intern(records_.patterns, "{Form::kFixed, ScalarKind::kUint}");
    return {StrCat("{Step::kNumber, 0, 0, ", uint_type, ", {}, ", Enumerant(word), "}")};
  }

  // `0`, `0..3` (with the last) or `2..`.
  std::string Argument(const std::string& range, const std::string& type) {
    const int first = std::stoi(range);
    uses_.push_back(first);
    const size_t dots = range.find("..");
    if (dots == std::string::npos)
      return StrCat("{Step::kArgument, 0, 0, ", type, ", {", first, "}}");
    const int end = dots + 2 == range.size() ? 0xffff : std::stoi(range.substr(dots + 2)) + 1;
    return StrCat("{Step::kArguments, 0, 0, Node::kInherited, {", first, ", ", end, "}}");
  }

  // `A|B|C|D` are for floats, signed and unsigned integers, and bools; the last serves the rest.
  // What they share may stand outside, as in `before~A|B~after`. Returns them by ScalarClass.
  std::string Opcodes(const InstructionSet& set, const std::string& choices) {
    Strings parts = absl::StrSplit(choices, '~');
    if (parts.size() == 1) parts.insert(parts.begin(), "");
    parts.resize(3);
    Strings names = absl::StrSplit(parts[1], '|');
    names.resize(4, std::string(names.back()));
    return absl::StrJoin({3, 1, 2, 0}, ", ", [&](std::string* out, int i) {
      *out += Opcode(set, StrCat(parts[0], names[i], parts[2]));
    });
  }

  std::string Opcode(const InstructionSet& set, const std::string& name) {
    if (set.scope != nullptr) return StrCat("Raw(", set.scope, name, ")");
    const std::optional<uint32_t> number = grammar::ExtendedInstructionNamed(set.extended, name);
    if (!number) Fail(StrCat("there is no instruction ", set.prefix, name));
    return StrCat(number.value_or(0));
  }

  // The count of operands replaces the `?` in `fields`. Without a list, they are all the arguments.
  Strings WithOperands(std::string fields, const std::string& type, const std::string& values) {
    Strings nodes(1);
    size_t count = 0;
    if (Accept("(")) {
      ReadList([&] {
        for (const std::string& node : ReadNode()) nodes.push_back(node);
        ++count;
      });
    } else {
      nodes.push_back(Argument("0..", ""));
      count = 1;
    }
    fields.replace(fields.find('?'), 1, StrCat(count));
    nodes[0] = StrCat("{Step::", fields, ", ", type, ", {", values, "}}");
    return nodes;
  }

  Records& records_;
  std::string text_;
  size_t position_ = 0;
  std::string error_;
  std::string generic_;    // The class that the signature uses.
  std::vector<int> uses_;  // Of arguments, in order.
  Strings flags_;
};

}  // namespace

const char* KindNamed(const std::string& word) { return Translate(kKinds, word); }

size_t Intern(Strings& all, const std::string& text) {
  const size_t index = std::ranges::find(all, text) - all.begin();
  if (index == all.size()) all.push_back(text);
  return index;
}

Row ReadRow(Records& records, std::string text, size_t availability) {
  return RowReader(records, std::move(text)).Read(availability);
}

}  // namespace shale::builtins
