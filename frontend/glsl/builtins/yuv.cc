#include "frontend/glsl/builtins/yuv.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>

#include "frontend/builtins/table.h"
#include "frontend/sema/builder.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::Operator;

// The weights of red and blue in luma (ITU-R BT.601 and BT.709), and the 8-bit ranges of the
// result.
struct Standard {
  builtins::FixedName<19> name;
  double red;
  double blue;
  double black;
  double luma_range;
  double chroma_range;
};
constexpr Standard kStandards[] = {{"itu_601", 0.299, 0.114, 16, 219, 224},
                                   {"itu_601_full_range", 0.299, 0.114, 0, 255, 255},
                                   {"itu_709", 0.2126, 0.0722, 16, 219, 224}};

ExprId Floats(sema::Builder& b, ast::TypeId type, View<double> values) {
  List<ExprId> scalars(b.context().arena, values.size());
  for (double value : values) scalars.push_back(b.Number(ast::kFloatType, value));
  return b.Construct(type, scalars.span());
}

ExprId Convert(sema::Builder& b, const Standard& s, ExprId color, bool to_yuv) {
  const double green = 1 - s.red - s.blue;
  const double y = s.luma_range / 255;
  const double u = s.chroma_range / 255 / (2 - 2 * s.blue);
  const double v = s.chroma_range / 255 / (2 - 2 * s.red);
  const ExprId matrix = Floats(b, ast::MatrixType(ScalarKind::kFloat, 3, 3),
                               {y * s.red, -u * s.red, v * (1 - s.red), y * green, -u * green,
                                -v * green, y * s.blue, u * (1 - s.blue), -v * s.blue});
  const ExprId offset =
      Floats(b, ast::VectorType(ScalarKind::kFloat, 3), {s.black / 255, 128.0 / 255, 128.0 / 255});
  if (to_yuv)
    return b.Binary(Operator::kAdd, b.Binary(Operator::kMatrixProduct, matrix, color), offset);
  const ExprId inverse = b.Op(GLSLstd450MatrixInverse, b.context().tree[matrix].type, {matrix});
  return b.Binary(Operator::kMatrixProduct, inverse, b.Binary(Operator::kSubtract, color, offset));
}

}  // namespace

ast::TypeId ColorStandardType(Context& context) {
  return context.types.Wrap(ast::kIntType, {.name = "yuvCscStandardEXT"});
}

std::optional<ExprId> UseColorStandard(Context& context, Symbol name, SourceLoc loc) {
  const Standard* found = std::ranges::find_if(
      kStandards, [&](const Standard& standard) { return standard.name == context.Text(name); });
  if (found == std::end(kStandards)) return std::nullopt;
  sema::Builder b(context, loc);
  return b.Retype(b.Int(static_cast<int32_t>(found - kStandards)), ColorStandardType(context));
}

ExprId ConvertColor(Call& call, Operands operands, bool to_yuv) {
  if (call.tree[operands[1]].type != ColorStandardType(call.context)) return call.NoOverload();
  sema::Builder& b = call.b;
  const ExprId color = b.Bind(operands[0]);
  const ExprId chosen = b.Bind(b.Retype(operands[1], ast::kIntType));
  ExprId result = Convert(b, kStandards[0], color, to_yuv);
  for (int32_t i = 1; i < std::ssize(kStandards); ++i)
    result = b.Select(b.Binary(Operator::kEqual, chosen, b.Int(i)),
                      Convert(b, kStandards[i], color, to_yuv), result);
  return result;
}

}  // namespace shale::glsl
