#include "frontend/hlsl/resources/stage_functions.h"

#include "frontend/hlsl/interface/attribute_values.h"
#include "frontend/hlsl/interface/input_uses.h"
#include "frontend/hlsl/interface/mesh.h"
#include "frontend/hlsl/interface/stages.h"
#include "frontend/hlsl/interface/state.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using ast::kUintType;
using ast::Operator;

// `where` is kNone at the centroid.
ExprId Interpolate(Call& call, GLSLstd450 op, ExprId attribute, ExprId where) {
  Context& context = call.context;
  RequireStage(context, call.loc, Stage::kFragment, call.name);
  const InputPlace input = FindInput(context, call.b, attribute, ExprId::kNone);
  if (input.place == ExprId::kNone) return ExprId::kNone;
  const ast::TypeId type = context.tree[input.place].type;
  if (!IsFloat(context.types[type].scalar) || context.types[type].kind > ast::TypeKind::kVector)
    return call.Refuse("needs a float or a vector of floats");
  const ExprId operands[] = {call.b.Address(input.place), where};
  const ExprId value =
      call.b.Op(op, type, View<ExprId>(operands, where == ExprId::kNone ? 1 : 2), call.name);
  return call.Finish(TakeLike(call.b, attribute, input, value));
}

}  // namespace

ExprId EvaluateAttributeAtCentroid(Call& call) {
  if (!call.Takes(1)) return ExprId::kNone;
  return Interpolate(call, GLSLstd450InterpolateAtCentroid, call.TakeAsIs(), ExprId::kNone);
}

ExprId EvaluateAttributeAtSample(Call& call) {
  if (!call.Takes(2)) return ExprId::kNone;
  const ExprId attribute = call.TakeAsIs();
  return Interpolate(call, GLSLstd450InterpolateAtSample, attribute, call.Take(kUintType));
}

// The offset's low four bits are a signed number of sixteenths of a pixel.
ExprId EvaluateAttributeSnapped(Call& call) {
  if (!call.Takes(2)) return ExprId::kNone;
  sema::Builder& b = call.b;
  const ExprId attribute = call.TakeAsIs();
  const ExprId high = b.Binary(Operator::kShiftLeft, call.Take(ScalarKind::kInt, 2), b.Int(28));
  const ExprId sixteenths = b.Convert(b.Binary(Operator::kShiftRight, high, b.Int(28)),
                                      ast::VectorType(ScalarKind::kFloat, 2));
  return Interpolate(
      call, GLSLstd450InterpolateAtOffset, attribute,
      b.Binary(Operator::kMultiply, sixteenths, b.Number(ast::kFloatType, 1.0 / 16)));
}

ExprId GetAttributeAtVertex(Call& call) {
  if (!call.Takes(2)) return ExprId::kNone;
  RequireStage(call.context, call.loc, Stage::kFragment, call.name);
  const ExprId attribute = call.TakeAsIs();
  const ExprId vertex = call.Take(kUintType);
  if (vertex == ExprId::kNone) return vertex;
  const InputPlace input = FindInput(call.context, call.b, attribute, vertex);
  if (input.place == ExprId::kNone) return ExprId::kNone;
  return call.Finish(TakeLike(call.b, attribute, input, input.place));
}

ExprId CallSetMeshOutputCounts(Call& call) {
  if (!call.Takes(2)) return ExprId::kNone;
  return call.Finish(
      SetMeshOutputCounts(call.context, call.loc, {call.Take(kUintType), call.Take(kUintType)}));
}

ExprId CallDispatchMesh(Call& call) {
  if (!call.Takes(4)) return ExprId::kNone;
  const ExprId counts[] = {call.Take(kUintType), call.Take(kUintType), call.Take(kUintType)};
  return call.Finish(DispatchMesh(call.context, call.loc, counts, call.TakeAsIs()));
}

ExprId CheckAccessFullyMapped(Call& call) {
  if (!call.Takes(1)) return ExprId::kNone;
  return call.Finish(
      call.Op(spv::Op::OpImageSparseTexelsResident, ast::kBoolType, {call.Take(kUintType)}));
}

ExprId ReadClock(Call& call) {
  if (!call.Takes(1)) return ExprId::kNone;
  const ExprId scope = call.Take(kUintType);
  if (!call.context.tree[scope].is_constant()) return call.Refuse("needs a constant scope");
  return call.Finish(
      call.Op(spv::Op::OpReadClockKHR, ast::ScalarType(ScalarKind::kUint64), {scope}));
}

ExprId AddExecutionMode(Call& call) {
  Context& context = call.context;
  if (!call.Takes(1, UINT8_MAX)) return ExprId::kNone;
  const bool takes_ids = call.name.ends_with("_id");
  List<ExprId> words(context.arena);
  while (call.remaining() != 0) {
    const ExprId value = call.TakeAsIs();
    const bool is_id = takes_ids && !words.empty();
    const bool is_known =
        context.tree[value].is_constant() || context.tree[value].is_spec_constant();
    words.push_back(is_id && is_known ? value : LiteralOf(context, value));
    if (words.back() == ExprId::kNone) return call.Refuse("needs constant arguments");
  }
  InterfaceOf(context).modes.push_back(
      {static_cast<spv::ExecutionMode>(context.tree[words[0]].word()), call.loc,
       words.span().subspan(1)});
  context.unit.flags.Add(ast::UnitFlag::kHasInlineSpirv);
  return call.Finish();
}

}  // namespace shale::hlsl
