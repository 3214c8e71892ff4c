#include "frontend/glsl/modes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/glsl/context.h"
#include "middle/ast/queries.h"
#include "middle/base/diagnostics.h"

namespace shale::glsl {
namespace {

using ast::Qualifier;
using ast::Storage;
using Mode = spv::ExecutionMode;

struct Primitive {
  Mode mode;
  uint32_t vertices;
};
constexpr Primitive kInputPrimitives[] = {{Mode::InputPoints, 1},
                                          {Mode::InputLines, 2},
                                          {Mode::Triangles, 3},
                                          {Mode::InputLinesAdjacency, 4},
                                          {Mode::InputTrianglesAdjacency, 6}};
constexpr Primitive kMeshPrimitives[] = {
    {Mode::OutputPoints, 1}, {Mode::OutputLinesEXT, 2}, {Mode::OutputTrianglesEXT, 3}};

uint32_t VerticesOf(const Context& context, std::span<const Primitive> primitives) {
  for (const Primitive& primitive : primitives) {
    if (HasMode(context, primitive.mode)) return primitive.vertices;
  }
  return 0;
}

struct ExpectedSize {
  uint32_t count = 0;  // 0 while it is not known.
  std::string_view reason;
};

ExpectedSize ExpectedMeshSize(const Context& context, const ast::Qualifiers& qualifiers) {
  const uint32_t primitives = ModeValue(context, Mode::OutputPrimitivesEXT).value_or(0);
  switch (qualifiers.builtin) {
    case spv::BuiltIn::PrimitiveIndicesNV:
      return {primitives * VerticesOf(context, kMeshPrimitives), "'max_primitives'"};
    case spv::BuiltIn::PrimitivePointIndicesEXT:
    case spv::BuiltIn::PrimitiveLineIndicesEXT:
    case spv::BuiltIn::PrimitiveTriangleIndicesEXT:
      return {primitives, "'max_primitives'"};
    default:
      if (qualifiers.Has(Qualifier::kPerPrimitive)) return {primitives, "'max_primitives'"};
      return {ModeValue(context, Mode::OutputVertices).value_or(0), "'max_vertices'"};
  }
}

// GLSL 4.60, 4.3.4, 4.4.1 and 4.4.2.
ExpectedSize ExpectedSizeOf(const Context& context, const ast::Qualifiers& qualifiers) {
  switch (context.stage()) {
    case Stage::kGeometry:
      return {VerticesOf(context, kInputPrimitives), "the input primitive"};
    case Stage::kFragment:
      return {3, "a triangle"};
    case Stage::kMesh:
      return ExpectedMeshSize(context, qualifiers);
    default:
      if (qualifiers.storage == Storage::kOutput)
        return {ModeValue(context, Mode::OutputVertices).value_or(0), "'vertices'"};
      return {static_cast<uint32_t>(context.limit(Resource::kMaxPatchVertices)),
              "gl_MaxPatchVertices"};
  }
}

// Returns whether the size is settled.
bool ApplySize(Context& context, SourceLoc loc, ast::VariableId id) {
  constexpr Error<Symbol, uint32_t, std::string_view, uint32_t> kWrongSize{
      "wrong-vertex-array-size", "'{0}' has {1} elements, but {2} gives it {3}"};
  constexpr Error<Symbol, uint32_t, std::string_view, uint32_t> kIndexedPastEnd{
      "index-out-of-range", "'{0}' was indexed with {1}, but {2} gives it {3} elements"};
  ast::Variable& variable = context.tree[id];
  const ast::Type type = context.tree[variable.type];
  const auto [count, reason] = ExpectedSizeOf(context, variable.qualifiers);
  if (count == 0) return false;
  if (type.is_unsized_array()) {
    if (variable.qualifiers.least_size > count) {
      context.Report(loc, kIndexedPastEnd, variable.name, variable.qualifiers.least_size - 1,
                     reason, count);
    }
  } else if (type.count == count || (context.stage() == Stage::kFragment && type.count < count)) {
    return true;
  } else {
    context.Report(loc, kWrongSize, variable.name, type.count, reason, count);
  }
  variable.type = context.types.Array(type.element, count);
  variable.qualifiers.flags.Remove(Qualifier::kImplicitSize);
  return true;
}

// Until a layout qualifier decides, the arrays that have sizes must agree.
void CheckAgainstPendingArrays(Context& context, const ast::Variable& variable) {
  constexpr Error<Symbol, uint32_t, Symbol, uint32_t> kDisagree{
      "wrong-vertex-array-size", "'{0}' has {1} elements, but '{2}' has {3}"};
  const uint32_t count = context.tree[variable.type].count;
  if (count == 0 || context.stage() == Stage::kMesh) return;
  for (ast::VariableId id : context.arrayed_interfaces) {
    const ast::Variable& other = context.tree[id];
    const uint32_t other_count = context.tree[other.type].count;
    if (other_count == 0) continue;
    if (other_count != count)
      context.Report(variable.loc, kDisagree, variable.name, count, other.name, other_count);
    return;
  }
}

}  // namespace

bool HasMode(const Context& context, Mode mode) {
  return ast::FindMode(context.entry_point(), mode) != nullptr;
}

std::optional<uint32_t> ModeValue(const Context& context, Mode mode) {
  const ast::ExecutionMode* found = ast::FindMode(context.entry_point(), mode);
  if (found == nullptr || found->operands.empty()) return std::nullopt;
  return context.tree[found->operands[0]].word();
}

void AddMode(Context& context, SourceLoc loc, Mode mode, View<uint32_t> literals) {
  if (HasMode(context, mode)) return;
  const std::span<ast::ExprId> operands = context.arena.NewArray<ast::ExprId>(literals.size());
  for (size_t i = 0; i < literals.size(); ++i) operands[i] = context.tree.AddLiteral(literals[i]);
  context.entry_point().modes.push_back({mode, loc, operands});
}

bool IsArrayedInterface(const Context& context, const ast::Qualifiers& qualifiers) {
  const bool input = qualifiers.storage == Storage::kInput;
  const bool output = qualifiers.storage == Storage::kOutput;
  switch (context.stage()) {
    case Stage::kGeometry:
      return input;
    case Stage::kTessControl:
      return (input || output) && !qualifiers.Has(Qualifier::kPatch);
    case Stage::kTessEvaluation:
      return input && !qualifiers.Has(Qualifier::kPatch);
    case Stage::kFragment:
      return input && qualifiers.Has(Qualifier::kPerVertex);
    case Stage::kMesh:
      return output && !qualifiers.Has(Qualifier::kPerTask);
    default:
      return false;
  }
}

void SizeArrayedInterface(Context& context, ast::VariableId id) {
  ast::Variable& variable = context.tree[id];
  if (!context.tree[variable.type].is_array()) return;
  variable.qualifiers.flags.Add(Qualifier::kArrayedPerVertex);
  if (ApplySize(context, variable.loc, id)) return;
  CheckAgainstPendingArrays(context, variable);
  context.arrayed_interfaces.push_back(id);
}

void ResizeArrayedInterfaces(Context& context, SourceLoc loc) {
  List<ast::VariableId>& pending = context.arrayed_interfaces;
  const auto settled = std::ranges::remove_if(
      pending, [&](ast::VariableId variable) { return ApplySize(context, loc, variable); });
  pending.resize(pending.size() - settled.size());
}

}  // namespace shale::glsl
