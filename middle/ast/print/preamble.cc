#include "middle/ast/print/preamble.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/store.h"
#include "middle/base/target.h"
#include "middle/grammar/grammar.h"
#include "middle/grammar/names.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::ast {
namespace {

using Mode = spv::ExecutionMode;

struct ModeLine {
  Mode mode;
  char text[44];  // Empty for a mode that goes without saying.
};
constexpr ModeLine kModeLines[] = {
    {Mode::Xfb, "in xfb mode"},
    {Mode::Invocations, "invocations ="},
    {Mode::OutputVertices, "max_vertices ="},
    {Mode::OutputPrimitivesEXT, "max_primitives ="},
    {Mode::InputPoints, "input primitive = points"},
    {Mode::InputLines, "input primitive = lines"},
    {Mode::InputLinesAdjacency, "input primitive = lines_adjacency"},
    {Mode::Triangles, "input primitive = triangles"},
    {Mode::InputTrianglesAdjacency, "input primitive = triangles_adjacency"},
    {Mode::Quads, "input primitive = quads"},
    {Mode::Isolines, "input primitive = isolines"},
    {Mode::OutputPoints, "output primitive = points"},
    {Mode::OutputLineStrip, "output primitive = line_strip"},
    {Mode::OutputTriangleStrip, "output primitive = triangle_strip"},
    {Mode::OutputLinesEXT, "output primitive = lines"},
    {Mode::OutputTrianglesEXT, "output primitive = triangles"},
    {Mode::SpacingEqual, "vertex spacing = equal_spacing"},
    {Mode::SpacingFractionalEven, "vertex spacing = fractional_even_spacing"},
    {Mode::SpacingFractionalOdd, "vertex spacing = fractional_odd_spacing"},
    {Mode::VertexOrderCw, "triangle order = cw"},
    {Mode::VertexOrderCcw, "triangle order = ccw"},
    {Mode::PointMode, "using point mode"},
    {Mode::PixelCenterInteger, "gl_FragCoord pixel center is integer"},
    {Mode::OriginUpperLeft, "gl_FragCoord origin is upper left"},
    {Mode::OriginLowerLeft, ""},
    {Mode::DepthReplacing, ""},
    {Mode::EarlyFragmentTests, "using early_fragment_tests"},
    {Mode::PostDepthCoverage, "using post_depth_coverage"},
    {Mode::DepthGreater, "using depth_greater"},
    {Mode::DepthLess, "using depth_less"},
    {Mode::DepthUnchanged, "using depth_unchanged"},
};

std::string Operand(const Tree& tree, ExprId id) {
  if (id == ExprId::kNone) return "1";
  if (tree[id].kind == ExprKind::kLiteral) return absl::StrCat(tree[id].word());
  if (tree[id].is_constant()) return absl::StrCat(tree.ScalarAt(id));
  const bool has_id = tree[id].kind == ExprKind::kVariable &&
                      tree[tree[id].variable()].qualifiers.constant_id != kUnset;
  return has_id ? absl::StrCat("id ", tree[tree[id].variable()].qualifiers.constant_id)
                : "specialized";
}

std::string DescribeMode(const Tree& tree, Stage stage, const ExecutionMode& mode) {
  const ModeLine* line = std::ranges::find(kModeLines, mode.mode, &ModeLine::mode);
  std::string text =
      line != std::end(kModeLines)
          ? line->text
          : absl::StrCat("using ",
                         grammar::NameOf(grammar::OperandKind::kExecutionMode, Raw(mode.mode)));
  if (text.empty()) return text;
  if (mode.mode == Mode::OutputVertices && stage == Stage::kTessControl) text = "vertices =";
  for (const ExprId operand : mode.operands) absl::StrAppend(&text, " ", Operand(tree, operand));
  return text += '\n';
}

}  // namespace

std::string DescribeUnit(const Tree& tree, const Unit& unit) {
  std::string text = absl::StrCat("Shader version: ", unit.version, "\n");
  std::vector<std::string_view> extensions(unit.source_extensions.begin(),
                                           unit.source_extensions.end());
  std::ranges::sort(extensions);
  for (const std::string_view extension : extensions)
    absl::StrAppend(&text, "Requested ", extension, "\n");
  for (const EntryPoint& entry_point : unit.entry_points) {
    for (const ExecutionMode& mode : entry_point.modes)
      text += DescribeMode(tree, entry_point.stage, mode);
    if (!Stages{Stage::kCompute, Stage::kTask, Stage::kMesh}.Has(entry_point.stage)) continue;
    const auto& [x, y, z] = entry_point.workgroup_size;
    absl::StrAppend(&text, "local_size = (", Operand(tree, x), ", ", Operand(tree, y), ", ",
                    Operand(tree, z), ")\n");
  }
  return text;
}

}  // namespace shale::ast
