#include <string>

#include "absl/strings/str_cat.h"
#include "middle/ast/queries.h"

namespace shale::ast {
namespace {

struct ScalarNames {
  const char* glsl;
  const char* glsl_prefix;
  const char* hlsl;
};

constexpr ScalarNames kScalarNames[kScalarKindCount] = {
    {"bool", "b", "bool"},
    {"int8_t", "i8", "int8_t"},
    {"uint8_t", "u8", "uint8_t"},
    {"int16_t", "i16", "int16_t"},
    {"uint16_t", "u16", "uint16_t"},
    {"int", "i", "int"},
    {"uint", "u", "uint"},
    {"int64_t", "i64", "int64_t"},
    {"uint64_t", "u64", "uint64_t"},
    {"floate4m3_t", "fe4m3", "floate4m3_t"},
    {"floate5m2_t", "fe5m2", "floate5m2_t"},
    {"bfloat16_t", "bf16", "bfloat16_t"},
    {"float16_t", "f16", "half"},
    {"float", "", "float"},
    {"double", "d", "double"},
    {"int", "i", "min16int"},
    {"uint", "u", "min16uint"},
    {"float", "", "min16float"},
    {"int", "i", "int"},
    {"float", "", "float"},
};

// In the order of ImageDim.
constexpr const char* kDimNames[] = {"1D",     "2D", "3D", "Cube",        "2DRect",
                                     "Buffer", "",   "",   "ExternalOES", "External2DY2YEXT"};

class TypeNamer {
 public:
  TypeNamer(const Tree& tree, bool hlsl) : tree_(tree), hlsl_(hlsl) {}

  std::string Name(TypeId id) const {
    const Type& type = tree_[id];
    switch (type.kind) {
      case TypeKind::kError:
        return "<error>";
      case TypeKind::kVoid:
        return "void";
      case TypeKind::kScalar:
      case TypeKind::kVector:
      case TypeKind::kMatrix:
        return hlsl_ ? HlslNumber(type) : GlslNumber(type);
      case TypeKind::kArray:
        return Array(id);
      case TypeKind::kStruct:
        return Struct(id);
      case TypeKind::kImage:
      case TypeKind::kSampledImage:
        return hlsl_ ? HlslImage(type) : GlslImage(type);
      case TypeKind::kSampler:
        if (hlsl_) return type.compares() ? "SamplerComparisonState" : "SamplerState";
        return type.compares() ? "samplerShadow" : "sampler";
      case TypeKind::kAtomicCounter:
        return "atomic_uint";
      case TypeKind::kPointer:
        return Name(type.element);
      case TypeKind::kString:
        return "string";
      case TypeKind::kSpirv:
        return std::string(tree_.types.SpirvOf(id).name);
      case TypeKind::kCooperative:
        return Cooperative(tree_.types.SpirvOf(id));
      case TypeKind::kWrapper:
        return Wrapped(tree_.types.WrapperOf(id));
    }
    return {};
  }

 private:
  static std::string GlslNumber(const Type& type) {
    const ScalarNames& names = kScalarNames[Raw(type.scalar)];
    if (type.is_scalar()) return names.glsl;
    if (type.is_vector() && (type.count == 1 || type.count > 4))
      return absl::StrCat("vector<", names.glsl, ", ", type.count, ">");
    if (type.is_vector()) return absl::StrCat(names.glsl_prefix, "vec", type.count);
    if (type.columns == type.count) return absl::StrCat(names.glsl_prefix, "mat", type.count);
    return absl::StrCat(names.glsl_prefix, "mat", type.columns, "x", type.count);
  }

  static std::string HlslNumber(const Type& type) {
    const char* scalar = kScalarNames[Raw(type.scalar)].hlsl;
    if (type.is_matrix()) return absl::StrCat(scalar, type.columns, "x", type.count);
    return type.is_vector() ? absl::StrCat(scalar, type.count) : scalar;
  }

  static std::string GlslImage(const Type& type) {
    const ImageShape shape = type.image();
    const char* kind = type.kind == TypeKind::kSampledImage ? "sampler"
                       : shape.storage                      ? "image"
                                                            : "texture";
    if (shape.dim == ImageDim::kSubpass) kind = "subpassInput";
    if (shape.dim == ImageDim::kTile) kind = "attachmentEXT";
    return absl::StrCat(kScalarNames[Raw(type.scalar)].glsl_prefix, kind, kDimNames[Raw(shape.dim)],
                        shape.multisampled ? "MS" : "", shape.arrayed ? "Array" : "",
                        shape.depth ? "Shadow" : "");
  }

  std::string HlslImage(const Type& type) const {
    const ImageShape shape = type.image();
    const bool combined = type.kind == TypeKind::kSampledImage;
    std::string kind =
        absl::StrCat(combined ? "Sampled" : "", shape.storage ? "RW" : "",
                     shape.dim == ImageDim::kBuffer ? "" : "Texture", kDimNames[Raw(shape.dim)]);
    if (shape.dim == ImageDim::kSubpass) kind = "SubpassInput";
    return absl::StrCat(kind, shape.multisampled ? "MS" : "", shape.arrayed ? "Array" : "", "<",
                        Name(combined ? tree_[type.element].element : type.element), ">");
  }

  std::string Array(TypeId id) const {
    std::string name = Name(tree_.types.WithoutArrays(id));
    for (; tree_[id].is_array(); id = tree_[id].element) {
      const Type& array = tree_[id];
      if (array.length() != ExprId::kNone) {
        absl::StrAppend(&name, "[", Operand(array.length()), "]");
      } else {
        absl::StrAppend(&name, "[", array.count == 0 ? "" : absl::StrCat(array.count), "]");
      }
    }
    return name;
  }

  std::string Struct(TypeId id) const {
    const Symbol name = tree_.types.StructOf(id).name;
    return name == Symbol::kNone ? "unnamed struct"
                                 : std::string(tree_.Text(name).substr(0, kMostQuotedBytes));
  }

  std::string Cooperative(const SpirvType& details) const {
    std::string name(details.name);
    for (size_t i = 0; i < details.operands.size(); ++i)
      absl::StrAppend(&name, i == 0 ? "<" : ", ", Operand(details.operands[i]));
    return name + ">";
  }

  std::string Wrapped(const Wrapper& details) const {
    const std::string name(details.name);
    return details.argument == TypeId::kNone ? name
                                             : absl::StrCat(name, "<", Name(details.argument), ">");
  }

  std::string Operand(ExprId id) const {
    const Expr& expr = tree_[id];
    if (expr.kind == ExprKind::kTypeName) return Name(expr.type);
    if (expr.kind == ExprKind::kVariable)
      return std::string(tree_.Text(tree_[expr.variable()].name));
    return expr.is_constant() ? absl::StrCat(tree_.ScalarAt(id)) : "...";
  }

  const Tree& tree_;
  bool hlsl_;
};

}  // namespace

std::string_view TypeName(const Tree& tree, TypeId type, spv::SourceLanguage language) {
  return tree.compilation.arena.Copy(
      TypeNamer(tree, language == spv::SourceLanguage::HLSL).Name(type));
}

}  // namespace shale::ast
