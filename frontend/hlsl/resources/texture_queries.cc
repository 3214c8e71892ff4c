#include "frontend/hlsl/resources/texture_queries.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "frontend/builtins/image.h"
#include "middle/fold/numbers.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using ast::Operator;

// In sixteenths of a pixel. Those for n samples start at pair n - 1.
constexpr int8_t kSamplePositions[] = {
    0,  0,                                                         //
    4,  4,  -4, -4,                                                //
    -2, -6, 6,  -2, -6, 2,  2,  6,                                 //
    1,  -3, -1, 3,  5,  1,  -3, -5, -5, 5,  -7, -1, 3, 7, 7,  -7,  //
    1,  1,  -1, -3, -3, 2,  4,  -1, -5, -2, 2,  5,  5, 3, 3,  -5,  //
    -2, 6,  0,  -7, -4, -6, -6, 4,  -8, 0,  7,  -4, 6, 7, -7, -8};
constexpr uint32_t kMostSamples = 16;

ExprId SamplePositionTable(Call& call) {
  Context& context = call.context;
  const std::span<ScalarBits> scalars =
      context.arena.NewArray<ScalarBits>(std::size(kSamplePositions));
  for (size_t i = 0; i < scalars.size(); ++i)
    scalars[i] = fold::FromDouble(ScalarKind::kFloat, kSamplePositions[i] / 16.0);
  const ast::TypeId type =
      context.types.Array(ast::VectorType(ScalarKind::kFloat, 2), 2 * kMostSamples - 1);
  return context.tree.AddConstant(call.loc, type, scalars);
}

}  // namespace

ExprId GetTextureDimensions(Call& call, ExprId texture) {
  sema::Builder& b = call.b;
  const ast::ImageShape shape = call.context.tree.TypeOf(texture).image();
  const uint32_t components = builtins::SizeComponents(shape);
  const bool has_level = builtins::HasLevels(shape) && call.remaining() == components + 2;
  if (!has_level && !call.Takes(components + shape.multisampled)) return ExprId::kNone;
  if (has_level || shape.multisampled) texture = b.Bind(texture);
  const ExprId level = has_level ? call.Take(ast::kUintType) : ExprId::kNone;
  const ExprId size = b.Bind(builtins::QuerySize(b, texture, level, ScalarKind::kUint, call.name));
  for (uint32_t i = 0; i < components; ++i) call.Write(call.TakePlace(), b.Components(size, i, 1));
  if (has_level)
    call.Write(call.TakePlace(), builtins::QueryLevels(b, texture, ScalarKind::kUint, call.name));
  if (shape.multisampled)
    call.Write(call.TakePlace(), builtins::QuerySamples(b, texture, ScalarKind::kUint, call.name));
  return call.Finish();
}

ExprId GetSamplePosition(Call& call, ExprId texture) {
  if (!call.Takes(1)) return ExprId::kNone;
  sema::Builder& b = call.b;
  const ExprId count = b.Bind(builtins::QuerySamples(b, texture, ScalarKind::kUint, call.name));
  const ExprId sample = b.Bind(call.Take(ast::kUintType));
  const ExprId first = b.Bind(b.Binary(Operator::kSubtract, count, b.Uint(1)));
  const ExprId is_power_of_two =
      b.Binary(Operator::kEqual, b.Binary(Operator::kBitAnd, count, first), b.Uint(0));
  const ExprId in_range = b.Binary(Operator::kLogicalAnd, b.Binary(Operator::kLess, sample, count),
                                   b.Binary(Operator::kLessEqual, count, b.Uint(kMostSamples)));
  const ExprId index = b.Select(b.Binary(Operator::kLogicalAnd, is_power_of_two, in_range),
                                b.Binary(Operator::kAdd, first, sample), b.Uint(0));
  return call.Finish(b.Index(SamplePositionTable(call), index));
}

}  // namespace shale::hlsl
