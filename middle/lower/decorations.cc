#include "middle/lower/decorations.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "middle/layout/locations.h"
#include "middle/lower/constants.h"

namespace shale::lower {
namespace {

using ast::kUnset;
using ast::Qualifier;
using ast::Qualifiers;
using ast::QualifierSet;
using ir::Id;
using ir::Literal;
using spv::Decoration;
using spv::StorageClass;

struct FlagDecoration {
  QualifierSet qualifiers;  // Any of them.
  Decoration decoration;
};

constexpr FlagDecoration kFlagDecorations[] = {
    {Qualifier::kFlat, Decoration::Flat},
    {Qualifier::kNoPerspective, Decoration::NoPerspective},
    {Qualifier::kExplicitInterpolation, Decoration::ExplicitInterpAMD},
    {Qualifier::kCentroid, Decoration::Centroid},
    {Qualifier::kSample, Decoration::Sample},
    {Qualifier::kInvariant, Decoration::Invariant},
    {Qualifier::kPatch, Decoration::Patch},
    {Qualifier::kPerPrimitive, Decoration::PerPrimitiveEXT},
    {Qualifier::kPerView, Decoration::PerViewNV},
    {Qualifier::kPerTask, Decoration::PerTaskNV},
    {Qualifier::kPerVertex, Decoration::PerVertexKHR},
    {Qualifier::kReadOnly, Decoration::NonWritable},
    {Qualifier::kWriteOnly, Decoration::NonReadable},
    {Qualifier::kRestrict, Decoration::Restrict},
    {Qualifier::kVolatile, Decoration::Volatile},
    {ast::kCoherenceQualifiers, Decoration::Coherent},
};

constexpr QualifierSet kSampling =
    ast::kInterpolationQualifiers | QualifierSet{Qualifier::kCentroid, Qualifier::kSample};
// What is said of a block as a whole, as well as of its members.
constexpr QualifierSet kRates = {Qualifier::kPatch, Qualifier::kPerPrimitive, Qualifier::kPerTask,
                                 Qualifier::kPerVertex};
constexpr QualifierSet kStageQualifiers =
    kSampling | kRates | QualifierSet{Qualifier::kInvariant, Qualifier::kPerView};

// A variable, or a member of a struct.
class Target {
 public:
  Target(Context& context, Id id, uint32_t member = kUnset)
      : context_(context), id_(id), member_(member) {}

  void Add(Decoration decoration, View<ir::Operand> operands = {}) const {
    if (member_ == kUnset) {
      context_.module.Decorate(id_, decoration, operands);
    } else {
      context_.module.DecorateMember(id_, member_, decoration, operands);
    }
  }
  void AddIfSet(Decoration decoration, uint32_t value) const {
    if (value != kUnset) Add(decoration, {Literal(value)});
  }
  void AddFlags(QualifierSet qualifiers) const {
    if (qualifiers.empty()) return;
    for (const FlagDecoration& row : kFlagDecorations) {
      if (qualifiers.Has(row.qualifiers)) Add(row.decoration);
    }
  }
  void AddAll(std::span<const ast::Decoration> decorations) const {
    for (const ast::Decoration& decoration : decorations) {
      OperandList operands(context_);
      for (const ast::ExprId operand : decoration.operands) {
        AddGlobalOperand(context_, operand, operands);
      }
      Add(decoration.kind, operands.span());
    }
  }

 private:
  Context& context_;
  Id id_;
  uint32_t member_;
};

// Vulkan's memory model says on each access what the older one says on the declaration.
QualifierSet MemoryFlags(const Context& context, const Qualifiers& qualifiers) {
  QualifierSet flags = qualifiers.flags & ast::kMemoryQualifiers;
  if (flags.Has(Qualifier::kVolatile)) flags.Add(Qualifier::kCoherent);
  if (context.vulkan_memory_model()) flags.Remove(ast::kCoherenceQualifiers | Qualifier::kVolatile);
  return flags;
}

bool CannotBeInterpolated(const Context& context, ast::TypeId id) {
  const ast::Type& type = context.tree[context.Innermost(id)];
  return type.is_numeric() && (!IsFloat(type.scalar) || BitsOf(type.scalar) == 64);
}

// Vulkan forbids interpolation where there is none to be had, and demands Flat for integers.
QualifierSet StageFlags(const Context& context, ast::TypeId type, const Qualifiers& qualifiers,
                        bool is_input) {
  QualifierSet flags = qualifiers.flags & kStageQualifiers;
  if (context.stage == (is_input ? Stage::kVertex : Stage::kFragment)) flags.Remove(kSampling);
  const bool is_builtin_bool =
      qualifiers.is_builtin() && context.TypeOf(type).contents.Has(ast::Holds::kBool);
  if (is_input && context.stage == Stage::kFragment && !is_builtin_bool &&
      !flags.Has(Qualifier::kPerVertex) && CannotBeInterpolated(context, type)) {
    flags.Remove(Qualifier::kNoPerspective);
    flags.Add(Qualifier::kFlat);
  }
  return flags;
}

void DecorateStageSlot(const Target& target, const Qualifiers& qualifiers) {
  if (qualifiers.is_builtin()) target.Add(Decoration::BuiltIn, {Literal(qualifiers.builtin)});
  target.AddIfSet(Decoration::Component, qualifiers.component);
  target.AddIfSet(Decoration::Index, qualifiers.index);
  target.AddIfSet(Decoration::Offset, qualifiers.xfb_offset);
}

// SPIR-V wants a location on the variable or on every member, and not on both. Returns whether the
// members have them.
bool DecorateStageMembers(Context& context, Id block, std::span<const ast::Member> members,
                          const Qualifiers& outer, bool is_input) {
  const bool located = std::ranges::any_of(
      members, [](const ast::Member& member) { return member.qualifiers.location != kUnset; });
  uint32_t location = outer.location;
  for (uint32_t i = 0; i < members.size(); ++i) {
    const Qualifiers& qualifiers = members[i].qualifiers;
    const Target target(context, block, i);
    DecorateStageSlot(target, qualifiers);
    target.AddFlags(StageFlags(context, members[i].type, qualifiers, is_input) |
                    (outer.flags & Qualifier::kInvariant));
    if (!located || qualifiers.is_builtin()) continue;
    if (qualifiers.location != kUnset) location = qualifiers.location;
    target.AddIfSet(Decoration::Location, location);
    if (location == kUnset) continue;
    const ast::Types& types = context.tree.types;
    const bool per_view = qualifiers.Has(Qualifier::kPerView) && types[members[i].type].is_array();
    location +=
        layout::LocationCount(types, per_view ? types[members[i].type].element : members[i].type);
  }
  return located;
}

void DecorateStageVariable(Context& context, Id id, const ast::Variable& variable,
                           Placement placement) {
  const Qualifiers& qualifiers = variable.qualifiers;
  const bool is_input = placement.storage_class == StorageClass::Input;
  const Target target(context, id);
  if (placement.representation.block == BlockKind::kNone) {
    DecorateStageSlot(target, qualifiers);
    target.AddFlags(StageFlags(context, variable.type, qualifiers, is_input));
    if (!qualifiers.is_builtin()) target.AddIfSet(Decoration::Location, qualifiers.location);
    if (qualifiers.Has(Qualifier::kVolatile) && !context.vulkan_memory_model()) {
      target.Add(Decoration::Volatile);
    }
  } else {
    const ast::TypeId block = context.tree.types.WithoutArrays(variable.type);
    target.AddFlags(qualifiers.flags & kRates);
    if (!DecorateStageMembers(context, LowerType(context, block, placement.representation),
                              context.tree.types.Members(block), qualifiers, is_input)) {
      target.AddIfSet(Decoration::Location, qualifiers.location);
    }
  }
  if (is_input) return;
  if (qualifiers.stream != 0) target.AddIfSet(Decoration::Stream, qualifiers.stream);
  target.AddIfSet(Decoration::XfbBuffer, qualifiers.xfb_buffer);
  target.AddIfSet(Decoration::XfbStride, qualifiers.xfb_stride);
}

bool TakesMemoryQualifiers(const Context& context, ast::TypeId id, StorageClass storage_class) {
  if (storage_class != StorageClass::UniformConstant &&
      storage_class != StorageClass::TileAttachmentQCOM) {
    return storage_class == StorageClass::Uniform || storage_class == StorageClass::StorageBuffer;
  }
  // SPIR-V has no way to qualify OpenGL's arrays of arrays of images.
  const ast::Type& type =
      context.TypeOf(context.tree[id].is_array() ? context.tree[id].element : id);
  return type.kind == ast::TypeKind::kSpirv ||
         (type.kind == ast::TypeKind::kImage && type.image().storage);
}

void DecorateResource(Context& context, Id id, const ast::Variable& variable,
                      StorageClass storage_class) {
  const Qualifiers& qualifiers = variable.qualifiers;
  const Target target(context, id);
  const bool is_vulkan = context.tree.compilation.target.client == Client::kVulkan;
  // Vulkan wants both, even of a resource that is not used.
  const uint32_t fallback = is_vulkan && !qualifiers.is_builtin() ? 0 : kUnset;
  target.AddIfSet(Decoration::DescriptorSet, qualifiers.set != kUnset ? qualifiers.set : fallback);
  target.AddIfSet(Decoration::Binding,
                  qualifiers.binding != kUnset ? qualifiers.binding : fallback);
  target.AddIfSet(Decoration::InputAttachmentIndex, qualifiers.input_attachment_index);
  if (storage_class == StorageClass::AtomicCounter) {
    target.AddIfSet(Decoration::Offset, qualifiers.offset);
  }
  if (TakesMemoryQualifiers(context, variable.type, storage_class)) {
    target.AddFlags(MemoryFlags(context, qualifiers));
  }
}

}  // namespace

bool HasRelaxedPrecision(const Context& context, ast::TypeId id, ast::Precision precision) {
  const ast::Type& type = context.tree[context.Innermost(id)];
  if (IsRelaxed(type.scalar)) return true;
  if (precision != ast::Precision::kLow && precision != ast::Precision::kMedium) return false;
  if (type.kind == ast::TypeKind::kSampler) return true;
  return type.scalar != ScalarKind::kBool && BitsOf(type.scalar) == 32;
}

void DeclareOperands(Context& context, std::span<const ast::Decoration> decorations) {
  OperandList unused(context);
  for (const ast::Decoration& decoration : decorations) {
    for (const ast::ExprId operand : decoration.operands)
      AddGlobalOperand(context, operand, unused);
  }
}

void AddDecorations(Context& context, Id target, std::span<const ast::Decoration> decorations) {
  Target(context, target).AddAll(decorations);
}

void DecorateStruct(Context& context, Id id, const ast::Struct& declaration,
                    Representation representation) {
  if (declaration.name != Symbol::kNone) context.module.SetName(id, declaration.name);
  const Target whole(context, id);
  if (representation.block != BlockKind::kNone) {
    whole.Add(representation.block == BlockKind::kBlock ? Decoration::Block
                                                        : Decoration::BufferBlock);
  }
  whole.AddAll(declaration.decorations);
  for (uint32_t i = 0; i < declaration.members.size(); ++i) {
    const ast::Member& member = declaration.members[i];
    const Target target(context, id, i);
    if (member.name != Symbol::kNone) context.module.SetMemberName(id, i, member.name);
    if (HasRelaxedPrecision(context, member.type, member.qualifiers.precision)) {
      target.Add(Decoration::RelaxedPrecision);
    }
    if (representation.packing != ast::Packing::kNone) {
      target.AddFlags(MemoryFlags(context, member.qualifiers));
    }
    target.AddAll(member.qualifiers.decorations);
  }
}

void Describe(Context& context, Id id, const ast::Variable& variable) {
  if (variable.name != Symbol::kNone) context.module.SetName(id, variable.name);
  ir::Inst& inst = context.module[id];
  inst.loc = variable.loc;
  if (HasRelaxedPrecision(context, variable.type, variable.qualifiers.precision)) {
    inst.flags.Add(ir::Flag::kRelaxed);
  }
  if (!variable.qualifiers.decorations.empty()) {
    AddDecorations(context, id, variable.qualifiers.decorations);
  }
}

void DecorateGlobal(Context& context, Id id, const ast::Variable& variable, Placement placement) {
  const Qualifiers& qualifiers = variable.qualifiers;
  switch (placement.storage_class) {
    case StorageClass::Input:
    case StorageClass::Output:
      return DecorateStageVariable(context, id, variable, placement);
    case StorageClass::UniformConstant:
    case StorageClass::Uniform:
    case StorageClass::StorageBuffer:
    case StorageClass::AtomicCounter:
    case StorageClass::TileAttachmentQCOM:
      DecorateResource(context, id, variable, placement.storage_class);
      break;
    case StorageClass::Workgroup:
      // Blocks in shared memory all start at its beginning.
      if (placement.representation.block != BlockKind::kNone) {
        Target(context, id).Add(Decoration::Aliased);
      }
      break;
    default:
      break;
  }
  const Target target(context, id);
  if (qualifiers.is_builtin()) target.Add(Decoration::BuiltIn, {Literal(qualifiers.builtin)});
  // Only OpenGL has locations for uniforms.
  if (context.tree.compilation.target.client != Client::kVulkan ||
      variable.storage() != ast::Storage::kUniform) {
    target.AddIfSet(Decoration::Location, qualifiers.location);
  }
}

}  // namespace shale::lower
