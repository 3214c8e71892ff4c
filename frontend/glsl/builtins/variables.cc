#include "frontend/glsl/builtins/variables.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/builtins/features.h"
#include "frontend/glsl/builtins/variable_table.h"
#include "frontend/glsl/builtins/yuv.h"
#include "frontend/glsl/modes.h"
#include "frontend/glsl/precision.h"
#include "frontend/sema/access.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/requirements.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::Qualifier;
using ast::Storage;
using ast::TypeId;
using ast::VariableId;
using Declared = BuiltinState::Declared;
using Text = std::string_view;
using Trait = VariableTrait;
using enum Extension;

// Of two rows with one name, prefers the one that is available, and then the one for this stage.
const VariableRow* Better(const Context& context, const VariableRow* best, const VariableRow& row) {
  if (best == nullptr) return &row;
  if (context.Has(best->availability)) return best;
  return context.Has(row.availability) || !best->availability.stages.Has(context.stage()) ? &row
                                                                                          : best;
}

// Vulkan's "Standalone SPIR-V Validation": these can change while an invocation runs.
bool IsVolatile(const Context& context, spv::BuiltIn builtin) {
  using enum spv::BuiltIn;
  if (builtin == HelperInvocation) return context.compilation.target.spirv >= SpirvVersion::k1_6;
  if (builtin == RayTmaxKHR) return context.stage() == Stage::kIntersection;
  const bool names_place = builtin == SubgroupSize || builtin == SubgroupLocalInvocationId ||
                           builtin == SMIDNV || builtin == WarpIDNV ||
                           (builtin >= SubgroupEqMask && builtin <= SubgroupLtMask);
  return names_place && feature::kRayStages.Has(context.stage()) &&
         context.stage() != Stage::kAnyHit;
}

ast::Precision PrecisionOf(const Context& context, const VariableRow& row) {
  if (!context.rules.has_precision || !context.types[row.type].is_numeric() ||
      row.type == ast::kBoolType)
    return ast::Precision::kNone;
  // On the desktop gl_FragColor is an output like any that the shader declares.
  if (!context.dialect.es)
    return row.builtin == spv::BuiltIn::Max ? DefaultPrecisionOf(context, row.type)
                                            : ast::Precision::kHigh;
  const bool was_mediump =
      context.dialect.version == 100 &&
      (row.builtin == spv::BuiltIn::FragCoord || row.builtin == spv::BuiltIn::PointSize);
  return row.Has(Trait::kMediump) || was_mediump ? ast::Precision::kMedium : ast::Precision::kHigh;
}

TypeId MakeAggregate(Context& context, Aggregate aggregate, Storage storage) {
  const bool is_block = aggregate <= Aggregate::kMeshPerPrimitive;
  const Symbol name = context.compilation.names.Intern(NameOf(context, aggregate));
  for (TypeId made : context.builtins.structs) {
    if (context.types.StructOf(made).name == name) return made;
  }
  List<ast::Member> members(context.arena, 4);
  for (const MemberRow& member : MembersOf(aggregate)) {
    const VariableRow& row = member.variable;
    if (row.Has(Trait::kOnlyIfEnabled) ? context.Has(row.availability)
                                       : context.dialect.CouldHave(row.availability))
      members.push_back(Predeclared(context, row, is_block ? storage : Storage::kLocal));
  }
  const TypeId type = context.types.NewStruct({.name = name, .is_block = is_block});
  context.types.Define(type, members.span());
  if (!is_block) context.builtins.structs.push_back(type);
  return type;
}

TypeId TypeOf(Context& context, const VariableRow& row) {
  TypeId type = row.aggregate == Aggregate::kNone
                    ? row.type
                    : MakeAggregate(context, row.aggregate, row.storage);
  const bool has_limit = row.limit != Resource::kCount;
  if (row.builtin == spv::BuiltIn::SampleMask && context.dialect.es) {
    type =
        context.types.Array(type, (std::max(context.limit(Resource::kMaxSamples), 1) - 1) / 32 + 1);
  } else if (row.Has({Trait::kUnsized, Trait::kPerVertex})) {
    // Only an outer array can be unsized. CheckBuiltinIndex grows an inner one.
    type = context.types.Array(type, row.Has(Trait::kPerView) ? 1 : 0);
  } else if (has_limit || row.length != 0) {
    type =
        context.types.Array(type, has_limit ? std::max(context.limit(row.limit), 1) : row.length);
  }
  return row.Has(Trait::kPerView)
             ? context.types.Array(type, std::max(context.limit(Resource::kMaxMeshViewCountNV), 1))
             : type;
}

VariableId AddGlobal(Context& context, const ast::Variable& variable) {
  context.unit.globals.push_back(context.tree.variables.Add(variable));
  return context.unit.globals.back();
}

bool IsMember(const Context& context, const VariableRow& row) {
  return std::ranges::any_of(MembersOf(NamelessBlockOf(context.stage())),
                             [&](const MemberRow& member) { return &member.variable == &row; });
}

std::optional<Declared> DeclareMember(Context& context, const VariableRow& row, Symbol name,
                                      SourceLoc loc) {
  constexpr Error<Symbol, Symbol> kLeftOut{"member-not-redeclared",
                                           "'{0}' was left out of the block '{1}'"};
  VariableId& block = context.builtins.nameless_block;
  if (block == VariableId::kNone) {
    const TypeId type = MakeAggregate(context, NamelessBlockOf(context.stage()), row.storage);
    block = AddGlobal(context,
                      {.type = type,
                       .loc = loc,
                       .qualifiers = {.storage = row.storage, .flags = Qualifier::kPredeclared}});
  }
  const TypeId type = context.tree[block].type;
  const std::optional<uint32_t> member = sema::FindMember(context, type, name);
  if (member) return Declared{name, &row, block, static_cast<uint16_t>(*member)};
  context.Report(loc, kLeftOut, name, context.types.StructOf(type).name);
  return std::nullopt;
}

// Several names may stand for one SPIR-V built-in, which a module can declare only once.
VariableId DeclareVariable(Context& context, const VariableRow& row, Symbol name, SourceLoc loc) {
  for (const Declared& other : context.builtins.declared) {
    if (row.builtin != spv::BuiltIn::Max && other.row->builtin == row.builtin &&
        other.row->storage == row.storage && other.member == BuiltinState::kNoMember)
      return other.variable;
  }
  const ast::Member made = Predeclared(context, row, row.storage);
  const VariableId id = AddGlobal(
      context, {.name = name, .type = made.type, .loc = loc, .qualifiers = made.qualifiers});
  if (row.Has(Trait::kPerVertex)) SizeArrayedInterface(context, id);
  return id;
}

ExprId WorkgroupSize(sema::Builder& b, const Context& context) {
  constexpr Error<> kTooEarly{
      "workgroup-size-not-declared",
      "'gl_WorkGroupSize' cannot be used before the local size is declared"};
  std::array<ExprId, 3> sizes = context.entry_point().workgroup_size;
  if (std::ranges::count(sizes, ExprId::kNone) == 3 && !context.Has(QCOM_tile_shading))
    return b.context().Fail(b.loc(), kTooEarly);
  for (ExprId& size : sizes)
    size = size == ExprId::kNone ? b.Uint(1) : b.Convert(size, ScalarKind::kUint);
  return b.Construct(ast::VectorType(ScalarKind::kUint, 3), sizes);
}

// A limit depends on the device, and some flags need a feature of it that their extension declares.
bool IsOnlyANumber(const ConstantRow& row) {
  const Extension extension = row.availability.extensions[0];
  return !row.is_limit && extension != EXT_ray_flags_primitive_culling &&
         extension != EXT_opacity_micromap && extension != EXT_fragment_shading_rate;
}

ExprId UseConstant(sema::Builder& b, const Context& context, const ConstantRow& row) {
  const bool is_tolerated = !context.Has(row.availability) && IsOnlyANumber(row);
  if (is_tolerated ? !Tolerate(context, row.availability, b.loc(), row.name)
                   : !context.Require(row.availability, b.loc(), row.name))
    return ExprId::kNone;
  if (!row.is_limit) return b.Number(row.type, row.value);
  const auto limit = [&](int32_t index) {
    return b.Int(context.limit(static_cast<Resource>(row.value + index)));
  };
  return row.type == ast::kIntType ? limit(0)
                                   : b.Construct(row.type, {limit(0), limit(1), limit(2)});
}

ExprId ValueOf(sema::Builder& b, const Declared& declared) {
  const ExprId variable = b.Variable(declared.variable);
  if (declared.member != BuiltinState::kNoMember) return b.Member(variable, declared.member);
  if (declared.row->Has(Trait::kTransposed))
    return b.Op(spv::Op::OpTranspose, ast::MatrixType(ScalarKind::kFloat, 3, 4), {variable});
  if (declared.row->Has(Trait::kLow64Bits))
    return b.Op(spv::Op::OpBitcast, ast::ScalarType(ScalarKind::kUint64),
                {b.Components(variable, 0, 2)});
  return variable;
}

// GL_EXT_vulkan_glsl_relaxed keeps OpenGL's names for these.
Symbol RelaxedName(Context& context, Symbol name) {
  const Text text = context.Text(name);
  if (context.stage() != Stage::kVertex || (text != "gl_VertexID" && text != "gl_InstanceID"))
    return name;
  return context.compilation.names.Intern(text == "gl_VertexID" ? "gl_VertexIndex"
                                                                : "gl_InstanceIndex");
}

}  // namespace

Declared* FindDeclared(Context& context, Symbol name) {
  Declared* found = std::ranges::find(context.builtins.declared, name, &Declared::name);
  return found == context.builtins.declared.end() ? nullptr : found;
}

const VariableRow* FindMemberRow(const Context& context, Aggregate aggregate, Symbol name) {
  const VariableRow* best = nullptr;
  for (const MemberRow& member : MembersOf(aggregate)) {
    if (member.variable.name == context.Text(name)) best = Better(context, best, member.variable);
  }
  return best;
}

const VariableRow* FindRow(Context& context, Symbol name) {
  const VariableRow* best = nullptr;
  for (const VariableRow& row : FindVariableRows(context.compilation.names, name))
    best = Better(context, best, row);
  if (best != nullptr && best->availability.stages.Has(context.stage())) return best;
  const VariableRow* member = FindMemberRow(context, NamelessBlockOf(context.stage()), name);
  return member != nullptr ? member : best;
}

Declared* Declare(Context& context, const VariableRow& row, Symbol name, SourceLoc loc) {
  const std::optional<Declared> declared =
      IsMember(context, row) ? DeclareMember(context, row, name, loc)
                             : Declared{name, &row, DeclareVariable(context, row, name, loc)};
  if (!declared) return nullptr;
  PreferVendorSpirv(context, row.availability);
  context.builtins.declared.push_back(*declared);
  return &context.builtins.declared.back();
}

Aggregate NamelessBlockOf(Stage stage) {
  if (feature::kLastVertexStages.Has(stage)) return Aggregate::kPerVertex;
  return stage == Stage::kFragment ? Aggregate::kPerFragment : Aggregate::kNone;
}

Text NameOf(const Context& context, Aggregate aggregate) {
  static constexpr builtins::FixedName<27> kNames[] = {"",
                                                       "gl_PerVertex",
                                                       "gl_PerFragment",
                                                       "gl_MeshPerVertexEXT",
                                                       "gl_MeshPerPrimitiveEXT",
                                                       "gl_DepthRangeParameters",
                                                       "gl_PointParameters",
                                                       "gl_MaterialParameters",
                                                       "gl_LightSourceParameters",
                                                       "gl_LightModelParameters",
                                                       "gl_LightModelProducts",
                                                       "gl_LightProducts",
                                                       "gl_FogParameters",
                                                       "gl_TextureFootprint2DNV",
                                                       "gl_TextureFootprint3DNV"};
  if (aggregate == Aggregate::kMeshPerVertex && !context.Has(EXT_mesh_shader))
    return "gl_MeshPerVertexNV";
  if (aggregate == Aggregate::kMeshPerPrimitive && !context.Has(EXT_mesh_shader))
    return "gl_MeshPerPrimitiveNV";
  return kNames[Raw(aggregate)];
}

ast::Member Predeclared(Context& context, const VariableRow& row, Storage storage) {
  ast::Member member{.name = context.compilation.names.Intern(row.name),
                     .type = TypeOf(context, row),
                     .qualifiers = {.storage = storage,
                                    .precision = PrecisionOf(context, row),
                                    .builtin = row.builtin,
                                    .flags = Qualifier::kPredeclared}};
  ast::QualifierSet& flags = member.qualifiers.flags;
  flags.Set(Qualifier::kImplicitSize, context.types[member.type].is_unsized_array());
  flags.Set(Qualifier::kFlat, storage == Storage::kInput && context.stage() == Stage::kFragment &&
                                  row.builtin == spv::BuiltIn::SampleMask);
  flags.Set(Qualifier::kPatch, row.Has(Trait::kPatch));
  flags.Set(Qualifier::kPerView, row.Has(Trait::kPerView));
  flags.Set(Qualifier::kPerPrimitive, row.Has(Trait::kPerPrimitive));
  flags.Set(Qualifier::kVolatile, IsVolatile(context, row.builtin));
  // gl_FragColor and its like are ordinary outputs to SPIR-V.
  if (context.for_spirv() && row.builtin == spv::BuiltIn::Max &&
      row.aggregate == Aggregate::kNone && storage == Storage::kOutput)
    member.qualifiers.location = 0;
  return member;
}

TypeId FootprintType(Context& context, bool is_3d) {
  return MakeAggregate(context, is_3d ? Aggregate::kFootprint3D : Aggregate::kFootprint2D,
                       Storage::kLocal);
}

TypeId FindBuiltinStruct(Context& context, Symbol name) {
  if (!ast::HasBuiltinPrefix(context.Text(name))) return TypeId::kNone;
  for (uint32_t i = Raw(Aggregate::kDepthRange); i <= Raw(Aggregate::kFootprint3D); ++i) {
    const auto aggregate = static_cast<Aggregate>(i);
    if (NameOf(context, aggregate) != context.Text(name)) continue;
    const bool is_available =
        aggregate >= Aggregate::kFootprint2D
            ? context.Has(NV_shader_texture_footprint)
            : aggregate == Aggregate::kDepthRange || context.Has(feature::kFixedFunction);
    if (is_available) return MakeAggregate(context, aggregate, Storage::kLocal);
  }
  return TypeId::kNone;
}

bool Tolerate(const Context& context, const Availability& feature, SourceLoc loc, Text what) {
  builtins::Dialect lenient = context.dialect;
  lenient.SetAll(builtins::Behavior::kWarn);
  return lenient.Require(feature, context.compilation.diagnostics, loc, what);
}

bool RequireSubgroupVersion(Context& context, SourceLoc loc, Text name) {
  constexpr Error<Text> kTooOld{"needs-spirv-version", "'{0}' needs SPIR-V 1.3, as in Vulkan 1.1"};
  if (!context.for_spirv() || context.compilation.target.spirv >= SpirvVersion::k1_3) return true;
  context.Report(loc, kTooOld, name);
  return false;
}

void PreferVendorSpirv(Context& context, const Availability& used) {
  switch (used.extensions[0]) {
    case NV_fragment_shader_barycentric:
      return sema::AddSpirvExtension(context, "SPV_NV_fragment_shader_barycentric");
    case NV_shading_rate_image:
      return sema::AddSpirvExtension(context, "SPV_NV_shading_rate");
    case NV_shader_subgroup_partitioned:
      return sema::AddSpirvExtension(context, "SPV_NV_shader_subgroup_partitioned");
    case NV_ray_tracing:
      return sema::AddCapability(context, spv::Capability::RayTracingNV);
    case ARB_shader_ballot:
      return sema::AddCapability(context, spv::Capability::SubgroupBallotKHR);
    default:
      return;
  }
}

std::optional<ExprId> UseBuiltinVariable(Context& context, Symbol name, SourceLoc loc) {
  if (!ast::HasBuiltinPrefix(context.Text(name)))
    return context.Has(EXT_YUV_target) ? UseColorStandard(context, name, loc) : std::nullopt;
  if (context.options.relaxed_vulkan) name = RelaxedName(context, name);
  sema::Builder b(context, loc);
  Declared* declared = FindDeclared(context, name);
  const VariableRow* row = declared != nullptr ? declared->row : FindRow(context, name);
  if (row == nullptr) {
    const ConstantRow* constant = FindConstantRow(context.compilation.names, name);
    return constant == nullptr ? std::nullopt : std::optional(UseConstant(b, context, *constant));
  }
  if (!context.Require(row->availability, loc, row->name)) return ExprId::kNone;
  if (context.Text(name).starts_with("gl_Subgroup") &&
      !RequireSubgroupVersion(context, loc, row->name))
    return ExprId::kNone;
  if (row->builtin == spv::BuiltIn::WorkgroupSize) return WorkgroupSize(b, context);
  if (declared == nullptr) declared = Declare(context, *row, name, loc);
  if (declared == nullptr) return ExprId::kNone;
  if (declared->first_use == SourceLoc::kNone) declared->first_use = loc;
  return ValueOf(b, *declared);
}

void UseBuiltinMember(Context& context, const ast::Member& member, SourceLoc loc) {
  if (context.stage() == Stage::kMesh) return;
  if (const VariableRow* row = FindMemberRow(context, Aggregate::kPerVertex, member.name))
    context.Require(row->availability, loc, row->name);
}

void SuggestBuiltinVariables(Context& context, NearestName& nearest) {
  const auto consider = [&](const auto& row) {
    if (context.Has(row.availability)) nearest.Consider(row.name);
  };
  for (const MemberRow& member : MembersOf(NamelessBlockOf(context.stage())))
    consider(member.variable);
  std::ranges::for_each(AllVariableRows(), consider);
  std::ranges::for_each(AllConstantRows(), consider);
}

}  // namespace shale::glsl
