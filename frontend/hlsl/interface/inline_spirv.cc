#include "frontend/hlsl/interface/inline_spirv.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/hlsl/interface/attribute_values.h"
#include "frontend/hlsl/interface/state.h"
#include "frontend/hlsl/resources/object_types.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/requirements.h"
#include "middle/ast/queries.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using Kind = AttributeKind;

constexpr Error<> kNotLiteral{"spirv-not-literal",
                              "a literal operand of inline SPIR-V must be a constant scalar"};
constexpr Error<> kNotReference{"spirv-not-reference",
                                "the argument for 'vk::ext_reference' must be a variable"};
constexpr Error<std::string_view> kNotOnFunctions{"spirv-function-decoration",
                                                  "'{0}' does not apply to a function"};

bool IsDecoration(Kind kind) {
  return kind == Kind::kExtDecorate || kind == Kind::kExtDecorateId ||
         kind == Kind::kExtDecorateString;
}

ExprId RequireLiteral(Context& context, SourceLoc loc, ExprId value) {
  const ExprId literal = LiteralOf(context, value);
  return literal != ExprId::kNone ? literal : context.Fail(loc, kNotLiteral);
}

ExprId DecorationOperand(Context& context, const Attribute& attribute, size_t index) {
  const ExprId argument = attribute.arguments[index];
  if (context.tree[argument].kind == ast::ExprKind::kString) return argument;
  if (attribute.kind == Kind::kExtDecorateId) return sema::Materialize(context, argument);
  return RequireLiteral(context, attribute.loc, argument);
}

void AddDecoration(Context& context, const Attribute& attribute,
                   std::span<const ast::Decoration>& decorations) {
  const uint32_t decoration = NumberOf(context, &attribute);
  if (decoration == ast::kUnset || !context.Spend(attribute.loc, decorations.size())) return;
  List<ExprId> operands(context.arena);
  for (size_t i = 1; i < attribute.arguments.size(); ++i)
    operands.push_back(DecorationOperand(context, attribute, i));
  context.tree.Decorate(decorations, static_cast<spv::Decoration>(decoration), operands.span());
  context.unit.flags.Add(ast::UnitFlag::kHasInlineSpirv);
}

// The field that stands for a decoration which the compiler would otherwise choose, or null.
uint32_t* FieldFor(ast::Qualifiers& qualifiers, spv::Decoration decoration) {
  switch (decoration) {
    case spv::Decoration::Location:
      return &qualifiers.location;
    case spv::Decoration::Component:
      return &qualifiers.component;
    case spv::Decoration::Offset:
      return &qualifiers.offset;
    case spv::Decoration::Binding:
      return &qualifiers.binding;
    case spv::Decoration::DescriptorSet:
      return &qualifiers.set;
    default:
      return nullptr;
  }
}

void Decorate(Context& context, const Attribute& attribute, ast::Qualifiers& qualifiers) {
  if (attribute.kind == Kind::kExtDecorate && attribute.arguments.size() == 2) {
    const auto decoration = static_cast<spv::Decoration>(NumberOf(context, &attribute));
    if (decoration == spv::Decoration::BuiltIn) {
      qualifiers.builtin = static_cast<spv::BuiltIn>(NumberOf(context, &attribute, 1));
      context.unit.flags.Add(ast::UnitFlag::kHasInlineSpirv);
      return;
    }
    if (uint32_t* field = FieldFor(qualifiers, decoration)) {
      *field = NumberOf(context, &attribute, 1);
      return;
    }
  }
  AddDecoration(context, attribute, qualifiers.decorations);
}

// Only numbers and vectors of them have a size that can be known.
void SetSize(const Context& context, ast::SpirvType& type) {
  if (type.operands.empty()) return;
  const ast::Expr& first = context.tree[type.operands[0]];
  if (type.opcode == spv::Op::OpTypeInt || type.opcode == spv::Op::OpTypeFloat) {
    type.size = type.alignment = first.word() / 8;
  } else if (type.opcode == spv::Op::OpTypeVector &&
             context.types[first.type].kind == ast::TypeKind::kSpirv) {
    type.size = context.types.SpirvOf(first.type).size * context.tree[type.operands.back()].word();
    type.alignment = std::bit_ceil(std::min(type.size, 1u << 16));
  }
}

ExprId InstructionOperand(sema::Builder& b, Context& context, ast::VariableId parameter,
                          ExprId argument) {
  const Details& details = context.DetailsOf(parameter);
  if (details.Find(Kind::kExtReference) != nullptr) {
    const ast::Expr& root = context.tree[ast::TraceAccess(context.tree, argument).root];
    const bool is_place =
        root.kind == ast::ExprKind::kVariable || root.kind == ast::ExprKind::kDereference;
    return is_place ? b.Address(argument) : context.Fail(b.loc(), kNotReference);
  }
  const ExprId value =
      sema::Coerce(context, b.loc(), argument, context.tree[parameter].type, "for this argument");
  if (value == ExprId::kNone || details.Find(Kind::kExtLiteral) == nullptr) return value;
  // A value of an inline type stands for the type, for instructions that take one.
  const ast::TypeId type = context.tree[value].type;
  if (Is(context.types, type, ObjectKind::kSpirv)) return context.tree.AddTypeName(type);
  return RequireLiteral(context, b.loc(), value);
}

// A struct in device memory has a laid-out type of its own in SPIR-V, which the source cannot name.
// So an aligned OpLoad of one becomes the tree's own access, which converts it. Gives none for any
// other instruction.
ExprId LoadThroughPointer(sema::Builder& b, const ast::Instruction& instruction, ast::TypeId result,
                          View<ExprId> operands) {
  const ast::Tree& tree = b.context().tree;
  if (instruction.set != ast::InstructionSet::kCore || instruction.opcode != Raw(spv::Op::OpLoad) ||
      operands.size() != 3 || !tree[result].is_struct())
    return ExprId::kNone;
  const ast::TypeId pointer = tree.types.Unwrapped(tree[operands[0]].type);
  const ast::Expr& access = tree[operands[1]];
  const ast::Expr& alignment = tree[operands[2]];
  if (!tree[pointer].is_buffer_reference() || tree[pointer].element != result ||
      access.kind != ast::ExprKind::kLiteral ||
      access.word() != Raw(spv::MemoryAccessMask::Aligned) ||
      alignment.kind != ast::ExprKind::kLiteral)
    return ExprId::kNone;
  return b.Make({.kind = ast::ExprKind::kDereference, .type = result, .payload = alignment.word()},
                {b.Retype(operands[0], pointer)});
}

// Some capabilities change how the whole module is lowered.
void DeclareCapability(Context& context, spv::Capability capability) {
  sema::AddCapability(context, capability);
  if (capability == spv::Capability::VulkanMemoryModel)
    context.unit.flags.Add(ast::UnitFlag::kVulkanMemoryModel);
  if (capability == spv::Capability::VariablePointers)
    context.unit.flags.Add(ast::UnitFlag::kVariablePointers);
}

}  // namespace

void AddSpirvRequirements(Context& context, const Details& details) {
  for (const Attribute& attribute : details.attributes) {
    if (attribute.kind == Kind::kExtExtension)
      sema::AddSpirvExtension(context, TextOf(context, &attribute));
    if (attribute.kind != Kind::kExtCapability) continue;
    const uint32_t capability = NumberOf(context, &attribute);
    if (capability != ast::kUnset)
      DeclareCapability(context, static_cast<spv::Capability>(capability));
    context.unit.flags.Add(ast::UnitFlag::kHasInlineSpirv);
  }
}

void ApplySpirvAttributes(Context& context, const Details& details, ast::Qualifiers& qualifiers) {
  for (const Attribute& attribute : details.attributes) {
    if (IsDecoration(attribute.kind)) Decorate(context, attribute, qualifiers);
    if (attribute.kind != Kind::kExtStorageClass || ast::IsParameter(qualifiers.storage)) continue;
    qualifiers.storage = ast::Storage::kOther;
    qualifiers.storage_class = static_cast<spv::StorageClass>(NumberOf(context, &attribute));
    context.unit.flags.Add(ast::UnitFlag::kHasInlineSpirv);
  }
}

void DecorateFunction(Context& context, ast::FunctionId function) {
  const Details& details = context.DetailsOf(function);
  if (details.semantic.name != Symbol::kNone) return;  // They are for the result.
  std::span<const ast::Decoration> decorations;
  for (const Attribute& attribute : details.attributes) {
    if (attribute.kind == Kind::kExtDecorate) {
      AddDecoration(context, attribute, decorations);
    } else if (IsDecoration(attribute.kind)) {
      context.Report(attribute.loc, kNotOnFunctions, attribute.name);
    }
  }
  context.tree[function].decorations = decorations;
}

bool DeclaresHandle(spv::Op opcode) {
  using enum spv::Op;
  constexpr spv::Op kHandles[] = {OpTypeImage, OpTypeSampler, OpTypeSampledImage, OpTypeRayQueryKHR,
                                  OpTypeAccelerationStructureKHR};
  return std::ranges::count(kHandles, opcode) != 0;
}

void DeclareSpirvType(Context& context, const Attribute& definition) {
  const uint32_t number = NumberOf(context, &definition);
  const auto opcode = static_cast<spv::Op>(NumberOf(context, &definition, 1));
  // The number stands in for the operands, to tell it from other types with this opcode.
  const ExprId operands[] = {context.tree.AddLiteral(number)};
  const ast::TypeId type =
      opcode == spv::Op::OpTypeAccelerationStructureKHR
          ? AccelerationStructureType(context.types)
          : context.types.Spirv({opcode, "vk::ext_type", operands, DeclaresHandle(opcode)});
  InterfaceOf(context).defined_types.push_back({number, type});
  context.unit.flags.Add(ast::UnitFlag::kHasInlineSpirv);
}

ExprId DefineSpirvType(Context& context, SourceLoc loc, ast::FunctionId function,
                       View<ExprId> arguments) {
  const uint32_t number = NumberOf(context, context.DetailsOf(function), Kind::kExtTypeDef);
  context.SpendOnSearch(loc, InterfaceOf(context).defined_types.size());
  const DefinedType defined =
      *std::ranges::find(InterfaceOf(context).defined_types, number, &DefinedType::number);
  sema::Builder b(context, loc);
  List<ExprId> operands(context.arena);
  for (const ExprId argument : arguments) {
    const ast::TypeId type = context.tree[argument].type;
    const ast::VariableId parameter = context.tree[function].parameters[operands.size()];
    // Only a type that was declared earlier, so that none can hold itself.
    const bool names_type = context.IsObject(type) && type < defined.type;
    operands.push_back(names_type ? context.tree.AddTypeName(type)
                                  : InstructionOperand(b, context, parameter, argument));
    const ast::Expr& operand = context.tree[operands.back()];
    if (!names_type && operand.kind != ast::ExprKind::kLiteral && !operand.is_constant())
      return context.Fail(loc, kNotLiteral);
  }
  ast::SpirvType& details = context.types.SpirvOf(defined.type);
  details.operands = operands.span();
  SetSize(context, details);
  return b.Statement(ast::StmtId::kNone);
}

ExprId CallSpirvInstruction(Context& context, SourceLoc loc, ast::FunctionId function,
                            View<ExprId> arguments) {
  const ast::Function& callee = context.tree[function];
  const Attribute* attribute = context.DetailsOf(function).Find(Kind::kExtInstruction);
  ast::Instruction instruction{.opcode = NumberOf(context, attribute),
                               .user_written = true,
                               .name = context.tree.Text(callee.name)};
  if (instruction.opcode == ast::kUnset) return ExprId::kNone;
  if (const std::string_view set = TextOf(context, attribute, 1); !set.empty()) {
    instruction.set =
        set == "GLSL.std.450" ? ast::InstructionSet::kGlslStd450 : ast::InstructionSet::kNamed;
    instruction.set_name = context.compilation.names.Intern(set);
    if (set.starts_with("SPV_")) sema::AddSpirvExtension(context, set);
  }
  context.unit.flags.Add(ast::UnitFlag::kHasInlineSpirv);

  sema::Builder b(context, loc);
  List<ExprId> operands(context.arena, callee.parameters.size());
  for (const ast::VariableId parameter : callee.parameters) {
    const ExprId argument = operands.size() < arguments.size()
                                ? arguments[operands.size()]
                                : context.tree[parameter].initializer;
    operands.push_back(InstructionOperand(b, context, parameter, argument));
  }
  const ExprId load = LoadThroughPointer(b, instruction, callee.result, operands.span());
  return load != ExprId::kNone ? load : b.Op(instruction, callee.result, operands.span());
}

}  // namespace shale::hlsl
