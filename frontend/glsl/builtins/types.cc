// The types that extensions add: opaque objects, and those with arguments in angle brackets.
#include "frontend/glsl/builtins/types.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/builtins/table.h"
#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/builtins/call.h"
#include "frontend/glsl/builtins/features.h"
#include "frontend/glsl/builtins/yuv.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/functions.h"
#include "frontend/sema/requirements.h"
#include "middle/base/name_table.h"

namespace shale::glsl {

struct ExtensionType {
  enum class Form : uint8_t {
    kObject,
    kMatrix,
    kSizedMatrix,
    kVector,
    kLongVector,
    kLayout,
    kView,
    kTensor,
    kColorStandard
  };

  builtins::FixedName<27> name;
  Form form;
  spv::Op opcode;
  Availability availability;
  uint8_t least_arguments = 0;
  uint8_t most_arguments = 0;
};

namespace {

using ast::ExprId;
using ast::TypeId;
using feature::With;
using Form = ExtensionType::Form;
using Text = std::string_view;
using enum Extension;
using enum spv::Op;

constexpr Error<TypeId, Text> kCannotConstruct{"bad-constructor",
                                               "'{0}' can only be made from {1}"};

constexpr uint32_t kMostTensorDimensions = 5;
constexpr uint32_t kMostVectorComponents = 1u << 16;

constexpr ExtensionType kTypes[] = {
    {"accelerationStructureEXT", Form::kObject, OpTypeAccelerationStructureKHR,
     With(EXT_ray_tracing, EXT_ray_query, NV_displacement_micromap)},
    {"accelerationStructureNV", Form::kObject, OpTypeAccelerationStructureKHR,
     With(NV_ray_tracing)},
    {"rayQueryEXT", Form::kObject, OpTypeRayQueryKHR, With(EXT_ray_query)},
    {"hitObjectNV", Form::kObject, OpTypeHitObjectNV, With(NV_shader_invocation_reorder)},
    {"hitObjectEXT", Form::kObject, OpTypeHitObjectEXT, With(EXT_shader_invocation_reorder)},
    {"coopmat", Form::kMatrix, OpTypeCooperativeMatrixKHR, With(KHR_cooperative_matrix), 5, 5},
    {"fcoopmatNV", Form::kSizedMatrix, OpTypeCooperativeMatrixNV, With(NV_cooperative_matrix), 4,
     4},
    {"icoopmatNV", Form::kSizedMatrix, OpTypeCooperativeMatrixNV,
     With(NV_integer_cooperative_matrix), 4, 4},
    {"ucoopmatNV", Form::kSizedMatrix, OpTypeCooperativeMatrixNV,
     With(NV_integer_cooperative_matrix), 4, 4},
    {"coopvecNV", Form::kVector, OpTypeCooperativeVectorNV, With(NV_cooperative_vector), 2, 2},
    {"vector", Form::kLongVector, OpTypeVectorIdEXT, With(EXT_long_vector), 2, 2},
    {"tensorLayoutNV", Form::kLayout, OpTypeTensorLayoutNV, With(NV_cooperative_matrix2), 1, 2},
    {"tensorViewNV", Form::kView, OpTypeTensorViewNV, With(NV_cooperative_matrix2), 1,
     2 + kMostTensorDimensions},
    {"tensorARM", Form::kTensor, OpTypeTensorARM, With(ARM_tensors), 2, 2},
    {"yuvCscStandardEXT", Form::kColorStandard, OpNop, With(EXT_YUV_target)},
};
constexpr NameTable kTypeNames(kTypes);

class TypeMaker {
 public:
  TypeMaker(Context& context, const ExtensionType& row, SourceLoc loc, View<ExprId> arguments)
      : context_(context),
        tree_(context.tree),
        row_(row),
        arguments_(arguments),
        b_(context, loc),
        operands_(context.arena) {}

  TypeId Make() {
    switch (row_.form) {
      case Form::kObject:  // The two names of an acceleration structure mean one type.
        return tree_.types.Spirv(
            {.opcode = row_.opcode,
             .name = row_.opcode == kTypes[0].opcode ? kTypes[0].name : row_.name});
      case Form::kMatrix:
      case Form::kSizedMatrix:
        return Matrix();
      case Form::kVector:
      case Form::kLongVector:
        return Vector();
      case Form::kLayout:
      case Form::kView:
        return Addressing();
      case Form::kTensor:
        return Tensor();
      case Form::kColorStandard:
        return ColorStandardType(context_);
    }
    return TypeId::kNone;
  }

 private:
  void Fail(size_t index, Text rule) {
    constexpr Error<size_t, Text, Text> kBadArgument{"bad-type-argument",
                                                     "argument {0} of '{1}' must be {2}"};
    if (!failed_) context_.Report(b_.loc(), kBadArgument, index + 1, row_.name, rule);
    failed_ = true;
  }

  ScalarKind AddScalarType(bool takes_bool) {
    if (IsSpirvType(tree_.types, tree_[arguments_[0]].type,
                    OpTypeFloat))  // Written with spirv_type.
      return AddScalarOfWidth(ScalarClass::kFloat,
                              WidthOf(tree_.types.SpirvOf(tree_[arguments_[0]].type)));
    const ast::Type& type = tree_.TypeOf(arguments_[0]);
    if (tree_[arguments_[0]].kind != ast::ExprKind::kTypeName || !type.is_scalar() ||
        (type.scalar == ScalarKind::kBool && !takes_bool))
      Fail(0, takes_bool ? "a scalar type" : "a numeric scalar type");
    operands_.push_back(arguments_[0]);
    return type.scalar;
  }

  // The older matrices have the class in their name, and the width as an argument.
  ScalarKind AddSizedScalarType() {
    const char letter = Text(row_.name).front();
    const ScalarClass wanted = letter == 'f'   ? ScalarClass::kFloat
                               : letter == 'i' ? ScalarClass::kSigned
                                               : ScalarClass::kUnsigned;
    return AddScalarOfWidth(wanted, sema::IntegerValue(tree_, arguments_[0]).value_or(0));
  }

  int64_t WidthOf(const ast::SpirvType& scalar) const {
    if (scalar.operands.size() != 1) return 0;
    const ast::Expr& width = tree_[scalar.operands[0]];
    return width.kind == ast::ExprKind::kLiteral
               ? width.word()
               : sema::IntegerValue(tree_, scalar.operands[0]).value_or(0);
  }

  ScalarKind AddScalarOfWidth(ScalarClass wanted, int64_t bits) {
    for (uint32_t i = Raw(ScalarKind::kDouble); i > 0; --i) {
      const auto kind = static_cast<ScalarKind>(i);
      if (ClassOf(kind) != wanted || BitsOf(kind) != bits || (IsFloat(kind) && bits == 8)) continue;
      operands_.push_back(tree_.AddTypeName(ast::ScalarType(kind)));
      return kind;
    }
    Fail(0, "the width of a scalar type in bits");
    return ScalarKind::kFloat;
  }

  // Adds a constant as a uint, so that 16 and 16u make one type. Returns its value, or its default.
  uint32_t AddInteger(size_t index, int64_t least, int64_t most) {
    const ExprId argument = arguments_[index];
    const std::optional<int64_t> value =
        sema::IntegerValue(tree_, sema::DefaultValue(context_, argument));
    const ast::Type& type = tree_.TypeOf(argument);
    if (!IsConstantExpression(tree_[argument]) || !type.is_scalar() || !IsInteger(type.scalar)) {
      Fail(index, "a constant integer");
    } else if (tree_[argument].is_constant() && (*value < least || *value > most)) {
      Fail(index, "within the range that the type allows");
    }
    operands_.push_back(tree_[argument].is_constant()
                            ? b_.Uint(static_cast<uint32_t>(value.value_or(0)))
                            : argument);
    return static_cast<uint32_t>(value.value_or(1));
  }

  ast::SpirvType Details(bool opaque) const {
    return {
        .opcode = row_.opcode, .name = row_.name, .operands = operands_.span(), .opaque = opaque};
  }

  TypeId Matrix() {
    const ScalarKind kind =
        row_.form == Form::kMatrix ? AddScalarType(false) : AddSizedScalarType();
    if (context_.for_vulkan()) {
      AddInteger(kMatrixScope, Raw(spv::Scope::Workgroup), Raw(spv::Scope::Subgroup));
    } else {
      AddInteger(kMatrixScope, Raw(spv::Scope::Device), Raw(spv::Scope::QueueFamily));
    }
    AddInteger(kMatrixRows, 1, UINT32_MAX);
    AddInteger(kMatrixColumns, 1, UINT32_MAX);
    if (row_.form == Form::kMatrix)
      AddInteger(kMatrixUse, 0, Raw(spv::CooperativeMatrixUse::MatrixAccumulatorKHR));
    context_.unit.flags.Add(
        {ast::UnitFlag::kVulkanMemoryModel, ast::UnitFlag::kStorageBufferClass});
    return failed_ ? TypeId::kNone : tree_.types.Cooperative(kind, 0, Details(false));
  }

  TypeId Vector() {
    const bool is_long = row_.form == Form::kLongVector;
    const ScalarKind kind = AddScalarType(is_long);
    const uint32_t count = AddInteger(1, 1, kMostVectorComponents);
    if (failed_) return TypeId::kNone;
    const bool is_sized = tree_[arguments_[1]].is_constant();
    if (is_long && is_sized) return tree_.types.Vector(kind, count);
    sema::AddCapability(
        context_, is_long ? spv::Capability::LongVectorEXT : spv::Capability::CooperativeVectorNV);
    if (!is_long)
      context_.unit.flags.Add(
          {ast::UnitFlag::kVulkanMemoryModel, ast::UnitFlag::kStorageBufferClass});
    ast::SpirvType details = Details(false);
    if (is_long) {
      details.size = count * BitsOf(kind) / 8;
      details.alignment = BitsOf(kind) / 8;
    }
    return tree_.types.Cooperative(kind, is_sized ? count : 0, details);
  }

  TypeId Addressing() {
    const uint32_t dimensions = AddInteger(0, 1, kMostTensorDimensions);
    if (row_.form == Form::kLayout && arguments_.size() == 1) {
      operands_.push_back(b_.Uint(Raw(spv::TensorClampMode::Undefined)));
    } else if (row_.form == Form::kLayout) {
      AddInteger(1, 0, Raw(spv::TensorClampMode::RepeatMirrored));
    } else {
      AddViewOperands(dimensions);
    }
    return failed_ ? TypeId::kNone : tree_.types.Spirv(Details(false));
  }

  void AddViewOperands(uint32_t dimensions) {
    const ExprId has_dimensions = arguments_.size() > 1 ? arguments_[1] : b_.Bool(false);
    if (!IsConstantExpression(tree_[has_dimensions]) || !tree_.TypeOf(has_dimensions).is_scalar())
      return Fail(1, "a constant bool");
    operands_.push_back(b_.Convert(has_dimensions, ScalarKind::kBool));
    uint32_t seen = 0;
    for (uint32_t i = 0; i < dimensions && i < kMostTensorDimensions; ++i) {
      if (2 + i >= arguments_.size()) operands_.push_back(b_.Uint(i));
      const uint32_t bit =
          1u << (2 + i < arguments_.size() ? AddInteger(2 + i, 0, dimensions - 1) : i) % 32;
      if ((seen & bit) != 0) Fail(2 + i, "part of a permutation of the dimensions");
      seen |= bit;
    }
  }

  TypeId Tensor() {
    const ScalarKind kind = AddScalarType(true);
    AddInteger(1, 1, UINT32_MAX);
    if (failed_) return TypeId::kNone;
    const Availability needed = kind == ScalarKind::kBFloat16    ? With(ARM_tensors_bfloat16)
                                : kind == ScalarKind::kFloatE4M3 ? With(ARM_tensors_float_e4m3)
                                : kind == ScalarKind::kFloatE5M2 ? With(ARM_tensors_float_e5m2)
                                                                 : feature::kEverywhere;
    context_.Require(needed, b_.loc(), "a tensor of this type");
    return tree_.types.Spirv(Details(true));
  }

  Context& context_;
  ast::Tree& tree_;
  const ExtensionType& row_;
  View<ExprId> arguments_;
  sema::Builder b_;
  List<ExprId> operands_;
  bool failed_ = false;
};

bool ChangesUse(const ast::Tree& tree, TypeId from, TypeId to) {
  return IsSpirvType(tree.types, to, OpTypeCooperativeMatrixKHR) &&
         OperandsDiffer(tree, to, kMatrixUse, from, kMatrixUse);
}

ExprId CannotConstruct(sema::Builder& b, TypeId type, Text from) {
  return b.context().Fail(b.loc(), kCannotConstruct, type, from);
}

ExprId ConvertMatrix(Context& context, sema::Builder& b, TypeId type, ExprId value) {
  const TypeId from = context.tree[value].type;
  if (!CheckMatrixConversion(context, b.loc(), from, type)) return ExprId::kNone;
  const bool changes_only_use = from != type &&
                                context.tree[from].scalar == context.tree[type].scalar &&
                                ChangesUse(context.tree, from, type);
  return changes_only_use ? b.Op(OpCooperativeMatrixConvertNV, type, {value})
                          : b.Convert(value, type);
}

// The number of components of a vector or cooperative vector, unless it is specialised.
uint32_t DefaultCount(Context& context, TypeId vector) {
  if (context.tree[vector].is_vector()) return context.tree[vector].count;
  const ExprId count = sema::DefaultValue(context, context.types.SpirvOf(vector).operands[1]);
  return static_cast<uint32_t>(std::min<int64_t>(
      sema::IntegerValue(context.tree, count).value_or(1), kMostVectorComponents));
}

// Unless one cooperative vector is converted to another, the parts are taken apart into scalars.
ExprId ConstructVector(Context& context, sema::Builder& b, TypeId type, View<ExprId> arguments) {
  constexpr Text kSources = "one scalar, one vector of its size, or as many components as it has";
  const auto is_cooperative = [&](TypeId id) {
    return IsSpirvType(context.types, id, OpTypeCooperativeVectorNV);
  };
  const TypeId first = context.tree[arguments[0]].type;
  if (arguments.size() == 1 && is_cooperative(first) && is_cooperative(type))
    return OperandsDiffer(context.tree, type, 1, first, 1) ? CannotConstruct(b, type, kSources)
                                                           : b.Convert(arguments[0], type);
  const uint32_t count = DefaultCount(context, type);
  List<ExprId> scalars(context.arena);
  for (ExprId argument : arguments) {
    const TypeId id = context.tree[argument].type;
    const ast::Type part = context.tree[id];
    if ((!part.is_numeric() && !is_cooperative(id)) || scalars.size() >= count)
      return CannotConstruct(b, type, kSources);
    const ExprId value =
        b.Bind(b.Convert(sema::Read(context, argument), context.tree[type].scalar));
    const uint32_t size = part.is_numeric() ? part.components() : DefaultCount(context, id);
    for (uint32_t i = 0; i < size && scalars.size() < count; ++i)
      scalars.push_back(part.is_matrix() ? b.Part(b.Part(value, i / part.count), i % part.count)
                                         : b.Part(value, i));
  }
  return scalars.size() < count ? CannotConstruct(b, type, kSources)
                                : b.Finish(b.Construct(type, scalars.span()));
}

// GL_EXT_ray_tracing: from the structure's device address.
ExprId ConstructScene(sema::Builder& b, TypeId type, View<ExprId> arguments) {
  const TypeId from = arguments.size() == 1 ? b.context().tree[arguments[0]].type : TypeId::kNone;
  if (from != ast::ScalarType(ScalarKind::kUint64) && from != ast::VectorType(ScalarKind::kUint, 2))
    return CannotConstruct(b, type, "a 'uint64_t' or a 'uvec2'");
  return b.Op(OpConvertUToAccelerationStructureKHR, type, arguments);
}

}  // namespace

const ExtensionType* FindExtensionType(Context& context, Symbol name) {
  const ExtensionType* type = kTypeNames.Find(context.compilation.names, name);
  return type != nullptr && context.Has(type->availability) ? type : nullptr;
}

bool TakesArguments(const ExtensionType& type) { return type.most_arguments != 0; }

TypeId MakeExtensionType(Context& context, const ExtensionType& type, SourceLoc loc,
                         std::span<const ExprId> arguments) {
  constexpr Error<Text, Text, uint32_t, size_t> kWrongCount{
      "wrong-type-argument-count", "'{0}' takes {1}{2} arguments in angle brackets, not {3}"};
  if (sema::AnyFailed(context.tree, arguments)) return TypeId::kNone;
  const bool too_few = arguments.size() < type.least_arguments;
  if (too_few || arguments.size() > type.most_arguments) {
    const Text bound = type.least_arguments == type.most_arguments ? ""
                       : too_few                                   ? "at least "
                                                                   : "at most ";
    context.Report(loc, kWrongCount, type.name, bound,
                   too_few ? type.least_arguments : type.most_arguments, arguments.size());
    return TypeId::kNone;
  }
  if (Text(type.name) == "accelerationStructureNV")
    sema::AddCapability(context, spv::Capability::RayTracingNV);
  return TypeMaker(context, type, loc, arguments).Make();
}

TypeId MakeNamedType(Context& context, Text name, SourceLoc loc, View<ExprId> arguments) {
  return MakeExtensionType(context, *kTypeNames.Find(name), loc, arguments);
}

ExprId ConstructExtensionType(Context& context, TypeId type, SourceLoc loc,
                              std::span<const ExprId> arguments) {
  constexpr Error<TypeId> kNoConstructor{"bad-constructor", "'{0}' has no such constructor"};
  if (sema::AnyFailed(context.tree, arguments)) return ExprId::kNone;
  sema::Builder b(context, loc);
  if (context.tree[type].is_vector()) {
    context.Require(With(EXT_long_vector), loc, "making a vector from a cooperative one");
    return ConstructVector(context, b, type, arguments);
  }
  const spv::Op opcode = context.types.SpirvOf(type).opcode;
  if (opcode == OpTypeAccelerationStructureKHR) return ConstructScene(b, type, arguments);
  if (context.tree[type].kind != ast::TypeKind::kCooperative || arguments.empty())
    return context.Fail(loc, kNoConstructor, type);
  if (arguments.size() == 1 && context.tree.TypeOf(arguments[0]).is_scalar())
    return b.Splat(b.Convert(sema::Read(context, arguments[0]), context.tree[type].scalar), type);
  if (opcode == OpTypeCooperativeVectorNV) return ConstructVector(context, b, type, arguments);
  return arguments.size() == 1 ? ConvertMatrix(context, b, type, arguments[0])
                               : context.Fail(loc, kNoConstructor, type);
}

ExprId CooperativeLength(Context& context, ExprId value, SourceLoc loc) {
  sema::Builder b(context, loc);
  const TypeId type = context.tree[value].type;
  const ast::SpirvType& details = context.types.SpirvOf(type);
  if (details.opcode == OpTypeCooperativeVectorNV)
    return b.Convert(details.operands[1], ScalarKind::kInt);
  const spv::Op op = details.opcode == OpTypeCooperativeMatrixNV ? OpCooperativeMatrixLengthNV
                                                                 : OpCooperativeMatrixLengthKHR;
  const ExprId length = b.Op(op, ast::kUintType, {context.tree.AddTypeName(type)}, "length");
  // The driver knows it when it specialises the module, so it may size an array.
  context.tree.exprs[length].flags.Add(ast::ExprFlag::kSpecConstant);
  return b.Convert(length, ScalarKind::kInt);
}

// GL_KHR_cooperative_matrix, 5.4.X. GL_NV_cooperative_matrix2 lets an accumulator change its use.
bool CheckMatrixConversion(Context& context, SourceLoc loc, TypeId from, TypeId to) {
  const ast::Tree& tree = context.tree;
  bool fits = IsSpirvType(tree.types, from, tree.types.SpirvOf(to).opcode);
  for (uint32_t i = kMatrixScope; fits && i <= kMatrixColumns; ++i)
    fits = !OperandsDiffer(tree, to, i, from, i);
  if (fits && ChangesUse(tree, from, to)) {
    fits =
        context.Has(NV_cooperative_matrix2) &&
        TypeOperand(tree, from, kMatrixUse) == Raw(spv::CooperativeMatrixUse::MatrixAccumulatorKHR);
    sema::AddCapability(context, spv::Capability::CooperativeMatrixConversionsNV);
  }
  if (!fits)
    context.Report(loc, kCannotConstruct, to,
                   "one scalar, or a matrix of the same scope, size and use");
  return fits;
}

bool IsSpirvType(const ast::Types& types, TypeId type, spv::Op opcode) {
  const ast::TypeKind kind = types[type].kind;
  return (kind == ast::TypeKind::kSpirv || kind == ast::TypeKind::kCooperative) &&
         types.SpirvOf(type).opcode == opcode;
}

std::optional<int64_t> TypeOperand(const ast::Tree& tree, TypeId type, uint32_t index) {
  return sema::IntegerValue(tree, tree.types.SpirvOf(type).operands[index]);
}

bool OperandsDiffer(const ast::Tree& tree, TypeId a, uint32_t a_index, TypeId b, uint32_t b_index) {
  const std::optional<int64_t> first = TypeOperand(tree, a, a_index);
  const std::optional<int64_t> second = TypeOperand(tree, b, b_index);
  return first && second && *first != *second;
}

}  // namespace shale::glsl
