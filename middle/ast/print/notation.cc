#include "middle/ast/print/notation.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/queries.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/base/scalar.h"
#include "middle/base/store.h"
#include "middle/fold/numbers.h"
#include "middle/grammar/grammar.h"
#include "middle/grammar/names.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::ast {
namespace {

// Past this length, a description names structs and leaves out their members.
constexpr size_t kLongestDescription = 4000;

// In the order of their enumerations.
constexpr char kStorageNames[][32] = {"temp",
                                      "global",
                                      "const",
                                      "specialization-constant const",
                                      "in",
                                      "out",
                                      "uniform",
                                      "buffer",
                                      "uniform",
                                      "buffer",
                                      "shared",
                                      "taskPayloadSharedEXT",
                                      "rayPayloadNV",
                                      "rayPayloadInNV",
                                      "callableDataNV",
                                      "callableDataInNV",
                                      "hitAttributeNV",
                                      "spirv_storage_class",
                                      "in",
                                      "out",
                                      "inout",
                                      "inout"};
constexpr char kPrecisionNames[][10] = {"", " lowp", " mediump", " highp"};
constexpr char kMatrixOrderNames[][16] = {"", " column_major", " row_major"};
constexpr char kDimLetters[] = "123CRBPTEY";

struct FlagName {
  Qualifier flag;
  char name[24];
};
constexpr FlagName kFlagNames[] = {
    {Qualifier::kInvariant, "invariant"},
    {Qualifier::kPrecise, "noContraction"},
    {Qualifier::kCentroid, "centroid"},
    {Qualifier::kSmooth, "smooth"},
    {Qualifier::kFlat, "flat"},
    {Qualifier::kNoPerspective, "noperspective"},
    {Qualifier::kExplicitInterpolation, "__explicitInterpAMD"},
    {Qualifier::kPerVertex, "pervertexEXT"},
    {Qualifier::kPerPrimitive, "perprimitiveNV"},
    {Qualifier::kPerView, "perviewNV"},
    {Qualifier::kPerTask, "taskNV"},
    {Qualifier::kPatch, "patch"},
    {Qualifier::kSample, "sample"},
    {Qualifier::kCoherent, "coherent"},
    {Qualifier::kDeviceCoherent, "devicecoherent"},
    {Qualifier::kQueueFamilyCoherent, "queuefamilycoherent"},
    {Qualifier::kWorkgroupCoherent, "workgroupcoherent"},
    {Qualifier::kSubgroupCoherent, "subgroupcoherent"},
    {Qualifier::kShaderCallCoherent, "shadercallcoherent"},
    {Qualifier::kNonPrivate, "nonprivate"},
    {Qualifier::kVolatile, "volatile"},
    {Qualifier::kNonTemporal, "nontemporal"},
    {Qualifier::kRestrict, "restrict"},
    {Qualifier::kReadOnly, "readonly"},
    {Qualifier::kWriteOnly, "writeonly"},
    {Qualifier::kNonUniform, "nonuniform"},
};

std::string_view PackingName(Packing packing) {
  switch (packing) {
    case Packing::kNone:
      return "";
    case Packing::kShared:
      return " shared";
    case Packing::kPacked:
      return " packed";
    case Packing::kStd140:
    case Packing::kRelaxedStd140:
    case Packing::kTightStd140:
      return " std140";
    case Packing::kStd430:
    case Packing::kRelaxedStd430:
    case Packing::kTightStd430:
      return " std430";
    case Packing::kScalar:
      return " scalar";
    case Packing::kDirect3DConstant:
    case Packing::kDirect3DStructured:
      return " direct3d";
  }
  return "";
}

std::string Layout(const Type& innermost, const Qualifiers& qualifiers) {
  std::string text;
  const auto value = [&](std::string_view name, uint32_t number) {
    if (number != kUnset) absl::StrAppend(&text, " ", name, "=", number);
  };
  value("location", qualifiers.location);
  value("component", qualifiers.component);
  value("index", qualifiers.index);
  value("set", qualifiers.set);
  value("binding", qualifiers.binding);
  value("stream", qualifiers.stream);
  absl::StrAppend(&text, kMatrixOrderNames[Raw(qualifiers.matrix_order)],
                  PackingName(qualifiers.packing));
  value("offset", qualifiers.offset);
  value("align", qualifiers.align);
  if (innermost.kind == TypeKind::kImage && innermost.image().format != 0) {
    absl::StrAppend(&text, " ",
                    absl::AsciiStrToLower(grammar::NameOf(grammar::OperandKind::kImageFormat,
                                                          innermost.image().format)));
  }
  value("xfb_buffer", qualifiers.xfb_buffer);
  value("xfb_offset", qualifiers.xfb_offset);
  value("xfb_stride", qualifiers.xfb_stride);
  value("input_attachment_index", qualifiers.input_attachment_index);
  if (qualifiers.storage == Storage::kPushConstant) text += " push_constant";
  if (qualifiers.storage == Storage::kShaderRecord) text += " shaderRecordNV";
  return text.empty() ? text : absl::StrCat("layout(", text, ")");
}

std::string_view BuiltinName(const Qualifiers& qualifiers) {
  if (qualifiers.builtin == spv::BuiltIn::SampleMask && qualifiers.storage == Storage::kInput)
    return "SampleMaskIn";
  return grammar::NameOf(grammar::OperandKind::kBuiltIn, Raw(qualifiers.builtin));
}

class TypeWriter {
 public:
  TypeWriter(const Tree& tree, std::string& out) : tree_(tree), out_(out) {}

  void Qualified(TypeId id, const Qualifiers& qualifiers) {
    out_ += Layout(tree_[tree_.types.WithoutArrays(id)], qualifiers);
    for (const FlagName& flag : kFlagNames) {
      if (qualifiers.Has(flag.flag)) absl::StrAppend(&out_, " ", flag.name);
    }
    const bool is_read_only =
        qualifiers.Has(Qualifier::kConst) &&
        (qualifiers.storage == Storage::kLocal || qualifiers.storage == Storage::kInParameter);
    absl::StrAppend(&out_, " ",
                    is_read_only ? "const (read only)" : kStorageNames[Raw(qualifiers.storage)]);
    for (id = tree_.types.Unwrapped(id); tree_[id].is_array();
         id = tree_.types.Unwrapped(tree_[id].element))
      Dimension(tree_[id], qualifiers);
    absl::StrAppend(&out_, kPrecisionNames[Raw(qualifiers.precision)], " ");
    Element(id);
    if (qualifiers.is_builtin()) absl::StrAppend(&out_, " ", BuiltinName(qualifiers));
  }

  void Mangled(TypeId id) {
    const Type& type = tree_[id = tree_.types.Unwrapped(id)];
    if (type.is_array()) {
      Mangled(type.element);
      absl::StrAppend(&out_, "[", type.count, "]");
    } else if (type.is_vector()) {
      absl::StrAppend(&out_, "v", ScalarLetters(type.scalar), type.count);
    } else if (type.is_matrix()) {
      absl::StrAppend(&out_, "m", ScalarLetters(type.scalar), type.columns, type.count);
    } else {
      MangledSingle(id, type);
      out_ += '1';
    }
  }

 private:
  void Dimension(const Type& array, const Qualifiers& qualifiers) {
    if (array.count != 0) return absl::StrAppend(&out_, " ", array.count, "-element array of");
    if (!qualifiers.Has(Qualifier::kImplicitSize))
      return absl::StrAppend(&out_, " runtime-sized array of");
    absl::StrAppend(&out_, " unsized ", qualifiers.least_size == 0 ? 1 : qualifiers.least_size,
                    "-element array of");
  }

  void Element(TypeId id) {
    const Type& type = tree_[id];
    if (type.is_struct()) return Members(tree_.types.StructOf(id));
    if (type.is_vector()) absl::StrAppend(&out_, type.count, "-component vector of ");
    if (type.is_matrix()) absl::StrAppend(&out_, type.columns, "X", type.count, " matrix of ");
    if (type.is_numeric()) {
      out_ += ScalarName(tree_, type.scalar);
    } else {
      out_ += type.kind == TypeKind::kPointer ? "reference"
                                              : TypeName(tree_, id, spv::SourceLanguage::GLSL);
    }
  }

  void Members(const Struct& declaration) {
    out_ += declaration.is_block ? "block{" : "structure{";
    for (const Member& member : declaration.members) {
      if (&member != declaration.members.data()) out_ += ", ";
      if (out_.size() > kLongestDescription) {
        out_ += "...";
        break;
      }
      Qualified(member.type, member.qualifiers);
      absl::StrAppend(&out_, " ", tree_.Text(member.name));
    }
    out_ += '}';
  }

  static std::string ScalarLetters(ScalarKind kind) {
    if (kind == ScalarKind::kBool) return "b";
    if (kind == ScalarKind::kDouble) return "d";
    const char* letter = IsFloat(kind) ? "f" : IsSigned(kind) ? "i" : "u";
    return BitsOf(kind) == 32 ? letter : absl::StrCat(letter, BitsOf(kind));
  }

  void MangledSingle(TypeId id, const Type& type) {
    if (type.is_scalar()) {
      out_ += ScalarLetters(type.scalar);
    } else if (type.is_struct()) {
      absl::StrAppend(&out_, "struct-", tree_.Text(tree_.types.StructOf(id).name));
      for (const Member& member : tree_.types.Members(id)) {
        if (out_.size() > kLongestDescription) break;
        out_ += '-';
        Mangled(member.type);
      }
    } else if (type.kind == TypeKind::kImage || type.kind == TypeKind::kSampledImage) {
      const ImageShape shape = type.image();
      if (type.scalar != ScalarKind::kFloat) out_ += ScalarLetters(type.scalar);
      out_ += type.kind == TypeKind::kSampledImage ? 's' : shape.storage ? 'I' : 't';
      absl::StrAppend(&out_, shape.arrayed ? "A" : "", shape.depth ? "S" : "");
      out_ += kDimLetters[Raw(shape.dim)];
      if (shape.multisampled) out_ += 'M';
    } else {
      out_ +=
          type.kind == TypeKind::kSampler ? "p" : TypeName(tree_, id, spv::SourceLanguage::GLSL);
    }
  }

  const Tree& tree_;
  std::string& out_;
};

// The double nearest to the shortest decimal that gives this float, so that 0.1f shows no noise.
double Shortest(float value) {
  std::array<char, 32> digits{};
  double result = 0;
  std::from_chars(digits.data(),
                  std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr, result);
  return result;
}

std::string DescribeFloat(ScalarKind kind, double value) {
  if (std::isnan(value)) return "1.#IND";
  if (std::isinf(value)) return value < 0 ? "-1.#INF" : "+1.#INF";
  if (BitsOf(kind) == 32) value = Shortest(static_cast<float>(value));
  const bool is_extreme = value != 0 && (std::abs(value) < 1e-5 || std::abs(value) > 1e12);
  return is_extreme ? absl::StrFormat("%.13e", value) : absl::StrFormat("%f", value);
}

}  // namespace

std::string DescribeType(const Tree& tree, TypeId type, const Qualifiers& qualifiers) {
  std::string text = "(";
  TypeWriter(tree, text).Qualified(type, qualifiers);
  return text += ')';
}

std::string Signature(const Tree& tree, const Function& function) {
  std::string text = absl::StrCat(tree.Text(function.name), "(");
  for (const VariableId parameter : function.parameters) {
    TypeWriter(tree, text).Mangled(tree[parameter].type);
    text += ';';
  }
  return text;
}

std::string_view ScalarName(const Tree& tree, ScalarKind kind) {
  return TypeName(tree, ScalarType(kind), spv::SourceLanguage::GLSL);
}

std::string DescribeScalar(const Tree& tree, ScalarKind kind, ScalarBits bits) {
  if (IsFloat(kind)) return DescribeFloat(kind, fold::ToDouble(kind, bits));
  const std::string value = kind == ScalarKind::kBool ? (bits != 0 ? "true" : "false")
                            : IsSigned(kind)          ? absl::StrCat(static_cast<int64_t>(bits))
                                                      : absl::StrCat(bits);
  return absl::StrCat(value, " (const ", ScalarName(tree, kind), ")");
}

}  // namespace shale::ast
