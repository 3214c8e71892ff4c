// Redeclarations of built-in variables and blocks (GLSL 4.60, 4.4.1.3, 4.4.2.3, 4.5.1 and 7.1).
#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/builtins/features.h"
#include "frontend/glsl/builtins/variable_table.h"
#include "frontend/glsl/builtins/variables.h"
#include "frontend/glsl/modes.h"
#include "frontend/sema/access.h"

namespace shale::glsl {
namespace {

using ast::Qualifier;
using ast::Storage;
using ast::TypeId;
using ast::VariableId;
using feature::Since;
using Declared = BuiltinState::Declared;
using Text = std::string_view;
using enum Extension;

constexpr Error<Symbol, Text> kCannot{"bad-redeclaration", "'{0}' cannot be redeclared{1}"};
constexpr ast::QualifierSet kAuxiliary = {Qualifier::kCentroid, Qualifier::kSample,
                                          Qualifier::kPatch};

bool Refuse(Context& context, SourceLoc loc, Symbol name, Text why) {
  context.Report(loc, kCannot, name, why);
  return false;
}

// The type and the qualifiers of a declared variable or member, to be changed in place.
struct Slot {
  TypeId& type;
  ast::Qualifiers& qualifiers;
};

Slot SlotOf(Context& context, const Declared& declared) {
  ast::Variable& variable = context.tree[declared.variable];
  if (declared.member == BuiltinState::kNoMember) return {variable.type, variable.qualifiers};
  ast::Member& member = context.types.Members(variable.type)[declared.member];
  return {member.type, member.qualifiers};
}

// An array may gain a size, within its limit and above the indices already used.
bool CheckType(Context& context, SourceLoc loc, Symbol name, const VariableRow& row, Slot before,
               TypeId after) {
  constexpr Error<Symbol, uint32_t, Text, int32_t> kTooLong{
      "builtin-array-too-long", "'{0}' has {1} elements, but gl_{2} is {3}"};
  const ast::Type old_type = context.types[before.type];
  const ast::Type new_type = context.types[after];
  if (after == before.type || after == TypeId::kNone) return true;
  if (row.Has(VariableTrait::kPerView) && context.types.WithoutArrays(after) == row.type &&
      new_type.is_array())
    return true;
  if (!old_type.is_array() || !new_type.is_array() || old_type.element != new_type.element)
    return Refuse(context, loc, name, " with another type");
  if (new_type.count == 0) return true;
  if (old_type.count != 0) return Refuse(context, loc, name, " with another size");
  if (new_type.count < before.qualifiers.least_size)
    return Refuse(context, loc, name, " with a size that an earlier index exceeds");
  if (row.limit == Resource::kCount ||
      new_type.count <= static_cast<uint32_t>(context.limit(row.limit)))
    return true;
  context.Report(loc, kTooLong, name, new_type.count, ResourceName(row.limit),
                 context.limit(row.limit));
  return false;
}

// Gives what was written the qualifiers that make it the built-in.
void Inherit(ast::Qualifiers& written, const ast::Qualifiers& builtin, bool is_unsized) {
  written.builtin = builtin.builtin;
  written.least_size = builtin.least_size;
  written.flags.Add(builtin.flags);
  written.flags.Set(Qualifier::kImplicitSize, is_unsized);
  if (written.precision == ast::Precision::kNone || written.precision < builtin.precision)
    written.precision = builtin.precision;
}

Availability RedeclarationOf(const Context& context, const VariableRow& row) {
  if (row.builtin == spv::BuiltIn::FragCoord)
    return Since(150, 320).Or(ARB_fragment_coord_conventions, EXT_shader_io_blocks,
                              OES_shader_io_blocks);
  if (row.builtin == spv::BuiltIn::FragDepth)
    return Since(420, 320).Or(ARB_conservative_depth, EXT_conservative_depth, EXT_shader_io_blocks,
                              OES_shader_io_blocks);
  if (row.Has(VariableTrait::kRedeclarable))
    return row.Has(VariableTrait::kUnsized) ? feature::kEverywhere : feature::kGlsl130;
  // Before there were blocks, a separable shader redeclared their members one by one.
  const bool is_member = row.storage != Storage::kUniform &&
                         FindMemberRow(context, NamelessBlockOf(context.stage()),
                                       context.compilation.names.Find(row.name)) == &row;
  return is_member && context.dialect.version < 150 ? feature::With(ARB_separate_shader_objects)
                                                    : feature::With();
}

bool CheckVariable(Context& context, const Declared& declared, const ast::Variable& written) {
  const VariableRow& row = *declared.row;
  const ast::Qualifiers& qualifiers = written.qualifiers;
  const auto refuse = [&](Text why) { return Refuse(context, written.loc, written.name, why); };
  // Only a redeclared block has a place in the source.
  if (declared.member != BuiltinState::kNoMember &&
      context.types.StructOf(context.tree[declared.variable].type).loc != SourceLoc::kNone)
    return refuse(" outside its block, which was redeclared");
  if (qualifiers.storage != row.storage) return refuse(" with another storage qualifier");
  if (qualifiers.Has(ast::kMemoryQualifiers) || qualifiers.location != ast::kUnset)
    return refuse(" with this qualifier");
  if (row.builtin != spv::BuiltIn::Max && qualifiers.Has(kAuxiliary | Qualifier::kNoPerspective))
    return refuse(" with this qualifier");
  if (qualifiers.Has(Qualifier::kFlat) && row.builtin != spv::BuiltIn::Max &&
      context.types[row.type].scalar == ScalarKind::kFloat)
    return refuse(" with this qualifier");
  if (row.builtin == spv::BuiltIn::Layer && qualifiers.decorations.empty())
    return refuse(" except with 'viewport_relative' or 'secondary_view_offset'");
  const bool is_array = context.types[written.type].is_array();
  if (!is_array && !declared.redeclared && declared.first_use != SourceLoc::kNone &&
      row.builtin != spv::BuiltIn::Max)
    return refuse(" after it is used");
  return CheckType(context, written.loc, written.name, row, SlotOf(context, declared),
                   written.type);
}

// The variable that a block with this name and storage stands for: null for the nameless one.
struct BlockTarget {
  Aggregate aggregate;
  const VariableRow* row;
};

std::optional<BlockTarget> FindBlock(Context& context, Symbol block_name, Storage storage) {
  const auto is_named = [&](Aggregate aggregate) {
    return aggregate != Aggregate::kNone && NameOf(context, aggregate) == context.Text(block_name);
  };
  for (const VariableRow& row : AllVariableRows()) {
    if (row.storage == storage && is_named(row.aggregate) && context.Has(row.availability))
      return BlockTarget{row.aggregate, &row};
  }
  const Aggregate nameless = NamelessBlockOf(context.stage());
  if (is_named(nameless) && MembersOf(nameless).front().variable.storage == storage)
    return BlockTarget{nameless, nullptr};
  return std::nullopt;
}

bool CheckInstance(Context& context, BlockTarget target, const ast::Struct& block,
                   const ast::Variable& written) {
  const auto refuse = [&](Text why) { return Refuse(context, block.loc, block.name, why); };
  if (written.qualifiers.location != ast::kUnset) return refuse(" with a location");
  if (target.row == nullptr) {
    if (written.name != Symbol::kNone) return refuse(" with an instance name");
    return context.builtins.nameless_block == VariableId::kNone ||
           refuse(" twice, or after a member is used");
  }
  if (!(target.row->name == context.Text(written.name)) ||
      !context.types.IsBlock(context.types[written.type].element))
    return refuse(context.arena.Join({" except as the array '", target.row->name, "'"}));
  return FindDeclared(context, written.name) == nullptr || refuse(" twice, or after it is used");
}

// GL_NV_geometry_shader_passthrough lets the input block go without its name and its brackets.
ast::Variable WithPassthroughName(Context& context, ast::Variable block) {
  if (block.name == Symbol::kNone && block.storage() == Storage::kInput &&
      context.stage() == Stage::kGeometry && context.Has(NV_geometry_shader_passthrough)) {
    block.name = context.compilation.names.Intern("gl_in");
    block.type = context.types.Array(block.type, 0);
  }
  return block;
}

void RedeclareMember(Context& context, Aggregate aggregate, SourceLoc block, ast::Member& member,
                     Storage storage) {
  constexpr Error<Symbol, Text> kNoSuchMember{"no-such-member", "'{0}' is not a member of '{1}'"};
  const VariableRow* row = FindMemberRow(context, aggregate, member.name);
  if (row == nullptr)
    return context.Report(block, kNoSuchMember, member.name, NameOf(context, aggregate));
  if (!context.dialect.CouldHave(row->availability))
    context.Require(row->availability, member.loc, row->name);
  ast::Member builtin = Predeclared(context, *row, storage);
  if (!CheckType(context, member.loc, member.name, *row, {builtin.type, builtin.qualifiers},
                 member.type))
    member.type = builtin.type;
  if (member.qualifiers.location != ast::kUnset ||
      member.qualifiers.Has(ast::kMemoryQualifiers | Qualifier::kPatch))
    Refuse(context, member.loc, member.name, " with this qualifier");
  if (row->Has(VariableTrait::kPerView) != member.qualifiers.Has(Qualifier::kPerView) ||
      row->Has(VariableTrait::kPerPrimitive) != member.qualifiers.Has(Qualifier::kPerPrimitive))
    Refuse(context, member.loc, member.name, " with other per-view or per-primitive qualifiers");
  if (row->Has(VariableTrait::kPerView)) {
    const TypeId inner = context.types[member.type].element;
    const bool grows = context.types[inner].is_unsized_array();
    member.type = context.types.Array(grows ? context.types[builtin.type].element : inner,
                                      context.types[builtin.type].count);
    if (grows) member.loc = SourceLoc::kNone;
  }
  Inherit(member.qualifiers, builtin.qualifiers, context.types[member.type].is_unsized_array());
}

}  // namespace

VariableId RedeclareBuiltinVariable(Context& context, const ast::Variable& declaration) {
  constexpr Error<Symbol> kReserved{
      "reserved-name", "'{0}' cannot be declared, as names that start with 'gl_' are reserved"};
  const Symbol name = declaration.name;
  const VariableRow* row = FindRow(context, name);
  // GL_EXT_spirv_intrinsics is how an extension's header declares its own built-ins.
  if (context.Has(EXT_spirv_intrinsics) && (row == nullptr || !context.Has(row->availability) ||
                                            !declaration.qualifiers.decorations.empty()))
    return sema::DeclareVariable(context, declaration);
  if (row == nullptr || !context.dialect.CouldHave(RedeclarationOf(context, *row))) {
    context.Report(declaration.loc, kReserved, name);
    return VariableId::kNone;
  }
  if (!context.Require(row->availability, declaration.loc, row->name) ||
      !context.Require(RedeclarationOf(context, *row), declaration.loc,
                       "redeclaring this variable"))
    return VariableId::kNone;
  Declared* declared = FindDeclared(context, name);
  if (declared == nullptr) declared = Declare(context, *row, name, declaration.loc);
  if (declared == nullptr || !CheckVariable(context, *declared, declaration))
    return VariableId::kNone;

  declared->redeclared = true;
  const Slot slot = SlotOf(context, *declared);
  if (context.types[slot.type].is_unsized_array() && declaration.type != TypeId::kNone)
    slot.type = declaration.type;
  ast::Qualifiers qualifiers = declaration.qualifiers;
  Inherit(qualifiers, slot.qualifiers, context.types[slot.type].is_unsized_array());
  slot.qualifiers = qualifiers;
  const TypeId block = context.tree[declared->variable].type;
  if (declared->member != BuiltinState::kNoMember)
    context.types.Define(block, context.types.Members(block));
  return declared->variable;
}

VariableId RedeclareBuiltinBlock(Context& context, const ast::Variable& written) {
  const ast::Variable declaration = WithPassthroughName(context, written);
  const TypeId block = context.types.WithoutArrays(declaration.type);
  const ast::Struct& header = context.types.StructOf(block);
  if (!context.Require(feature::kInterfaceBlocks, header.loc, "redeclaring a built-in block"))
    return VariableId::kNone;
  const std::optional<BlockTarget> target = FindBlock(context, header.name, declaration.storage());
  if (!target)
    Refuse(context, header.loc, header.name, ", as this stage has no such built-in block");
  if (!target || !CheckInstance(context, *target, header, declaration)) return VariableId::kNone;

  const std::span<ast::Member> members = context.types.Members(block);
  for (ast::Member& member : members)
    RedeclareMember(context, target->aggregate, header.loc, member, declaration.storage());
  context.types.Define(block, members);
  const VariableId id = context.tree.variables.Add(declaration);
  context.unit.globals.push_back(id);
  context.tree[id].qualifiers.flags.Add(Qualifier::kPredeclared);
  if (target->row == nullptr) {
    context.builtins.nameless_block = id;
  } else {
    context.tree[id].qualifiers.flags.Set(Qualifier::kImplicitSize,
                                          context.types[declaration.type].is_unsized_array());
    context.builtins.declared.push_back(
        {.name = declaration.name, .row = target->row, .variable = id, .redeclared = true});
    SizeArrayedInterface(context, id);
  }
  return id;
}

ast::Qualifiers* BuiltinQualifiers(Context& context, Symbol name, SourceLoc loc) {
  Declared* declared = FindDeclared(context, name);
  if (declared == nullptr) {
    const VariableRow* row = FindRow(context, name);
    if (row == nullptr || !context.Has(row->availability) ||
        row->builtin == spv::BuiltIn::WorkgroupSize)
      return nullptr;
    declared = Declare(context, *row, name, loc);
  }
  if (declared == nullptr) return nullptr;
  ast::Qualifiers& qualifiers = SlotOf(context, *declared).qualifiers;
  if (declared->first_use != SourceLoc::kNone) qualifiers.flags.Add(Qualifier::kUsed);
  return &qualifiers;
}

}  // namespace shale::glsl
