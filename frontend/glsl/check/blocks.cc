#include "frontend/glsl/check/blocks.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/check/heaps.h"
#include "frontend/glsl/check/interface.h"
#include "frontend/glsl/check/layout_qualifiers.h"
#include "frontend/glsl/check/relaxed.h"
#include "frontend/glsl/check/resources.h"
#include "frontend/glsl/check/variables.h"
#include "frontend/glsl/features.h"
#include "frontend/glsl/leniency.h"
#include "frontend/glsl/modes.h"
#include "frontend/glsl/precision.h"
#include "frontend/sema/access.h"
#include "frontend/sema/requirements.h"
#include "middle/layout/layout.h"

namespace shale::glsl {
namespace {

using ast::kUnset;
using ast::Packing;
using ast::Qualifier;
using ast::Storage;
using ast::Type;
using ast::TypeId;
using sema::EntityKind;
using Text = std::string_view;

constexpr uint32_t kDefaultReferenceAlignment = 16;
constexpr ast::QualifierSet kInherited =
    ast::kMemoryQualifiers | kInterfaceQualifiers | Qualifier::kInvariant | Qualifier::kPrecise;

template <uint32_t kBits>
bool HasScalarsOf(const Type& type) {
  return type.is_numeric() && BitsOf(type.scalar) == kBits;
}

uint32_t LargestScalarBytes(Context& context, TypeId type) {
  if (Contains(context, type, HasScalarsOf<64>)) return 8;
  if (Contains(context, type, HasScalarsOf<32>)) return 4;
  return Contains(context, type, HasScalarsOf<16>) ? 2 : 1;
}

// Null for storage whose blocks have no layout in memory.
const BlockDefaults* DefaultsFor(const Context& context, const ast::Qualifiers& qualifiers) {
  static constexpr BlockDefaults kFixed;
  switch (qualifiers.storage) {
    case Storage::kUniform:
      return &context.declarations.uniform_blocks;
    case Storage::kBuffer:
      return &context.declarations.buffer_blocks;
    case Storage::kShared:
      return &context.declarations.shared_blocks;
    case Storage::kPushConstant:
    case Storage::kShaderRecord:
      return &kFixed;
    default:
      return qualifiers.Has(Qualifier::kPerTask) ? &kFixed : nullptr;
  }
}

void CheckStorage(Context& context, SourceLoc loc, const DeclaredQualifiers& qualifiers) {
  constexpr Error<> kNoStorage{"block-storage",
                               "a block needs a storage qualifier, such as 'uniform'"};
  constexpr Error<> kNeedsSpirv{"needs-spirv-version",
                                "a 'shared' block needs SPIR-V 1.4 or later"};
  switch (qualifiers.storage) {
    case Storage::kUniform:
      context.Require(feature::kUniformBlocks, loc, "a uniform block");
      return;
    case Storage::kShared:
      context.Require(feature::With(Extension::EXT_shared_memory_block), loc, "a 'shared' block");
      if (context.for_spirv() && context.compilation.target.spirv < SpirvVersion::k1_4)
        context.Report(loc, kNeedsSpirv);
      return;
    case Storage::kLocal:
      return context.Report(loc, kNoStorage);
    case Storage::kTaskPayload:
    case Storage::kInOutParameter:
      return RejectStorage(context, loc, qualifiers, "a block");
    default:
      if (qualifiers.legacy_storage) RejectStorage(context, loc, qualifiers, "a block");
  }
}

// Vulkan lets a vector be aligned as its scalars, if it does not straddle 16 bytes.
bool FitsRelaxedLayout(const Context& context, const ast::Member& member) {
  constexpr uint32_t kRegisterBytes = 16;
  const Type& type = context.tree[member.type];
  const uint32_t offset = member.qualifiers.offset;
  const uint32_t scalar = BitsOf(type.scalar) / 8;
  return context.for_vulkan() && type.is_vector() && offset % scalar == 0 &&
         offset % kRegisterBytes + type.count * scalar <= kRegisterBytes;
}

void DeclareMembersGlobally(Context& context, ast::VariableId variable,
                            std::span<const ast::Member> members) {
  constexpr Error<Symbol> kClash{
      "redeclared",
      "this block needs an instance name, as its member '{0}' is already a global name"};
  constexpr Note<> kEarlier{"declared-here", "it was declared here"};
  for (uint32_t i = 0; i < members.size(); ++i) {
    const sema::Entity earlier = context.scopes.FindInCurrent(members[i].name);
    if (earlier.kind == EntityKind::kBlockMember && earlier.variable() == variable) continue;
    if (earlier && earlier.kind != EntityKind::kPoisoned) {
      context.Report(context.tree[variable].loc, kClash, members[i].name);
      context.Report(earlier.loc, kEarlier);
      continue;
    }
    sema::Declare(context, members[i].name,
                  {.kind = EntityKind::kBlockMember,
                   .id = Raw(variable),
                   .member = i,
                   .loc = members[i].loc});
  }
}

}  // namespace

TypeId DeclareReferenceType(Context& context, SourceLoc loc, Symbol name) {
  if (const sema::Entity earlier = context.scopes.FindInCurrent(name);
      earlier.kind == EntityKind::kType) {
    const Type& reference = context.tree[earlier.type()];
    if (reference.is_buffer_reference() && context.types.Members(reference.element).empty())
      return reference.element;
  }
  const TypeId block = context.types.NewStruct({.name = name,
                                                .loc = loc,
                                                .is_block = true,
                                                .reference_alignment = kDefaultReferenceAlignment});
  const TypeId reference = context.types.Pointer(block, spv::StorageClass::PhysicalStorageBuffer);
  if (name != Symbol::kNone)
    sema::Declare(context, name, {.kind = EntityKind::kType, .id = Raw(reference), .loc = loc});
  return block;
}

BlockDeclaration::BlockDeclaration(Context& context, SourceLoc loc, Symbol name,
                                   const DeclaredQualifiers& qualifiers)
    : context_(context),
      loc_(loc),
      name_(name),
      qualifiers_(qualifiers),
      written_storage_(qualifiers.storage) {
  CheckQualifiers();
  if (context.options.relaxed_vulkan) RelaxBlock(context, name, qualifiers_);
  ResolveLayout();
  type_ = is_reference() ? DeclareReferenceType(context, loc, name)
                         : context.types.NewStruct({.name = name, .loc = loc, .is_block = true});
  ast::Struct& block = context.types.StructOf(type_);
  block.packing = qualifiers_.packing;
  if (qualifiers_.reference_alignment != 0)
    block.reference_alignment = qualifiers_.reference_alignment;
}

void BlockDeclaration::CheckQualifiers() {
  constexpr Error<> kLocal{"misplaced-block", "a block can only be declared at global scope"};
  if (!context_.scopes.at_global()) context_.Report(loc_, kLocal);
  RejectSubroutine(context_, {.loc = loc_}, qualifiers_, "a block");
  CheckStorage(context_, loc_, qualifiers_);
  CheckLayoutSite(context_, loc_, LayoutSite::kBlock, qualifiers_);
  RejectLayouts(context_, loc_, qualifiers_, "a block", qualifiers_.layouts - LayoutId::kShader);
  ast::QualifierSet forbidden =
      ast::kInterpolationQualifiers | ast::QualifierSet{Qualifier::kCentroid, Qualifier::kSample,
                                                        Qualifier::kInvariant, Qualifier::kConst,
                                                        Qualifier::kNonUniform};
  if (!IsInOrOut(written_storage_)) forbidden.Add(kInterfaceQualifiers);
  RejectFlags(context_, loc_, qualifiers_, forbidden, "this block");
  qualifiers_.flags.Remove(forbidden);
  if (qualifiers_.precision != ast::Precision::kNone)
    context_.Report(loc_, kCannotQualify, "a precision", "a block");
  if (!IsInHeap(qualifiers_)) CheckMemoryQualifiers(context_, loc_, ast::kIntType, qualifiers_);
  const LayoutIds layouts = qualifiers_.layouts;
  if (layouts.Has(LayoutId::kLocation) && written_storage_ == Storage::kUniform)
    context_.Report(loc_, kCannotQualify, "location", "a uniform block");
  if (layouts.Has({LayoutId::kPushConstant, LayoutId::kShaderRecord})) {
    RejectLayouts(context_, loc_, qualifiers_, "a block that is not a descriptor",
                  layouts - LayoutIds{LayoutId::kSet, LayoutId::kBinding});
    qualifiers_.storage =
        layouts.Has(LayoutId::kPushConstant) ? Storage::kPushConstant : Storage::kShaderRecord;
  }
  if (!layouts.Has(LayoutId::kPushConstant))
    RejectLayouts(context_, loc_, qualifiers_, "a block without 'push_constant'",
                  layouts - LayoutIds{LayoutId::kBank, LayoutId::kMemberOffset});
  if (written_storage_ == Storage::kOutput &&
      context_.directives.pragmas.Has(Pragma::kInvariantAll))
    qualifiers_.flags.Add(Qualifier::kInvariant);
}

void BlockDeclaration::ResolveLayout() {
  const BlockDefaults* defaults = DefaultsFor(context_, qualifiers_);
  if (defaults == nullptr) return;
  Packing& packing = qualifiers_.packing;
  if (packing == Packing::kStd430 && qualifiers_.storage == Storage::kUniform)
    context_.Require(feature::kScalarLayout, loc_, "'std430' on a uniform block");
  if (packing == Packing::kNone) packing = defaults->packing;
  if (qualifiers_.matrix_order == ast::MatrixOrder::kNone)
    qualifiers_.matrix_order = defaults->matrix_order;
  if (qualifiers_.align != kUnset && packing < Packing::kStd140)
    context_.Report(loc_, kOnlyQualifies, "align",
                    "a block laid out as 'std140', 'std430' or 'scalar'");
  if (!context_.options.hlsl_offsets) return;
  if (packing == Packing::kStd140) packing = Packing::kRelaxedStd140;
  if (packing == Packing::kStd430) packing = Packing::kRelaxedStd430;
}

void BlockDeclaration::CheckMemberQualifiers(SourceLoc loc, DeclaredQualifiers& qualifiers) {
  if ((qualifiers.storage != written_storage_ && qualifiers_.heap == spv::BuiltIn::Max) ||
      qualifiers.legacy_storage)
    RejectStorage(context_, loc, qualifiers, "a member of a block with other storage");
  ast::QualifierSet forbidden = {Qualifier::kConst, Qualifier::kNonUniform};
  if (!IsInOrOut(written_storage_)) forbidden.Add(kInterfaceQualifiers);
  RejectFlags(context_, loc, qualifiers, forbidden, "a member of this block");
  if (qualifiers.Has(Qualifier::kInvariant)) CheckInvariant(context_, loc, written_storage_);
  qualifiers.storage = written_storage_;
  qualifiers.flags.Add(qualifiers_.flags & Qualifier::kPerTask);
  if (qualifiers.layouts.empty()) return;
  CheckLayoutSite(context_, loc, LayoutSite::kMember, qualifiers);
  LayoutIds misplaced = LayoutId::kShader;
  if (!IsInOrOut(written_storage_)) misplaced.Add(LayoutId::kLocation);
  if (qualifiers_.heap == spv::BuiltIn::Max) misplaced.Add(LayoutId::kDescriptorSize);
  if (qualifiers_.packing < Packing::kStd140) misplaced.Add({LayoutId::kOffset, LayoutId::kAlign});
  RejectLayouts(context_, loc, qualifiers, "a member of this block",
                qualifiers.layouts - misplaced);
  if (qualifiers.offset != kUnset && !context_.for_spirv())
    context_.Require(feature::kEnhancedLayouts, loc, "an offset on a member");
}

void BlockDeclaration::CheckMemberType(const Declarator& declarator) {
  constexpr Error<TypeId> kOpaque{"misplaced-type", "a block cannot hold a '{0}'"};
  const Type& type = context_.tree[declarator.type];
  if (type.is_numeric() || qualifiers_.heap != spv::BuiltIn::Max) return;
  const bool holds_handles =
      context_.Has(feature::kBindless) && !Contains(context_, declarator.type, IsCounter);
  // A vector whose size is specialised is one of these too: it has no layout.
  const auto is_cooperative = [](const Type& part) {
    return part.kind == ast::TypeKind::kCooperative;
  };
  if ((type.contents.Has(ast::Holds::kOpaque) && !holds_handles) ||
      context_.types.IsBlock(context_.types.WithoutArrays(declarator.type)) ||
      Contains(context_, declarator.type, is_cooperative))
    context_.Report(declarator.loc, kOpaque, declarator.type);
}

ast::Member BlockDeclaration::DeclareMember(Declarator declarator, DeclaredQualifiers qualifiers) {
  const SourceLoc loc = declarator.loc;
  if (!ast::HasBuiltinPrefix(context_.Text(name_))) CheckName(context_, loc, declarator.name);
  RejectVoid(context_, declarator);
  RejectSubroutine(context_, declarator, qualifiers, "a member of a block");
  CheckMemberQualifiers(loc, qualifiers);
  CheckMemberType(declarator);
  if (!IsInHeap(qualifiers_)) CheckMemoryQualifiers(context_, loc, declarator.type, qualifiers);
  qualifiers.storage = qualifiers_.storage;
  qualifiers.flags.Add(qualifiers_.flags & kInherited);
  qualifiers.precision = ResolvePrecision(context_, loc, declarator.type, qualifiers.precision);
  if (qualifiers.matrix_order == ast::MatrixOrder::kNone)
    qualifiers.matrix_order = qualifiers_.matrix_order;
  if (qualifiers.align == kUnset) qualifiers.align = qualifiers_.align;
  ast::Member member{declarator.name, ApplyImageFormat(context_, declarator, qualifiers), loc,
                     qualifiers};
  if (IsInOrOut(written_storage_)) CheckInterfaceMember(context_, member);
  DescribeDescriptor(context_, qualifiers, member);
  return member;
}

// GLSL 4.60, 4.1.9: the last member of a buffer takes its size from the buffer.
void BlockDeclaration::SizeMembers(std::span<ast::Member> members) {
  const bool last_is_open =
      qualifiers_.storage == Storage::kBuffer || qualifiers_.heap != spv::BuiltIn::Max;
  // The linker takes sizes from uses, but only in a block that is a variable's type.
  const bool is_only_a_type = is_reference() || IsInHeap(qualifiers_);
  for (ast::Member& member : members) {
    const Declarator declarator{member.loc, member.name, member.type};
    const bool is_last = &member == &members.back();
    if (is_last && written_storage_ == Storage::kUniform && !last_is_open &&
        context_.Has(Extension::EXT_uniform_buffer_unsized_array)) {
      // It stays open only if a variable indexes it.
      RequireSizes(context_, declarator, false);
      member.qualifiers.flags.Set(Qualifier::kImplicitSize,
                                  !is_only_a_type && context_.tree[member.type].is_unsized_array());
    } else if (is_only_a_type || (is_last && last_is_open)) {
      RequireSizes(context_, declarator, !(is_last && last_is_open));
    } else {
      AllowImplicitSize(context_, declarator, member.qualifiers);
    }
  }
}

// GLSL 4.60, 4.4.5. SPIR-V lets members lie in any order.
void BlockDeclaration::CheckOffsets(std::span<const ast::Member> members) {
  constexpr Error<uint32_t, uint32_t> kMisaligned{
      "misaligned-offset", "the offset {0} is not a multiple of this member's alignment, {1}"};
  constexpr Error<Symbol> kOverlap{"overlapping-offset",
                                   "this member would lie within or before '{0}'"};
  layout::Layouts& layouts = context_.layouts;
  const layout::Rules rules{qualifiers_.packing, qualifiers_.matrix_order};
  for (const ast::Member& member : members) {
    const uint32_t written = member.qualifiers.offset;
    const uint32_t alignment = layouts.OffsetAlignment(member, rules);
    if (written != kUnset && written % alignment != 0 && !FitsRelaxedLayout(context_, member))
      context_.Report(member.loc, kMisaligned, written, alignment);
  }
  for (const auto [earlier, later] :
       layouts.Overlaps(members, rules, /*in_order=*/!context_.for_spirv()))
    context_.Report(later->loc, kOverlap, earlier->name);
}

// GL_EXT_buffer_reference.
void BlockDeclaration::CheckReferenceAlignment() {
  constexpr Error<uint32_t> kTooSmall{
      "misaligned-reference",
      "'buffer_reference_align' must be at least {0}, the size of the block's largest scalar"};
  const uint32_t largest = LargestScalarBytes(context_, type_);
  if (qualifiers_.reference_alignment < largest) context_.Report(loc_, kTooSmall, largest);
}

// SPIR-V's offsets and strides have 32 bits.
void BlockDeclaration::CheckSize() {
  constexpr Error<> kTooLarge{"limit-block-size", "a block must be smaller than 4 GB"};
  constexpr uint32_t kScalarsThatSurelyFit = 1u << 20;
  if (qualifiers_.packing == Packing::kNone ||
      context_.types.ScalarCount(type_) < kScalarsThatSurelyFit)
    return;
  if (context_.layouts.Of(type_, {qualifiers_.packing, qualifiers_.matrix_order}).size ==
      layout::kTooLarge)
    context_.Report(loc_, kTooLarge);
}

void BlockDeclaration::Define(std::span<ast::Member> members) {
  CheckMemberNames(context_, members);
  SizeMembers(members);
  context_.types.Define(type_, members);
  CheckSize();
  const auto has_offset = [](const ast::Member& member) {
    return member.qualifiers.offset != kUnset;
  };
  if (qualifiers_.heap == spv::BuiltIn::Max && std::ranges::any_of(members, has_offset))
    CheckOffsets(members);
  if (is_reference() && qualifiers_.reference_alignment != 0) CheckReferenceAlignment();
}

// GLSL 4.60, 4.3.9: a block's name may be used again only for a block of another interface.
void BlockDeclaration::ReserveName() {
  constexpr Error<Symbol, Text> kReused{
      "redeclared", "there is already a block '{0}' among those declared '{1}'"};
  const Flags<Storage> interface = written_storage_;
  sema::Entity entity = context_.scopes.FindInCurrent(name_);
  CheckName(context_, loc_, name_);
  if (entity.kind != EntityKind::kOther) {
    sema::Declare(context_, name_,
                  {.kind = EntityKind::kOther, .id = interface.bits(), .loc = loc_});
    return;
  }
  if ((entity.id & interface.bits()) != 0)
    context_.Report(loc_, kReused, name_, SpellingOf(written_storage_));
  entity.id |= interface.bits();
  context_.scopes.Declare(name_, entity);
}

void BlockDeclaration::CheckDescriptor(const Declarator& instance) {
  const Type& type = context_.tree[instance.type];
  RequireBinding(context_, loc_, qualifiers_);
  CheckDescriptorArray(context_, instance);
  if (type.is_unsized_array() && context_.dialect.version <= 150 && !IsLenient(context_))
    RequireSizes(context_, instance, true);
  if (type.is_array() && context_.tree[type.element].is_array())
    context_.Require(feature::kDesktop, loc_, "an array of arrays of blocks");
}

void BlockDeclaration::DeclareInstance(Declarator instance) {
  constexpr Error<> kArray{"block-array", "this kind of block cannot be an array"};
  const std::span<ast::Member> members = context_.types.Members(type_);
  const Storage storage = qualifiers_.storage;
  if (IsInOrOut(storage)) {
    CheckInterfaceBlock(context_, {loc_, instance.name, instance.type}, qualifiers_);
    LayOutInterfaceBlock(context_, {loc_, instance.name, instance.type}, qualifiers_, members);
  }
  if (qualifiers_.layouts.Has(LayoutId::kPassthrough))
    sema::AddCapability(context_, spv::Capability::GeometryShaderPassthroughNV);
  if (is_reference() && instance.name == Symbol::kNone) return;
  const bool is_builtin = ast::HasBuiltinPrefix(context_.Text(name_));
  if (!is_builtin && !is_reference() && !qualifiers_.layouts.Has(LayoutId::kBufferType))
    ReserveName();
  if (IsInHeap(qualifiers_)) {
    const ast::VariableId id = DeclareHeapVariable(context_, instance, qualifiers_);
    if (id != ast::VariableId::kNone && instance.name == Symbol::kNone)
      DeclareMembersGlobally(context_, id, members);
    return;
  }
  if (instance.type != type_ &&
      Flags<Storage>{Storage::kPushConstant, Storage::kShaderRecord, Storage::kShared}.Has(storage))
    context_.Report(instance.loc, kArray);
  if (storage == Storage::kUniform || storage == Storage::kBuffer) CheckDescriptor(instance);
  AllowImplicitSize(context_, instance, qualifiers_);
  const ast::Variable variable{instance.name, instance.type, instance.loc, ast::ExprId::kNone,
                               qualifiers_};
  if (is_builtin) {
    RedeclareBuiltinBlock(context_, variable);
    return;
  }
  CheckName(context_, instance.loc, instance.name);
  const ast::VariableId id = sema::DeclareVariable(context_, variable);
  if (instance.name == Symbol::kNone) DeclareMembersGlobally(context_, id, members);
  if (IsArrayedInterface(context_, qualifiers_)) SizeArrayedInterface(context_, id);
}

}  // namespace shale::glsl
