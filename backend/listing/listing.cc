#include "backend/listing/listing.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "middle/grammar/grammar.h"
#include "middle/grammar/names.h"

namespace shale::listing {
namespace {

using grammar::OperandKind;
using spv::Op;
using Words = std::span<const uint32_t>;

constexpr size_t kHeaderWords = 5;
constexpr size_t kResultWidth = 16;
constexpr size_t kTypeWidth = 12;
constexpr size_t kCaseColumn = 35;
// Bounds on what a line repeats from earlier ones keep the listing linear in the module's size.
constexpr size_t kMaxIndentedDepth = 64;
constexpr size_t kMaxLabelSize = 1024;

// The name of a floating-point type of `width` bits; `encoding` is empty for IEEE 754.
std::string FloatLabel(uint32_t width, Words encoding) {
  if (encoding.empty()) return width == 32 ? "float" : absl::StrCat("float", width, "_t");
  switch (static_cast<spv::FPEncoding>(encoding[0])) {
    case spv::FPEncoding::BFloat16KHR:
      return "bfloat16_t";
    case spv::FPEncoding::Float8E4M3EXT:
      return "floate4m3_t";
    case spv::FPEncoding::Float8E5M2EXT:
      return "floate5m2_t";
    default:
      return "float";
  }
}

// "float16_t" and 3 give "f16vec3".
std::string VectorLabel(std::string_view component, uint32_t size) {
  std::string label(component.substr(0, component.starts_with("bfloat") ? 2 : 1));
  for (const char c : component) {
    if (c >= '0' && c <= '9') label += c;
  }
  label += "vec";
  if (size <= 4) absl::StrAppend(&label, size);
  return label;
}

class Printer {
 public:
  explicit Printer(std::string& out) : out_(out) {}

  // `operands` follow the word that holds the opcode. Returns false if some are missing.
  bool PrintInstruction(Op op, Words operands) {
    rest_ = operands;
    complete_ = true;
    const grammar::Instruction* info = grammar::Find(op);
    const uint32_t type = info != nullptr && info->has_type ? Take() : 0;
    const uint32_t result = info != nullptr && info->has_result ? Take() : 0;
    if (op == Op::OpLabel && !merges_.empty() && merges_.back() == result) merges_.pop_back();
    PrintColumns(result, type);
    const Words arguments = rest_;
    if (info == nullptr) {
      absl::StrAppend(&out_, "Unknown(", static_cast<uint32_t>(op), ")");
    } else {
      out_ += grammar::NameOf(op);
      PrintArguments(op, *info);
    }
    while (!rest_.empty()) PrintNumber();
    out_ += '\n';
    if (complete_) Remember(op, result, type, arguments);
    return complete_;
  }

 private:
  struct IdInfo {
    std::string label;
    bool is_wide = false;  // A 64-bit integer type, or a value of one.
  };

  uint32_t Take() {
    if (rest_.empty()) {
      complete_ = false;
      return 0;
    }
    const uint32_t word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
  }

  // Control characters become spaces, so that a module cannot send commands to a terminal.
  std::string TakeString() {
    std::string text;
    while (true) {
      const uint32_t word = Take();
      for (int shift = 0; shift < 32; shift += 8) {
        const auto c = static_cast<unsigned char>(word >> shift);
        if (c == 0) return text;
        const bool is_control = (c < ' ' && c != '\n' && c != '\t') || c == 0x7f;
        text += is_control ? ' ' : static_cast<char>(c);
      }
    }
  }

  const IdInfo& InfoOf(uint32_t id) const {
    const auto entry = ids_.find(id);
    return entry == ids_.end() ? no_info_ : entry->second;
  }

  std::string FormatId(uint32_t id) const {
    const std::string& label = InfoOf(id).label;
    return label.empty() ? absl::StrCat(id) : absl::StrCat(id, "(", label, ")");
  }

  void PrintRightAligned(uint32_t id, size_t width) {
    const std::string text = id == 0 ? "" : FormatId(id);
    out_.append(width - std::min(width, text.size()), ' ') += text;
  }

  size_t Indentation() const { return 2 * std::min(merges_.size(), kMaxIndentedDepth); }

  void PrintColumns(uint32_t result, uint32_t type) {
    PrintRightAligned(result, kResultWidth);
    out_ += result == 0 ? ' ' : ':';
    PrintRightAligned(type, kTypeWidth);
    out_.append(1 + Indentation(), ' ');
  }

  void PrintNumber() { absl::StrAppend(&out_, " ", Take()); }
  void PrintId() { absl::StrAppend(&out_, " ", FormatId(Take())); }

  void PrintArguments(Op op, const grammar::Instruction& info) {
    switch (op) {
      case Op::OpTypeImage:
        return PrintImageType();
      case Op::OpExtInst:
      case Op::OpExtInstWithForwardRefsKHR:
        return PrintExtendedInstruction();
      case Op::OpSwitch:
        return PrintSwitch();
      case Op::OpSpecConstantOp:
        PrintNumber();
        while (!rest_.empty()) PrintId();
        return;
      default:
        return PrintOperands(info.operands());
    }
  }

  void PrintOperands(std::span<const grammar::Operand> operands) {
    for (const grammar::Operand operand : operands) {
      if (rest_.empty() && operand.quantifier != grammar::Quantifier::kOne) continue;
      do {
        PrintOperand(operand.kind);
      } while (operand.quantifier == grammar::Quantifier::kAny && !rest_.empty());
    }
  }

  void PrintOperand(OperandKind kind) {
    switch (grammar::CategoryOf(kind)) {
      case grammar::Category::kId:
        return PrintId();
      case grammar::Category::kLiteral:
        if (kind != OperandKind::kLiteralString) return PrintNumber();
        return absl::StrAppend(&out_, "  \"", TakeString(), "\"");
      case grammar::Category::kValueEnum: {
        const uint32_t value = Take();
        out_ += ' ';
        PrintEnumerant(kind, value);
        return PrintParameters(kind, value);
      }
      case grammar::Category::kBitEnum:
        return PrintMask(kind);
      case grammar::Category::kComposite:
        return PrintOperands(grammar::PartsOf(kind));
    }
  }

  void PrintEnumerant(OperandKind kind, uint32_t value) {
    const std::string_view name = grammar::NameOf(kind, value);
    out_ += name.empty() ? absl::StrCat(value) : name;
  }

  void PrintParameters(OperandKind kind, uint32_t value) {
    if (const grammar::Enumerant* row = grammar::Find(kind, value))
      PrintOperands(row->parameters());
  }

  // All the names, then all their parameters.
  void PrintMask(OperandKind kind) {
    const uint32_t mask = Take();
    if (mask == 0) out_ += " None";
    for (uint32_t bits = mask; bits != 0; bits &= bits - 1) {
      out_ += ' ';
      PrintEnumerant(kind, bits & -bits);
    }
    for (uint32_t bits = mask; bits != 0; bits &= bits - 1) PrintParameters(kind, bits & -bits);
  }

  void PrintImageType() {
    PrintId();
    PrintOperand(OperandKind::kDim);
    if (Take() == 1) out_ += " depth";
    if (Take() != 0) out_ += " array";
    if (Take() != 0) out_ += " multi-sampled";
    const uint32_t sampled = Take();
    out_ += sampled == 0 ? " runtime" : sampled == 1 ? " sampled" : " nonsampled";
    out_ += " format:";
    PrintEnumerant(OperandKind::kImageFormat, Take());
  }

  void PrintExtendedInstruction() {
    const uint32_t import = Take();
    const uint32_t number = Take();
    absl::StrAppend(&out_, " ", FormatId(import), " ", number);
    if (const auto set = grammar::ExtendedSetNamed(InfoOf(import).label)) {
      out_.append("(").append(grammar::NameOf(*set, number)).append(")");
    }
    while (!rest_.empty()) PrintId();
  }

  void PrintSwitch() {
    const bool is_wide = !rest_.empty() && InfoOf(rest_.front()).is_wide;
    PrintId();
    PrintId();
    while (!rest_.empty()) {
      uint64_t value = Take();
      if (is_wide) value |= uint64_t{Take()} << 32;
      out_.append("\n").append(kCaseColumn + 2 + Indentation(), ' ');
      absl::StrAppend(&out_, "case ", value, ":");
      PrintId();
    }
  }

  // An id keeps its first label, so a name wins over what its definition suggests.
  void Label(uint32_t id, std::string_view label) {
    std::string& known = ids_[id].label;
    if (known.empty()) known = label.substr(0, kMaxLabelSize);
  }

  // Notes what later lines show of this instruction, whose `arguments` are known to be complete.
  void Remember(Op op, uint32_t result, uint32_t type, Words arguments) {
    if (InfoOf(type).is_wide) ids_[result].is_wide = true;
    switch (op) {
      case Op::OpName:
        rest_ = arguments.subspan(1);
        return Label(arguments[0], TakeString());
      case Op::OpExtInstImport:
        rest_ = arguments;
        return Label(result, TakeString());
      case Op::OpTypeBool:
        return Label(result, "bool");
      case Op::OpTypeInt:
        ids_[result].is_wide = arguments[0] == 64;
        return Label(result, arguments[0] == 32 ? "int" : absl::StrCat("int", arguments[0], "_t"));
      case Op::OpTypeFloat:
        return Label(result, FloatLabel(arguments[0], arguments.subspan(1)));
      case Op::OpTypeVector:
        return Label(result, VectorLabel(InfoOf(arguments[0]).label, arguments[1]));
      case Op::OpTypeStruct:
        return Label(result, "struct");
      case Op::OpTypePointer:
      case Op::OpTypeUntypedPointerKHR:
        return Label(result, "ptr");
      case Op::OpLoopMerge:
      case Op::OpSelectionMerge:
        pending_merge_ = arguments[0];
        return;
      case Op::OpBranchConditional:
      case Op::OpSwitch:
        if (pending_merge_ != 0) merges_.push_back(std::exchange(pending_merge_, 0));
        return;
      default:
        return;
    }
  }

  std::string& out_;
  Words rest_;  // What is left of the current instruction.
  bool complete_ = true;
  // A map, since a malformed module may use any id.
  absl::flat_hash_map<uint32_t, IdInfo> ids_;
  const IdInfo no_info_;
  std::vector<uint32_t> merges_;  // The merge blocks of the constructs that indent this line.
  uint32_t pending_merge_ = 0;    // Its construct is indented from the next conditional branch.
};

}  // namespace

bool Print(Words words, std::string& out) {
  if (words.size() < kHeaderWords || words[0] != spv::MagicNumber) {
    out += "// Not a SPIR-V module.\n";
    return false;
  }
  absl::StrAppend(&out, "// Module Version ", absl::Hex(words[1]),
                  "\n// Generated by (magic number): ", absl::Hex(words[2]),
                  "\n// Id's are bound by ", words[3], "\n\n");
  Printer printer(out);
  for (size_t at = kHeaderWords, size = 0; at < words.size(); at += size) {
    size = words[at] >> spv::WordCountShift;
    const auto op = static_cast<Op>(words[at] & spv::OpCodeMask);
    if (size == 0 || size > words.size() - at ||
        !printer.PrintInstruction(op, words.subspan(at + 1, size - 1))) {
      absl::StrAppend(&out, "// The instruction at word ", at, " is cut short.\n");
      return false;
    }
  }
  return true;
}

}  // namespace shale::listing
