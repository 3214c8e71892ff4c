#include "middle/layout/layout.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/type.h"
#include "middle/base/hash.h"
#include "middle/base/list.h"
#include "middle/base/scalar.h"
#include "middle/base/store.h"

namespace shale::layout {
namespace {

using ast::Packing;
using ast::TypeKind;

// The size of a vec4, and of one of Direct3D's constant registers.
constexpr uint32_t kRegister = 16;

// Every packing is some choice of these.
struct Traits {
  bool aligns_vectors = false;     // To two or four components, not to one.
  bool aligns_aggregates = false;  // Arrays, matrices and structs, to a whole register.
  uint8_t relaxed_bits = 0;        // Vector members of scalars up to this need only not straddle.
  bool pads_arrays = true;         // The last element of an array or matrix fills its stride.
  bool pads_structs = true;        // A struct's size is a multiple of its alignment.
  Packing sizes_structs_as = Packing::kNone;  // If not by the offsets of their members.
};

constexpr Traits TraitsOf(Packing packing) {
  switch (packing) {
    case Packing::kShared:
    case Packing::kPacked:
    case Packing::kStd140:
      return {.aligns_vectors = true, .aligns_aggregates = true};
    case Packing::kStd430:
      return {.aligns_vectors = true};
    case Packing::kRelaxedStd140:
      return {.aligns_vectors = true, .aligns_aggregates = true, .relaxed_bits = 64};
    case Packing::kRelaxedStd430:
      return {.aligns_vectors = true, .relaxed_bits = 64};
    case Packing::kTightStd140:
      return {.aligns_vectors = true,
              .aligns_aggregates = true,
              .relaxed_bits = 32,
              .pads_arrays = false,
              .sizes_structs_as = Packing::kStd140};
    case Packing::kTightStd430:
      return {.aligns_vectors = true,
              .relaxed_bits = 32,
              .pads_arrays = false,
              .sizes_structs_as = Packing::kStd430};
    case Packing::kDirect3DConstant:
      return {.aligns_aggregates = true,
              .relaxed_bits = 64,
              .pads_arrays = false,
              .pads_structs = false};
    case Packing::kDirect3DStructured:
      return {};
    case Packing::kNone:
    case Packing::kScalar:
      return {.pads_arrays = false, .pads_structs = false};
  }
  return {};
}

uint32_t Saturate(uint64_t bytes) {
  return static_cast<uint32_t>(std::min<uint64_t>(bytes, kTooLarge));
}

uint32_t RoundUp(uint64_t bytes, uint32_t alignment) {
  return Saturate((bytes + alignment - 1) / alignment * alignment);
}

uint32_t BytesOf(ScalarKind kind) { return BitsOf(kind) / 8; }

// A matrix of one row or column is stored as one too.
bool IsStoredAsVector(const ast::Type& type) {
  return type.is_numeric() && (type.count == 1 || type.columns == 1);
}

// In Direct3D's constant buffers, such a matrix is an array of scalars if its order says so.
bool IsSpreadOverRegisters(const ast::Type& type, Rules rules) {
  if (rules.packing != Packing::kDirect3DConstant || !type.is_matrix() || type.components() == 1)
    return false;
  return (rules.matrix_order == ast::MatrixOrder::kRowMajor ? type.columns : type.count) == 1;
}

// Whether a member of this type is aligned only as its scalars are.
bool IsRelaxed(const ast::Type& type, Rules rules) {
  return IsStoredAsVector(type) && !IsSpreadOverRegisters(type, rules) &&
         BitsOf(type.scalar) <= TraitsOf(rules.packing).relaxed_bits;
}

// Longer vectors than SPIR-V's own are aligned as those of four components.
Layout OfVector(ScalarKind kind, uint32_t count, Traits traits) {
  const uint32_t aligned = !traits.aligns_vectors ? 1 : count <= 2 ? std::max(count, 1u) : 4;
  return {.size = Saturate(uint64_t{BytesOf(kind)} * count), .alignment = BytesOf(kind) * aligned};
}

Layout Repeat(const Layout& element, uint32_t count, Traits traits) {
  Layout layout{.alignment = std::max(element.alignment, traits.aligns_aggregates ? kRegister : 1),
                .matrix_stride = element.matrix_stride};
  layout.array_stride =
      RoundUp(std::max(element.size, 1u), layout.alignment);  // SPIR-V has no stride of 0.
  if (count != 0) {
    const uint32_t last = traits.pads_arrays ? layout.array_stride : element.size;
    layout.size = Saturate(uint64_t{layout.array_stride} * (count - 1) + last);
  }
  return layout;
}

// SPIR-V has matrices only of floats. Others are arrays of columns, whatever their order.
Layout OfMatrix(const ast::Type& matrix, Rules rules) {
  Traits traits = TraitsOf(rules.packing);
  const bool by_rows = rules.matrix_order == ast::MatrixOrder::kRowMajor && IsFloat(matrix.scalar);
  // Even where arrays are tight, Vulkan counts the whole stride of a last column.
  if (!by_rows && traits.sizes_structs_as != Packing::kNone) traits.pads_arrays = true;
  const Layout line = OfVector(matrix.scalar, by_rows ? matrix.columns : matrix.count, traits);
  const Layout lines = Repeat(line, by_rows ? matrix.count : matrix.columns, traits);
  return {.size = lines.size, .alignment = lines.alignment, .matrix_stride = lines.array_stride};
}

// Vulkan 1.4, "Offset and Stride Assignment".
bool Straddles(uint32_t offset, uint32_t size) {
  return size <= kRegister ? offset % kRegister + size > kRegister : offset % kRegister != 0;
}

}  // namespace

Layout Layouts::Of(ast::TypeId id, Rules rules) {
  id = types_.Unwrapped(id);
  const ast::Type& type = types_[id];
  if (IsSpreadOverRegisters(type, rules))
    return Repeat(Of(ast::ScalarType(type.scalar), rules), type.components(),
                  TraitsOf(rules.packing));
  if (IsStoredAsVector(type))
    return OfVector(type.scalar, type.components(), TraitsOf(rules.packing));
  switch (type.kind) {
    case TypeKind::kMatrix:
      return OfMatrix(type, rules);
    case TypeKind::kArray:
      return Repeat(Of(type.element, rules), type.count, TraitsOf(rules.packing));
    case TypeKind::kStruct:
      return OfStruct(id, rules);
    case TypeKind::kAtomicCounter:
      return {.size = 4, .alignment = 4};
    case TypeKind::kPointer:
    case TypeKind::kImage:  // Bindless handles.
    case TypeKind::kSampler:
    case TypeKind::kSampledImage:
      return {.size = 8, .alignment = 8};
    case TypeKind::kCooperative:
      return OfVector(type.scalar, type.count, TraitsOf(rules.packing));
    case TypeKind::kSpirv:
      return {.size = types_.SpirvOf(id).size,
              .alignment = std::max(types_.SpirvOf(id).alignment, 1u)};
    default:
      return {};
  }
}

Layout Layouts::OfStruct(ast::TypeId type, Rules rules) {
  const auto hash = static_cast<uint32_t>(
      HashCombine(Raw(type), uint64_t{Raw(rules.packing) << 8 | Raw(rules.matrix_order)} << 32));
  const std::span<const ast::Member> members = types_.Members(type);
  // A struct may have been declared without its members when it was last asked about.
  const auto matches = [&](EntryId id) {
    const Entry& entry = structs_[id];
    return entry.type == type && entry.rules == rules &&
           entry.layout.offsets.size() == members.size();
  };
  const EntryId known = index_.Find(hash, matches);
  if (known != EntryId::kNone) return structs_[known].layout;

  Layout layout = PlaceMembers(members, rules);
  if (const Packing plain = TraitsOf(rules.packing).sizes_structs_as; plain != Packing::kNone)
    layout.size = std::max(layout.size, OfStruct(type, {plain, rules.matrix_order}).size);
  index_.FindOrAdd(hash, matches, [&] { return structs_.Add({type, rules, layout}); });
  return layout;
}

Layout Layouts::PlaceMembers(std::span<const ast::Member> members, Rules rules) {
  const Traits traits = TraitsOf(rules.packing);
  const std::span<uint32_t> offsets = arena_.NewArray<uint32_t>(members.size());
  Layout whole{.alignment = traits.aligns_aggregates ? kRegister : 1, .offsets = offsets};
  uint32_t end = 0;
  for (size_t i = 0; i < members.size(); ++i) {
    const ast::Member& member = members[i];
    const Layout layout = Of(member.type, rules.For(member.qualifiers));
    offsets[i] = Place(end, member, layout, rules);
    end = Saturate(uint64_t{offsets[i]} + layout.size);
    whole.size = std::max(whole.size, end);
    whole.alignment = std::max(whole.alignment, layout.alignment);
  }
  if (traits.pads_structs) whole.size = RoundUp(whole.size, whole.alignment);
  return whole;
}

// GLSL 4.60, 4.4.5.
uint32_t Layouts::Place(uint32_t end, const ast::Member& member, const Layout& layout,
                        Rules rules) const {
  const ast::Qualifiers& qualifiers = member.qualifiers;
  const uint32_t align = qualifiers.align == ast::kUnset ? 1 : std::max(qualifiers.align, 1u);
  if (qualifiers.offset != ast::kUnset) return RoundUp(qualifiers.offset, align);

  const ast::Type& type = types_[types_.Unwrapped(member.type)];
  if (!IsRelaxed(type, rules.For(qualifiers)))
    return RoundUp(end, std::max(layout.alignment, align));
  const uint32_t offset = RoundUp(end, std::max(BytesOf(type.scalar), align));
  return Straddles(offset, layout.size) ? RoundUp(offset, kRegister) : offset;
}

uint32_t Layouts::NextOffset(uint32_t end, const ast::Member& member, Rules rules) {
  return Place(end, member, Of(member.type, rules.For(member.qualifiers)), rules);
}

uint32_t Layouts::OffsetAlignment(const ast::Member& member, Rules rules) {
  const ast::Type& type = types_[types_.Unwrapped(member.type)];
  if (IsRelaxed(type, rules.For(member.qualifiers))) return BytesOf(type.scalar);
  return Of(member.type, rules.For(member.qualifiers)).alignment;
}

List<Overlap> Layouts::Overlaps(std::span<const ast::Member> members, Rules rules, bool in_order) {
  struct Extent {
    uint32_t begin;
    uint64_t end;
    const ast::Member* member;
  };
  const std::span<const uint32_t> offsets = PlaceMembers(members, rules).offsets;
  const std::span<Extent> extents = arena_.NewArray<Extent>(members.size());
  for (size_t i = 0; i < members.size(); ++i) {
    const ast::Qualifiers& qualifiers = members[i].qualifiers;
    const bool is_open = types_[members[i].type].is_unsized_array() &&
                         !qualifiers.Has(ast::Qualifier::kImplicitSize);
    const uint32_t size = is_open ? kTooLarge : Of(members[i].type, rules.For(qualifiers)).size;
    extents[i] = {std::min(qualifiers.offset, offsets[i]), uint64_t{offsets[i]} + size,
                  &members[i]};
  }
  if (!in_order) {
    std::ranges::sort(extents, {},
                      [](const Extent& extent) { return std::pair(extent.begin, extent.member); });
  }
  List<Overlap> overlaps(arena_);
  const Extent* furthest = nullptr;
  for (const Extent& extent : extents) {
    if (furthest != nullptr && extent.begin < furthest->end)
      overlaps.push_back({furthest->member, extent.member});
    if (furthest == nullptr || extent.end > furthest->end) furthest = &extent;
  }
  return overlaps;
}

}  // namespace shale::layout
