#include "middle/lower/memory_model.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

namespace shale::lower {
namespace {

using ast::Qualifier;
using ast::QualifierSet;
using spv::Scope;
using spv::StorageClass;

// What the qualifiers ask of an access (GL_KHR_memory_scope_semantics).
struct Ordering {
  std::optional<Scope> scope;  // To which it is made available or visible.
  bool non_private = false;
  bool is_volatile = false;
};

struct ScopeRow {
  QualifierSet qualifiers;
  Scope scope;
};
constexpr ScopeRow kScopes[] = {
    {Qualifier::kDeviceCoherent, Scope::Device},
    {{Qualifier::kCoherent, Qualifier::kQueueFamilyCoherent, Qualifier::kVolatile},
     Scope::QueueFamily},
    {Qualifier::kWorkgroupCoherent, Scope::Workgroup},
    {Qualifier::kSubgroupCoherent, Scope::Subgroup},
    {Qualifier::kShaderCallCoherent, Scope::ShaderCallKHR},
};

Ordering OrderingOf(const Context& context, QualifierSet qualifiers) {
  Ordering ordering;
  if (!context.vulkan_memory_model()) return ordering;
  const auto* row = std::ranges::find_if(
      kScopes, [&](const ScopeRow& row) { return qualifiers.Has(row.qualifiers); });
  if (row != std::end(kScopes)) ordering.scope = row->scope;
  ordering.non_private = ordering.scope || qualifiers.Has(Qualifier::kNonPrivate);
  ordering.is_volatile = qualifiers.Has(Qualifier::kVolatile);
  return ordering;
}

Ordering OrderingOf(const Context& context, const Place& place) {
  switch (place.storage_class) {
    case StorageClass::Workgroup:
      return OrderingOf(context, place.qualifiers | Qualifier::kWorkgroupCoherent);
    case StorageClass::Uniform:
    case StorageClass::StorageBuffer:
    case StorageClass::PhysicalStorageBuffer:
      return OrderingOf(context, place.qualifiers);
    case StorageClass::Input:
      return {.is_volatile = OrderingOf(context, place.qualifiers).is_volatile};
    default:
      return {};
  }
}

// A promise is never less than the size of the largest scalar, which Vulkan demands in any case.
uint32_t Alignment(Context& context, const Place& place) {
  const uint32_t promised = uint32_t{1} << std::countr_zero(place.alignment);
  return std::max(promised, context.layouts.Of(place.type, {ast::Packing::kScalar}).alignment);
}

}  // namespace

void AddMemoryOperands(Context& context, const Place& place, Direction direction,
                       OperandList& operands) {
  using enum spv::MemoryAccessMask;
  const Ordering ordering = OrderingOf(context, place);
  spv::MemoryAccessMask mask = MaskNone;
  if (ordering.is_volatile) mask = mask | Volatile;
  if (place.alignment != 0) mask = mask | Aligned;
  if (place.qualifiers.Has(Qualifier::kNonTemporal) &&
      place.storage_class != StorageClass::UniformConstant) {
    mask = mask | Nontemporal;
  }
  if (ordering.scope) {
    mask = mask | (direction == Direction::kRead ? MakePointerVisible : MakePointerAvailable);
  }
  if (ordering.non_private) mask = mask | NonPrivatePointer;
  if (mask == MaskNone) return;
  operands.Add(ir::Literal(mask));
  if (place.alignment != 0) operands.Add(ir::Literal(Alignment(context, place)));
  if (ordering.scope) operands.Add(context.module.Uint(Raw(*ordering.scope)));
}

void AddTexelOperands(Context& context, QualifierSet qualifiers, Direction direction,
                      uint32_t position, OperandList& operands) {
  using enum spv::ImageOperandsMask;
  const Ordering ordering = OrderingOf(context, qualifiers);
  spv::ImageOperandsMask mask = MaskNone;
  if (ordering.scope && direction != Direction::kSample)
    mask = direction == Direction::kRead ? MakeTexelVisible : MakeTexelAvailable;
  if (ordering.non_private) mask = mask | NonPrivateTexel;
  if (ordering.is_volatile) mask = mask | VolatileTexel;
  if (qualifiers.Has(Qualifier::kNonTemporal) && context.version >= SpirvVersion::k1_6) {
    mask = mask | Nontemporal;
  }
  if (mask == MaskNone) return;
  if (operands.size() == position) operands.Add(ir::Literal(0));
  const uint32_t added = Raw(mask) & ~operands[position].word();
  operands[position] = ir::Literal(operands[position].word() | added);
  if ((added & Raw(MakeTexelVisible | MakeTexelAvailable)) != 0 && ordering.scope) {
    operands.Add(context.module.Uint(Raw(*ordering.scope)));
  }
}

}  // namespace shale::lower
