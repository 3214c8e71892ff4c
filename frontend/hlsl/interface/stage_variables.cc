#include "frontend/hlsl/interface/stage_variables.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "frontend/hlsl/interface/attribute_values.h"
#include "frontend/hlsl/interface/stages.h"
#include "frontend/hlsl/interface/state.h"
#include "middle/layout/layout.h"

namespace shale::hlsl {
namespace {

using ast::Qualifier;
using ast::TypeId;
using ast::VariableId;
using Kind = AttributeKind;

constexpr Error<std::string_view> kTooManyDistances{
    "too-many-distances", "'{0}' makes more clip or cull distances than any device has"};

constexpr uint32_t kMostDistances = 64;

constexpr struct {
  Modifier modifier;
  Qualifier qualifier;
} kInterpolations[] = {
    {Modifier::kNoInterpolation, Qualifier::kFlat},
    {Modifier::kNoPerspective, Qualifier::kNoPerspective},
    {Modifier::kCentroid, Qualifier::kCentroid},
    {Modifier::kSample, Qualifier::kSample},
};

class VariableMaker {
 public:
  explicit VariableMaker(Signature& signature)
      : signature_(signature), context_(signature.context), types_(context_.types) {}

  void Declare(Leaf& leaf) {
    if (leaf.variable != VariableId::kNone) return;
    const bool has_outputs = !kGroupStages.Has(signature_.stage) || leaf.kind.vertices != 0;
    if (leaf.kind.output && !has_outputs && !leaf.kind.per_task) return;
    if (IsPointSizeOfPixel(leaf.builtin, signature_.stage)) return;
    leaf.arrayed = IsArrayed(leaf);
    if (!leaf.is_builtin()) return DeclareOrdinary(leaf);
    if (leaf.system != nullptr && leaf.system->shape == ValueShape::kDistances)
      return DeclareDistances(leaf);
    if (leaf.builtin == spv::BuiltIn::PrimitiveIndicesNV) {
      leaf.arrayed = false;
      return DeclareBuiltIn(
          leaf, types_.Array(ast::kUintType, leaf.kind.vertices * types_.ScalarCount(leaf.type)));
    }
    DeclareBuiltIn(leaf, BuiltInType(leaf));
  }

 private:
  static bool IsArrayed(const Leaf& leaf) {
    return leaf.kind.vertices != 0 &&
           (!leaf.is_builtin() || leaf.kind.output || IsPerVertex(leaf.builtin));
  }

  TypeId BuiltInType(const Leaf& leaf) const {
    const ScalarKind declared = types_[types_.WithoutArrays(leaf.type)].scalar;
    const ScalarKind integer = IsSigned(declared) ? ScalarKind::kInt : ScalarKind::kUint;
    switch (leaf.system != nullptr ? leaf.system->shape : ValueShape::kAsDeclared) {
      case ValueShape::kBool:
        return ast::kBoolType;
      case ValueShape::kInteger:
        return ast::ScalarType(integer);
      case ValueShape::kInteger3:
        return ast::VectorType(integer, 3);
      case ValueShape::kIntegerArray1:
        return types_.Array(ast::ScalarType(integer), 1);
      case ValueShape::kFloat:
        return ast::kFloatType;
      case ValueShape::kFloat3:
        return ast::VectorType(ScalarKind::kFloat, 3);
      case ValueShape::kFloat4:
        return ast::VectorType(ScalarKind::kFloat, 4);
      case ValueShape::kFloatArray2:
        return types_.Array(ast::kFloatType, 2);
      case ValueShape::kFloatArray4:
        return types_.Array(ast::kFloatType, 4);
      default:
        return leaf.type;
    }
  }

  // A matrix cannot start inside a location, but an array of its columns can.
  TypeId OrdinaryType(const Leaf& leaf) const {
    const ast::Type& element = types_[types_.WithoutArrays(leaf.type)];
    if (leaf.component == ast::kUnset || !element.is_matrix() || element.count == 1 ||
        element.columns == 1)
      return leaf.type;
    return types_.Array(element.element, types_.ScalarCount(leaf.type) / element.count);
  }

  TypeId Arrayed(const Leaf& leaf, TypeId type) const {
    return leaf.arrayed ? types_.Array(type, leaf.kind.vertices) : type;
  }

  static ast::Storage StorageOf(const Leaf& leaf) {
    return leaf.kind.output ? ast::Storage::kOutput : ast::Storage::kInput;
  }

  Symbol NameOf(const Leaf& leaf) const {
    Names& names = context_.compilation.names;
    if (!context_.follows_dxc()) return names.Intern(leaf.name);
    return names.Intern(context_.arena.Join({leaf.kind.output ? "out.var." : "in.var.",
                                             leaf.semantic.empty() ? leaf.name : leaf.semantic}));
  }

  bool IsInterpolated(const Leaf& leaf) const {
    if (leaf.is_builtin()) {
      return leaf.builtin == spv::BuiltIn::BaryCoordKHR ||
             leaf.builtin == spv::BuiltIn::BaryCoordNoPerspKHR ||
             leaf.builtin == spv::BuiltIn::FragCoord;
    }
    return (signature_.stage == Stage::kFragment) != leaf.kind.output;
  }

  void Qualify(const Leaf& leaf) {
    ast::Variable& variable = context_.tree[leaf.variable];
    ast::Qualifiers& qualifiers = variable.qualifiers;
    variable.loc = leaf.loc;
    qualifiers.flags.Add(leaf.kind.output ? Qualifier::kWritten : Qualifier::kUsed);
    qualifiers.flags.Set(Qualifier::kArrayedPerVertex, leaf.arrayed);
    qualifiers.flags.Set(Qualifier::kPerPrimitive, leaf.kind.per_primitive);
    qualifiers.flags.Set(Qualifier::kPerTask, leaf.kind.per_task);
    qualifiers.flags.Set(Qualifier::kPrecise,
                         leaf.modifiers.Has(Modifier::kPrecise) || context_.options.ieee_strict);
    qualifiers.flags.Set(Qualifier::kPatch,
                         leaf.kind.per_patch && (!leaf.is_builtin() || leaf.kind.output ||
                                                 IsTessellationFactor(leaf.builtin)));
    qualifiers.stream = leaf.kind.stream;
    if (IsInterpolated(leaf)) {
      for (const auto [modifier, qualifier] : kInterpolations) {
        if (leaf.modifiers.Has(modifier)) qualifiers.flags.Add(qualifier);
      }
      if (leaf.is_builtin()) qualifiers.flags.Remove(ast::kInterpolationQualifiers);
    }
    qualifiers.decorations = leaf.decorations;
    if (context_.options.reflect && !leaf.semantic.empty()) {
      context_.tree.Decorate(
          qualifiers.decorations, spv::Decoration::UserSemantic,
          {context_.tree.AddString(leaf.loc, context_.compilation.names.Intern(leaf.semantic))});
    }
  }

  void DeclareOrdinary(Leaf& leaf) {
    leaf.variable = AddGlobalVariable(
        context_, {.name = NameOf(leaf),
                   .type = Arrayed(leaf, OrdinaryType(leaf)),
                   .qualifiers = {.storage = StorageOf(leaf),
                                  .location = leaf.location,
                                  .component = leaf.component,
                                  .index = NumberOf(context_, *leaf.details, Kind::kIndex)}});
    Qualify(leaf);
    if (leaf.kind.per_task) PlaceInTaskMemory(leaf);
  }

  void PlaceInTaskMemory(const Leaf& leaf) {
    layout::Layouts& layouts = context_.layouts;
    const layout::Rules rules{ast::Packing::kStd140};
    const uint32_t offset = layouts.NextOffset(task_bytes_, {.type = leaf.type}, rules);
    task_bytes_ = offset + layouts.Of(leaf.type, {ast::Packing::kStd430}).size;
    context_.tree.Decorate(context_.tree[leaf.variable].qualifiers.decorations,
                           spv::Decoration::Offset, {context_.tree.AddLiteral(offset)});
  }

  void DeclareBuiltIn(Leaf& leaf, TypeId type) {
    leaf.variable =
        BuiltInVariable(context_, leaf.builtin, StorageOf(leaf), Arrayed(leaf, type), NameOf(leaf));
    Qualify(leaf);
  }

  // They lie in the order of their semantics' indices. Under glslang's conventions, none straddles
  // a group of four.
  void DeclareDistances(Leaf& first) {
    List<Leaf*> all(context_.arena);
    for (Leaf& leaf : signature_.leaves) {
      if (leaf.builtin == first.builtin && leaf.kind.output == first.kind.output &&
          leaf.kind.vertices == first.kind.vertices) {
        all.push_back(&leaf);
      }
    }
    std::ranges::stable_sort(all, {},
                             [](const Leaf* leaf) { return SplitSemantic(leaf->semantic).index; });
    uint32_t size = 0;
    for (Leaf* leaf : all) {
      const uint32_t count = types_.ScalarCount(leaf->type);
      if (count > kMostDistances) return context_.Report(leaf->loc, kTooManyDistances, leaf->name);
      if (!context_.follows_dxc() && size % 4 != 0 && size % 4 + count > 4) size += 4 - size % 4;
      leaf->first_component = size;
      size += count;
    }
    DeclareBuiltIn(first, types_.Array(ast::kFloatType, size));
    for (Leaf* leaf : all) {
      leaf->variable = first.variable;
      leaf->arrayed = first.arrayed;
    }
  }

  Signature& signature_;
  Context& context_;
  ast::Types& types_;
  uint32_t task_bytes_ = 0;
};

}  // namespace

void DeclareStageVariables(Signature& signature) {
  VariableMaker maker(signature);
  for (Leaf& leaf : signature.leaves) maker.Declare(leaf);
}

}  // namespace shale::hlsl
