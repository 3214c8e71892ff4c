#include "frontend/hlsl/interface/blocks.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/hlsl/interface/attribute_values.h"
#include "middle/layout/layout.h"

namespace shale::hlsl {
namespace {

using ast::Storage;
using Kind = AttributeKind;

constexpr Error<std::string_view> kBoundAndUnbound{
    "binding-not-allowed", "a block with '{0}' is not a descriptor, and cannot have a binding"};
constexpr Error<Symbol, Symbol> kOverlap{"member-overlap", "'{0}' overlaps '{1}'"};
constexpr Error<Symbol> kStraddles{"packoffset-straddles",
                                   "'{0}' does not fit there, and must start at the next register"};
constexpr Error<Symbol> kTooLarge{"block-too-large", "'{0}' does not fit in 4 GiB"};

constexpr uint32_t kRegisterBytes = 16;

const Attribute* UnboundAttribute(const Details& details) {
  for (const Kind kind : {Kind::kPushConstant, Kind::kShaderRecordExt, Kind::kShaderRecordNv}) {
    if (const Attribute* attribute = details.Find(kind)) return attribute;
  }
  return nullptr;
}

void Inherit(ast::Qualifiers& member, const ast::Qualifiers& block) {
  member.storage = block.storage;
  member.packing = block.packing;
  member.flags.Add(block.flags & ast::kMemoryQualifiers);
}

// Only a scalar, or a vector that fits in the rest of it, may start inside a register.
uint32_t PackOffset(Context& context, const ast::Variable& member, const Details& details) {
  const uint32_t offset = details.pack_offset;
  if (offset == ast::kUnset || offset % kRegisterBytes == 0) return offset;
  const ast::Type& type = context.types[context.types.Unwrapped(member.type)];
  const uint32_t bytes = BitsOf(type.scalar) / 8;
  if ((type.is_scalar() || type.is_vector()) && offset % bytes == 0 &&
      offset % kRegisterBytes + type.count * bytes <= kRegisterBytes) {
    return offset;
  }
  context.Tolerate(member.loc, kStraddles, member.name);
  return offset - offset % kRegisterBytes + kRegisterBytes;
}

uint32_t ExplicitOffset(Context& context, const OpenBlock& block, const ast::Variable& member,
                        const Details& details) {
  if (details.Find(Kind::kOffset) != nullptr) return NumberOf(context, details, Kind::kOffset);
  // `packoffset` is for named buffers, and `c` registers are for loose globals.
  if (&block != &InterfaceOf(context).loose_globals) return PackOffset(context, member, details);
  for (const Register& slot : details.registers) {
    if (slot.register_class == 'c' && slot.number < ast::kUnset / kRegisterBytes)
      return slot.number * kRegisterBytes;
  }
  return ast::kUnset;
}

bool IsPlaced(const ast::Member& member) { return member.qualifiers.offset != ast::kUnset; }

struct Extent {
  uint64_t begin;
  uint64_t end;
  uint32_t member;
};

// Places the members that have no offset, and returns where all lie. DXC puts loose globals without
// a register after all that have one; otherwise each follows the one before it.
List<Extent> PlaceMembers(Context& context, std::span<ast::Member> members, ast::Packing packing,
                          bool after_all) {
  layout::Layouts layouts(context.types, context.arena);
  const layout::Rules rules{packing};
  const auto size_of = [&](const ast::Member& member) -> uint64_t {
    return layouts.Of(member.type, rules.For(member.qualifiers)).size;
  };
  uint64_t end = 0;
  for (const ast::Member& member : members) {
    if (after_all && member.qualifiers.offset != ast::kUnset)
      end = std::max(end, member.qualifiers.offset + size_of(member));
  }
  List<Extent> extents(context.arena, members.size());
  for (ast::Member& member : members) {
    uint32_t& offset = member.qualifiers.offset;
    const bool placed = offset != ast::kUnset;
    if (!placed) {
      offset = layouts.NextOffset(static_cast<uint32_t>(std::min<uint64_t>(end, ast::kUnset)),
                                  member, rules);
    }
    extents.push_back({offset, offset + size_of(member), extents.size()});
    if (!placed || !after_all) end = extents.back().end;
  }
  return extents;
}

void CheckExtents(Context& context, std::span<const ast::Member> members, List<Extent> extents) {
  std::ranges::stable_sort(extents, {}, &Extent::begin);
  const Extent* furthest = nullptr;
  for (const Extent& extent : extents) {
    const ast::Member& member = members[extent.member];
    if (extent.end >= layout::kTooLarge) {
      context.Report(member.loc, kTooLarge, member.name);
      return;
    }
    if (furthest != nullptr && extent.begin < furthest->end)
      context.Tolerate(member.loc, kOverlap, member.name, members[furthest->member].name);
    if (furthest == nullptr || extent.end > furthest->end) furthest = &extent;
  }
}

}  // namespace

bool IsUnboundBlock(const Details& details) { return UnboundAttribute(details) != nullptr; }

ast::Qualifiers BlockQualifiers(Context& context, SourceLoc loc, const Details& details,
                                BlockUse use) {
  ast::Qualifiers qualifiers{.storage = Storage::kUniform, .register_class = 'b'};
  if (const Attribute* unbound = UnboundAttribute(details)) {
    if (details.Find(Kind::kBinding) != nullptr)
      context.Tolerate(loc, kBoundAndUnbound, unbound->name);
    qualifiers.storage =
        unbound->kind == Kind::kPushConstant ? Storage::kPushConstant : Storage::kShaderRecord;
    qualifiers.register_class = 0;
    use = BlockUse::kPushConstants;
  } else if (use == BlockUse::kTextureBuffer) {
    qualifiers.storage = Storage::kBuffer;
    qualifiers.register_class = 't';
    qualifiers.flags.Add(ast::Qualifier::kReadOnly);
  }
  qualifiers.packing = PackingFor(context.options, use);
  return qualifiers;
}

void CheckMemberOffsets(Context& context, ast::TypeId type, ast::Packing packing) {
  if (!context.types[type].is_struct()) return;
  const std::span<ast::Member> members = context.types.Members(type);
  if (std::ranges::none_of(members, IsPlaced)) return;
  CheckExtents(context, members,
               PlaceMembers(context, context.arena.Copy(members), packing, false));
}

ast::TypeId BlockLike(Context& context, Symbol name, ast::TypeId contents,
                      const ast::Qualifiers& qualifiers) {
  const std::span<ast::Member> members = context.arena.Copy(context.types.Members(contents));
  for (ast::Member& member : members) Inherit(member.qualifiers, qualifiers);
  const ast::TypeId block = context.types.NewStruct({.name = name,
                                                     .loc = context.types.StructOf(contents).loc,
                                                     .is_block = true,
                                                     .packing = qualifiers.packing});
  context.types.Define(block, members);
  CheckMemberOffsets(context, block, qualifiers.packing);
  return block;
}

void StartBlock(Context& context, OpenBlock& block, SourceLoc loc, Symbol name,
                const ast::Qualifiers& qualifiers) {
  Symbol variable_name = Symbol::kNone;
  if (context.follows_dxc()) {
    variable_name = name;
    name = context.compilation.names.Intern(context.arena.Join({"type.", context.tree.Text(name)}));
  }
  const ast::TypeId type = context.types.NewStruct(
      {.name = name, .loc = loc, .is_block = true, .packing = qualifiers.packing});
  block.variable = context.tree.variables.Add(
      {.name = variable_name, .type = type, .loc = loc, .qualifiers = qualifiers});
}

uint32_t AddBlockMember(Context& context, OpenBlock& block, const ast::Variable& member,
                        const Details& details) {
  const ast::Variable& variable = context.tree[block.variable];
  ast::Qualifiers qualifiers = member.qualifiers;
  Inherit(qualifiers, variable.qualifiers);
  qualifiers.flags.Remove(ast::Qualifier::kConst);
  if (qualifiers.offset == ast::kUnset)
    qualifiers.offset = ExplicitOffset(context, block, member, details);
  qualifiers.align = NumberOf(context, details, Kind::kAlign);
  block.members.push_back({member.name, member.type, member.loc, qualifiers});
  context.types.StructOf(variable.type).members = block.members.span();
  return block.members.size() - 1;
}

void CloseBlock(Context& context, const OpenBlock& block) {
  const ast::Variable& variable = context.tree[block.variable];
  const std::span<ast::Member> members = block.members.span();
  context.types.Define(variable.type, members);
  const bool is_loose = &block == &InterfaceOf(context).loose_globals;
  ast::Packing packing = variable.qualifiers.packing;
  // glslang places loose globals by plain std140, though not the members of structs among them.
  if (is_loose && packing == ast::Packing::kTightStd140) {
    packing = ast::Packing::kStd140;
  } else if (std::ranges::none_of(members, IsPlaced)) {
    return;
  }
  CheckExtents(context, members,
               PlaceMembers(context, members, packing, is_loose && context.follows_dxc()));
}

}  // namespace shale::hlsl
