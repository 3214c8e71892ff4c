// The rules about which built-in variables a shader uses, and how far it indexes them.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/builtins/variable_table.h"
#include "frontend/glsl/builtins/variables.h"
#include "frontend/glsl/modes.h"
#include "frontend/sema/constants.h"

namespace shale::glsl {
namespace {

using ast::Qualifier;
using Declared = BuiltinState::Declared;
using Text = std::string_view;

constexpr Error<Text, Text> kBothUsed{"conflicting-outputs",
                                      "a shader cannot write both '{0}' and '{1}'"};

const Declared* FindUsed(const Context& context, Text name) {
  for (const Declared& declared : context.builtins.declared) {
    if (declared.row->name == name && declared.first_use != SourceLoc::kNone) return &declared;
  }
  return nullptr;
}

bool IsWritten(const Context& context, const Declared* declared) {
  return declared != nullptr &&
         context.tree[declared->variable].qualifiers.Has(Qualifier::kWritten);
}

void CheckExclusive(Context& context, Text first, Text second) {
  const Declared* a = FindUsed(context, first);
  const Declared* b = FindUsed(context, second);
  if (IsWritten(context, a) && IsWritten(context, b))
    context.Report(std::max(a->first_use, b->first_use), kBothUsed, first, second);
}

// GLSL 4.60, 7.1.7.
void CheckFragmentOutputs(Context& context) {
  CheckExclusive(context, "gl_FragColor", "gl_FragData");
  CheckExclusive(context, "gl_FragColor", "gl_SecondaryFragDataEXT");
  CheckExclusive(context, "gl_SecondaryFragColorEXT", "gl_FragData");
  CheckExclusive(context, "gl_SecondaryFragColorEXT", "gl_SecondaryFragDataEXT");
  for (Text name : {"gl_FragColor", "gl_FragData"}) {
    const Declared* old = FindUsed(context, name);
    if (!IsWritten(context, old)) continue;
    for (ast::VariableId id : context.unit.globals) {
      const ast::Variable& output = context.tree[id];
      if (output.storage() == ast::Storage::kOutput && output.qualifiers.Has(Qualifier::kWritten) &&
          !output.qualifiers.Has(Qualifier::kPredeclared))
        return context.Report(old->first_use, kBothUsed, name, context.Text(output.name));
    }
  }
}

// In `gl_ClipDistancePerViewNV[view][index]`, makes room in the inner array, unless the source
// sized it.
void GrowPerViewArray(Context& context, ast::ExprId inner, int64_t index) {
  ast::Expr& outer = context.tree.exprs[context.tree[inner].operands[0]];
  const ast::Type type = context.tree.TypeOf(inner);
  if (outer.kind != ast::ExprKind::kMember || !type.is_array() || index < type.count ||
      index >= context.limit(Resource::kMaxClipDistances))
    return;
  ast::Member& member = context.types.Members(context.tree[outer.operands[0]].type)[outer.member()];
  if (!member.qualifiers.is_builtin() || member.loc != SourceLoc::kNone) return;
  context.tree.exprs[inner].type =
      context.types.Array(type.element, static_cast<uint32_t>(index) + 1);
  outer.type = member.type =
      context.types.Array(context.tree[inner].type, context.types[member.type].count);
}

// GL_EXT_mesh_shader: each kind of primitive has its own array of indices.
void CheckPrimitiveIndices(Context& context) {
  constexpr Error<Text> kOtherPrimitive{"wrong-primitive",
                                        "'{0}' is not for the primitive that this shader outputs"};
  using Mode = spv::ExecutionMode;
  constexpr struct {
    spv::BuiltIn indices;
    Mode primitive;
  } kKinds[] = {{spv::BuiltIn::PrimitivePointIndicesEXT, Mode::OutputPoints},
                {spv::BuiltIn::PrimitiveLineIndicesEXT, Mode::OutputLinesEXT},
                {spv::BuiltIn::PrimitiveTriangleIndicesEXT, Mode::OutputTrianglesEXT}};
  if (std::ranges::none_of(kKinds,
                           [&](const auto& kind) { return HasMode(context, kind.primitive); }))
    return;
  for (const Declared& declared : context.builtins.declared) {
    for (const auto& [indices, primitive] : kKinds) {
      if (declared.row->builtin != indices || HasMode(context, primitive)) continue;
      context.Report(declared.first_use != SourceLoc::kNone ? declared.first_use
                                                            : context.tree[declared.variable].loc,
                     kOtherPrimitive, declared.row->name);
    }
  }
}

// Vulkan lets a shader use these outputs only in a mode that replaces the fixed value. A shader
// that only reads one must keep that value, and so reads an undefined variable of its own.
void ReplaceIfWritten(Context& context, const Declared& output, spv::ExecutionMode mode) {
  if (IsWritten(context, &output)) return AddMode(context, output.first_use, mode);
  if (context.for_vulkan() && output.first_use != SourceLoc::kNone) {
    ast::Qualifiers& qualifiers = context.tree[output.variable].qualifiers;
    qualifiers = {.storage = ast::Storage::kGlobal, .precision = qualifiers.precision};
  }
}

// GLSL 4.60, 4.8.1: `#pragma STDGL invariant(all)`.
void MakeOutputsInvariant(Context& context) {
  for (ast::VariableId id : context.unit.globals) {
    ast::Variable& variable = context.tree[id];
    if (variable.storage() != ast::Storage::kOutput ||
        !variable.qualifiers.Has(Qualifier::kPredeclared))
      continue;
    const ast::TypeId type = context.types.WithoutArrays(variable.type);
    if (!context.types.IsBlock(type)) {
      variable.qualifiers.flags.Add(Qualifier::kInvariant);
      continue;
    }
    for (ast::Member& member : context.types.Members(type))
      member.qualifiers.flags.Add(Qualifier::kInvariant);
  }
}

}  // namespace

void CheckBuiltinIndex(Context& context, ast::ExprId base, ast::ExprId index, SourceLoc loc) {
  constexpr Error<int64_t, Symbol, Text, int32_t> kPastLimit{
      "index-out-of-range", "index {0} is past the end of '{1}', as gl_{2} is {3}"};
  const ast::Expr& array = context.tree[base];
  const std::optional<int64_t> value = sema::IntegerValue(context.tree, index);
  if (value && context.stage() == Stage::kMesh && array.kind == ast::ExprKind::kIndex)
    return GrowPerViewArray(context, base, *value);
  if (!value || !context.types[array.type].is_unsized_array()) return;
  Symbol name = Symbol::kNone;
  if (array.kind == ast::ExprKind::kVariable) name = context.tree[array.variable()].name;
  if (array.kind == ast::ExprKind::kMember)
    name = context.types.Members(context.tree[array.operands[0]].type)[array.member()].name;
  const VariableRow* row = FindMemberRow(context, Aggregate::kPerVertex, name);
  if (row != nullptr && row->limit != Resource::kCount && *value >= context.limit(row->limit))
    context.Report(loc, kPastLimit, *value, name, ResourceName(row->limit),
                   context.limit(row->limit));
}

void FinishBuiltins(Context& context) {
  if (context.stage() == Stage::kMesh) CheckPrimitiveIndices(context);
  for (const Declared& declared : context.builtins.declared) {
    if (declared.row->builtin == spv::BuiltIn::FragDepth)
      ReplaceIfWritten(context, declared, spv::ExecutionMode::DepthReplacing);
    if (declared.row->builtin == spv::BuiltIn::FragStencilRefEXT)
      ReplaceIfWritten(context, declared, spv::ExecutionMode::StencilRefReplacingEXT);
  }
  if (context.directives.pragmas.Has(Pragma::kInvariantAll) && context.stage() != Stage::kFragment)
    MakeOutputsInvariant(context);
  if (context.for_spirv()) return;
  if (context.stage() == Stage::kFragment) CheckFragmentOutputs(context);
  CheckExclusive(context, "gl_ClipVertex", "gl_ClipDistance");
  CheckExclusive(context, "gl_ClipVertex", "gl_CullDistance");
}

}  // namespace shale::glsl
