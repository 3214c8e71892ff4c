#include "frontend/hlsl/interface/blocks.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/hlsl/interface/attribute_values.h"
#include "middle/base/flags.h"
#include "middle/base/store.h"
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
constexpr Error<Symbol, uint32_t> kMisaligned{"member-misaligned",
                                              "the offset of '{0}' must be a multiple of {1}"};
constexpr Error<ast::TypeId> kStoredResource{"resource-in-buffer",
                                             "'{0}' holds resources, so it cannot lie in a buffer"};
constexpr Error<Symbol> kNonFloatMatrix{
    "matrix-order", "'{0}' is not made of floats, so in a buffer it can only be 'row_major'"};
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

// Places the members that have no offset, and checks all. DXC puts loose globals without a register
// after all that have one; otherwise each follows the one before it.
void PlaceMembers(Context& context, std::span<ast::Member> members, ast::Packing packing,
                  bool after_all) {
  layout::Layouts& layouts = context.layouts;
  const layout::Rules rules{packing};
  const auto end_of = [&](const ast::Member& member) {
    return uint64_t{member.qualifiers.offset} +
           layouts.Of(member.type, rules.For(member.qualifiers)).size;
  };
  uint64_t end = 0;
  for (const ast::Member& member : members) {
    if (after_all && IsPlaced(member)) end = std::max(end, end_of(member));
  }
  for (ast::Member& member : members) {
    uint32_t& offset = member.qualifiers.offset;
    const bool placed = IsPlaced(member);
    offset = layouts.NextOffset(static_cast<uint32_t>(std::min<uint64_t>(end, ast::kUnset)), member,
                                rules);
    if (end_of(member) >= layout::kTooLarge)
      return context.Report(member.loc, kTooLarge, member.name);
    if (placed) {
      const uint32_t alignment = layouts.Of(member.type, {ast::Packing::kScalar}).alignment;
      if (offset % alignment != 0) context.Report(member.loc, kMisaligned, member.name, alignment);
    }
    if (!placed || !after_all) end = end_of(member);
  }
  for (const auto [earlier, later] : layouts.Overlaps(members, rules))
    context.Report(later->loc, kOverlap, later->name, earlier->name);
}

ast::TypeId Innermost(const ast::Types& types, ast::TypeId type) {
  while (types[type].is_array() || types[type].kind == ast::TypeKind::kWrapper)
    type = types[type].element;
  return type;
}

void CheckMatrixOrder(Context& context, const ast::Member& member) {
  if (IsColumnMajorNonFloat(context.types, member.type, member.qualifiers.matrix_order))
    context.Tolerate(member.loc, kNonFloatMatrix, member.name);
}

using PackingsByStruct = SideTable<ast::StructId, Flags<ast::Packing>>;

void CheckMembers(Context& context, ast::TypeId type, ast::Packing packing,
                  PackingsByStruct& checked) {
  type = Innermost(context.types, type);
  if (!context.types[type].is_struct() || checked[context.types[type].struct_id()].Has(packing))
    return;
  checked[context.types[type].struct_id()].Add(packing);
  const std::span<ast::Member> members = context.types.Members(type);
  for (const ast::Member& member : members) {
    CheckMatrixOrder(context, member);
    CheckMembers(context, member.type, packing, checked);
  }
  if (std::ranges::any_of(members, IsPlaced))
    PlaceMembers(context, context.arena.Copy(members), packing, /*after_all=*/false);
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

bool IsColumnMajorNonFloat(const ast::Types& types, ast::TypeId type, ast::MatrixOrder order) {
  const ast::Type& matrix = types[types.WithoutArrays(type)];
  return order == ast::MatrixOrder::kRowMajor && matrix.is_matrix() && !IsFloat(matrix.scalar) &&
         matrix.count > 1 && matrix.columns > 1;
}

bool AcceptAsData(Context& context, SourceLoc loc, ast::TypeId type, ast::Packing packing) {
  const ast::Type& inner = context.types[context.types.Unwrapped(type)];
  if (inner.kind <= ast::TypeKind::kVoid || inner.kind == ast::TypeKind::kString ||
      inner.contents.Has({ast::Holds::kOpaque, ast::Holds::kUnsizedArray}))
    return false;
  if (!inner.is_numeric()) InterfaceOf(context).stored_types.push_back({loc, type, packing});
  return true;
}

void CheckStoredTypes(Context& context) {
  const InterfaceState& state = InterfaceOf(context);
  PackingsByStruct checked(context.arena);
  for (const auto [loc, type, packing] : state.stored_types) {
    const ast::TypeId element = Innermost(context.types, type);
    if (context.types[element].contents.Has(ast::Holds::kOpaque)) {
      context.Report(loc, kStoredResource, element);
    } else if (state.has_doubtful_members && packing != ast::Packing::kNone) {
      CheckMembers(context, type, packing, checked);
    }
  }
}

ast::TypeId BlockLike(Context& context, Symbol name, ast::TypeId contents,
                      const ast::Qualifiers& qualifiers) {
  constexpr uint64_t kStepsPerMember = 4;
  context.Spend(context.types.StructOf(contents).loc,
                kStepsPerMember * context.types.Members(contents).size());
  const std::span<ast::Member> members = context.arena.Copy(context.types.Members(contents));
  for (ast::Member& member : members) Inherit(member.qualifiers, qualifiers);
  const ast::TypeId block = context.types.NewStruct({.name = name,
                                                     .loc = context.types.StructOf(contents).loc,
                                                     .is_block = true,
                                                     .packing = qualifiers.packing});
  context.types.Define(block, members);
  AcceptAsData(context, context.types.StructOf(block).loc, block, qualifiers.packing);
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
  qualifiers.align = AlignmentOf(context, details);
  block.members.push_back({member.name, member.type, member.loc, qualifiers});
  if (InterfaceOf(context).has_doubtful_members) {
    CheckMatrixOrder(context, block.members.back());
    AcceptAsData(context, member.loc, member.type, qualifiers.packing);
  }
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
  PlaceMembers(context, members, packing, is_loose && context.follows_dxc());
}

}  // namespace shale::hlsl
