#include "frontend/hlsl/resources/spirv_types.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/hlsl/interface/inline_spirv.h"
#include "frontend/hlsl/resources/object_types.h"
#include "middle/fold/numbers.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using ast::TypeId;

constexpr Error<std::string_view> kBadArgument{"spirv-type-argument",
                                               "this template argument must be {0}"};

TypeId Refuse(Context& context, SourceLoc loc, std::string_view wanted) {
  context.Report(loc, kBadArgument, wanted);
  return TypeId::kNone;
}

std::optional<uint32_t> WordOf(const Context& context, const TemplateArgument& argument) {
  const ast::Type& type = context.types[context.types.Unwrapped(argument.type)];
  if (!context.tree[argument.value].is_constant() || !type.is_scalar() || IsFloat(type.scalar))
    return std::nullopt;
  return static_cast<uint32_t>(context.tree.ScalarAt(argument.value));
}

ExprId OperandOf(Context& context, SourceLoc loc, TypeId type) {
  const ObjectKind kind = KindOf(context.types, type);
  if (kind != ObjectKind::kLiteral && kind != ObjectKind::kIntegralConstant)
    return context.tree.AddTypeName(type);
  const uint32_t value = context.types.WrapperOf(type).value;
  if (kind == ObjectKind::kLiteral) return context.tree.AddLiteral(value);
  const ScalarKind scalar = context.types[context.types.Unwrapped(type)].scalar;
  return context.tree.AddScalar(loc, scalar, fold::FromInteger(scalar, value));
}

}  // namespace

TypeId IntegralConstantType(Context& context, SourceLoc loc, View<TemplateArgument> arguments) {
  const std::optional<uint32_t> value =
      arguments.size() == 2 ? WordOf(context, arguments[1]) : std::nullopt;
  if (!value || !arguments[0].is_type() ||
      !context.types[context.types.Unwrapped(arguments[0].type)].is_scalar()) {
    return Refuse(context, loc, "an integer type, followed by a constant");
  }
  return WrapObject(context.types, ObjectKind::kIntegralConstant, "vk::integral_constant",
                    arguments[0].type, arguments[0].type, *value);
}

TypeId LiteralType(Context& context, SourceLoc loc, View<TemplateArgument> arguments) {
  if (arguments.size() != 1 || !Is(context.types, arguments[0].type, ObjectKind::kIntegralConstant))
    return Refuse(context, loc, "a vk::integral_constant");
  return WrapObject(context.types, ObjectKind::kLiteral, "vk::Literal", ast::kUintType,
                    arguments[0].type, context.types.WrapperOf(arguments[0].type).value);
}

TypeId InlineSpirvType(Context& context, SourceLoc loc, View<TemplateArgument> arguments,
                       bool opaque) {
  uint32_t numbers[3] = {};
  const size_t count = opaque ? 1 : 3;
  for (size_t i = 0; i < count; ++i) {
    const std::optional<uint32_t> word =
        i < arguments.size() ? WordOf(context, arguments[i]) : std::nullopt;
    if (!word) return Refuse(context, loc, "a constant integer");
    numbers[i] = *word;
  }
  if (!opaque && !std::has_single_bit(numbers[2])) return Refuse(context, loc, "a power of two");
  List<ExprId> operands(context.arena);
  for (const TemplateArgument& argument : arguments.subspan(count)) {
    if (!argument.is_type())
      return Refuse(context, argument.loc, "a type, a vk::integral_constant or a vk::Literal");
    operands.push_back(OperandOf(context, loc, argument.type));
  }
  context.unit.flags.Add(ast::UnitFlag::kHasInlineSpirv);

  // The tree's own pointers let legalisation trace them.
  const auto opcode = static_cast<spv::Op>(numbers[0]);
  if (opcode == spv::Op::OpTypePointer && operands.size() == 2) {
    const auto storage_class = static_cast<spv::StorageClass>(context.tree[operands[0]].word());
    const TypeId target = context.tree[operands[1]].type;
    return WrapObject(context.types, ObjectKind::kSpirv, "vk::SpirvOpaqueType",
                      context.types.Pointer(target, storage_class), target);
  }
  const auto holds_handle = [&](ExprId operand) {
    return context.tree.TypeOf(operand).contents.Has(ast::Holds::kOpaque);
  };
  return context.types.Spirv(
      {.opcode = opcode,
       .name = opaque ? "vk::SpirvOpaqueType" : "vk::SpirvType",
       .operands = operands.span(),
       .opaque = DeclaresHandle(opcode) || std::ranges::any_of(operands, holds_handle),
       .size = numbers[1],
       .alignment = std::max(numbers[2], 1u)});
}

}  // namespace shale::hlsl
