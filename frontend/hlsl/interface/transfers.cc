#include "frontend/hlsl/interface/transfers.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "frontend/hlsl/interface/stages.h"
#include "frontend/sema/statements.h"

namespace shale::hlsl {

using ast::ExprId;
using ast::Operator;
using ast::TypeId;

void Transfers::Load(const Port& port, ExprId place) {
  for (const Leaf& leaf : signature_.LeavesOf(port)) {
    if (leaf.variable == ast::VariableId::kNone) {
      Assign(Follow(place, leaf), b_.Zero(leaf.type));
    } else if (port.kind.vertices == 0) {
      Load(leaf, Follow(place, leaf), ExprId::kNone);
    } else if (leaf.arrayed && context_.tree[leaf.variable].type == context_.tree[place].type) {
      Assign(place, b_.Variable(leaf.variable));
    } else {
      for (uint32_t i = 0; i < port.kind.vertices; ++i)
        Load(leaf, Follow(b_.Part(place, i), leaf), b_.Int(static_cast<int32_t>(i)));
    }
  }
}

void Transfers::Load(const Leaf& leaf, ExprId place, ExprId vertex) {
  const ExprId source = StagePlace(leaf, vertex);
  const TypeId type = context_.tree[source].type;
  if (type == leaf.type && leaf.first_component == 0) {
    Assign(place, source);
  } else {
    const uint32_t count = std::min(context_.types.ScalarCount(leaf.type),
                                    context_.types.ScalarCount(type) - leaf.first_component);
    for (uint32_t i = 0; i < count; ++i)
      Assign(ScalarOf(place, i), ScalarOf(source, leaf.first_component + i));
  }
  CorrectInput(leaf, place);
}

// Where the options ask for Direct3D's meaning of a value that Vulkan defines otherwise.
void Transfers::CorrectInput(const Leaf& leaf, ExprId place) {
  const Options& options = context_.options;
  if (leaf.builtin == spv::BuiltIn::FragCoord && options.dx_position_w &&
      context_.types.ScalarCount(leaf.type) == 4 &&
      IsFloat(context_.types[context_.types.WithoutArrays(leaf.type)].scalar)) {
    const ExprId w = ScalarOf(place, 3);
    Assign(w, b_.Binary(Operator::kDivide, b_.Number(context_.tree[w].type, 1), w));
  }
  const bool is_instance = leaf.builtin == spv::BuiltIn::InstanceIndex;
  if (is_instance ? options.nonzero_base_instance
                  : leaf.builtin == spv::BuiltIn::VertexIndex && options.nonzero_base_vertex) {
    const ExprId base = b_.Variable(BuiltInVariable(
        context_, is_instance ? spv::BuiltIn::BaseInstance : spv::BuiltIn::BaseVertex,
        ast::Storage::kInput, ast::kIntType));
    const ExprId index = b_.Convert(b_.Variable(leaf.variable), ScalarKind::kInt);
    Assign(ScalarOf(place, 0),
           b_.Binary(Operator::kSubtract, index, b_.Convert(base, ScalarKind::kInt)));
  }
}

void Transfers::Store(const Port& port, ExprId value, ExprId vertex) {
  for (const Leaf& leaf : signature_.LeavesOf(port)) Store(leaf, value, vertex);
}

void Transfers::Store(const Leaf& leaf, ExprId value, ExprId vertex) {
  if (leaf.variable == ast::VariableId::kNone) return;
  value = Follow(value, leaf);
  const ExprId target = StagePlace(leaf, vertex);
  if (IsDirect(leaf)) return Assign(target, value);

  const uint32_t declared = context_.types.ScalarCount(leaf.type);
  const uint32_t room = context_.types.ScalarCount(context_.tree[target].type);
  for (uint32_t i = 0; i < std::min(declared, room - leaf.first_component); ++i) {
    ExprId scalar = ScalarOf(value, i);
    if (i == 1 && InvertsY(leaf))
      scalar = b_.Unary(Operator::kNegate, b_.Convert(scalar, ScalarKind::kFloat));
    if (leaf.builtin != spv::BuiltIn::PrimitiveIndicesNV) {
      Assign(ScalarOf(target, leaf.first_component + i), scalar);
      continue;
    }
    const ExprId first =
        b_.Binary(Operator::kMultiply, b_.Convert(vertex, ScalarKind::kUint), b_.Uint(declared));
    Assign(b_.Index(target, b_.Binary(Operator::kAdd, first, b_.Uint(i))), scalar);
  }
}

bool Transfers::IsDirect(const Leaf& leaf) const {
  if (leaf.variable == ast::VariableId::kNone) return false;
  const TypeId whole = context_.tree[leaf.variable].type;
  return (leaf.arrayed ? context_.types[whole].element : whole) == leaf.type &&
         leaf.first_component == 0 && !InvertsY(leaf);
}

bool Transfers::InvertsY(const Leaf& leaf) const {
  return context_.options.invert_y && leaf.builtin == spv::BuiltIn::Position &&
         signature_.stage != Stage::kTessControl;
}

View<ExprId> Transfers::TakeExpressions() {
  return View<ExprId>(std::exchange(assignments_, List<ExprId>(context_.arena)).span());
}

ast::StmtId Transfers::TakeStatement() {
  List<ast::StmtId> statements(context_.arena, assignments_.size());
  for (const ExprId assignment : TakeExpressions())
    statements.push_back(sema::ExpressionStatement(context_, assignment));
  return context_.tree.AddStmt({.loc = b_.loc()}, statements.span());
}

ExprId Transfers::Follow(ExprId value, const Leaf& leaf) {
  for (const uint32_t step : leaf.path) value = b_.Part(value, step);
  return value;
}

ExprId Transfers::StagePlace(const Leaf& leaf, ExprId vertex) {
  const ExprId whole = b_.Variable(leaf.variable);
  if (leaf.arrayed) return b_.Index(whole, vertex);
  // An input that is also read vertex by vertex has the first vertex's value.
  const bool per_vertex = context_.tree[leaf.variable].qualifiers.Has(ast::Qualifier::kPerVertex);
  return per_vertex ? b_.Part(whole, 0) : whole;
}

ExprId Transfers::ScalarOf(ExprId value, uint32_t index) {
  const ast::Types& types = context_.types;
  value = b_.Retype(value, types.Unwrapped(context_.tree[value].type));
  const ast::Type& type = context_.tree.TypeOf(value);
  if (type.element == TypeId::kNone || type.is_scalar()) return value;
  const uint32_t each = types.ScalarCount(type.element);
  return ScalarOf(b_.Part(value, index / each), index % each);
}

void Transfers::Assign(ExprId place, ExprId value) {
  assignments_.push_back(b_.Assign(place, b_.Convert(value, context_.tree[place].type)));
}

}  // namespace shale::hlsl
