#include "middle/lower/heaps.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "middle/fold/evaluate.h"
#include "middle/lower/constants.h"
#include "middle/lower/emit.h"
#include "middle/lower/expressions.h"
#include "middle/lower/memory.h"
#include "middle/lower/types.h"
#include "middle/lower/variables.h"

namespace shale::lower {
namespace {

using enum spv::Op;
using ast::TypeId;
using ir::Id;
using ir::Kind;
using ir::Literal;
using spv::Decoration;
using spv::StorageClass;

constexpr Error<> kNoDescriptor{"misplaced-type",
                                "this heap holds an object that has no descriptor"};

constexpr spv::Op kDescriptors[] = {OpTypeImage, OpTypeSampler, OpTypeBufferEXT,
                                    OpTypeAccelerationStructureKHR, OpTypeTensorARM};

// Lays out types in a heap: by the scalar rules, but only the driver knows a descriptor's size.
class HeapLayout {
 public:
  // The size and alignment are constants or specialisation constants.
  struct Item {
    Id type;
    Id size;
    Id alignment;
  };

  explicit HeapLayout(Context& context)
      : context_(context), module_(context.module), uint_(module_.ScalarType(ScalarKind::kUint)) {}

  Item Of(TypeId id, const ast::Qualifiers& qualifiers) {
    const ast::Type& type = context_.TypeOf(id);
    if (!HoldsDescriptor(id) || OutOfRoom(context_)) return Data(id, qualifiers);
    if (type.is_array()) return Array(type, qualifiers);
    if (type.is_struct() && !context_.tree.types.IsBlock(id)) return Struct(id);
    return Descriptor(id, qualifiers);
  }

  Id Block(TypeId id) {
    const auto holds_one = [&](const ast::Member& member) { return HoldsDescriptor(member.type); };
    if (std::ranges::none_of(context_.tree.types.Members(id), holds_one)) {
      return LowerType(
          context_, id,
          {.packing = ast::Packing::kScalar, .block = BlockKind::kBlock, .external = true});
    }
    const Id block = Struct(id).type;
    module_.Decorate(block, Decoration::Block);
    return block;
  }

 private:
  Item Struct(TypeId id) {
    const std::span<const ast::Member> members = context_.tree.types.Members(id);
    List<Id> offsets(context_.arena);
    OperandList types(context_);
    Item whole = {Id::kNone, module_.Uint(0), module_.Uint(1)};
    for (const ast::Member& member : members) {
      const Item part = Of(member.type, member.qualifiers);
      const uint32_t given = member.qualifiers.offset;
      offsets.push_back(given != ast::kUnset ? module_.Uint(given)
                                             : RoundUp(whole.size, part.alignment));
      types.Add(part.type);
      whole.size = Compute(OpIAdd, offsets.back(), part.size);
      whole.alignment = Larger(whole.alignment, part.alignment);
    }
    whole.type = module_.NewStruct(types.span());
    module_.SetName(whole.type, context_.tree.types.StructOf(id).name);
    for (uint32_t i = 0; i < members.size(); ++i) {
      module_.SetMemberName(whole.type, i, members[i].name);
      module_.Annotate(whole.type, OpMemberDecorateIdEXT,
                       {Literal(i), Literal(Decoration::OffsetIdEXT), offsets[i]});
      LayOutMatrix(context_, whole.type, i, members[i], {ast::Packing::kScalar});
    }
    return whole;
  }

  bool HoldsDescriptor(TypeId id) const {
    const ast::Types& types = context_.tree.types;
    id = types.WithoutArrays(id);
    return types[id].contents.Has(ast::Holds::kOpaque) || types.IsBlock(id) ||
           (types[id].is_struct() &&
            std::ranges::any_of(types.Members(id), [&](const ast::Member& member) {
              return HoldsDescriptor(member.type);
            }));
  }

  Item Data(TypeId id, const ast::Qualifiers& qualifiers) {
    const Representation representation = {.packing = ast::Packing::kScalar,
                                           .matrix_order = qualifiers.matrix_order,
                                           .external = true};
    const layout::Layout layout = context_.layouts.Of(id, representation.rules());
    return {LowerType(context_, id, representation), module_.Uint(layout.size),
            module_.Uint(layout.alignment)};
  }

  Item Descriptor(TypeId id, const ast::Qualifiers& qualifiers) {
    const StorageClass storage_class = qualifiers.storage == ast::Storage::kBuffer
                                           ? StorageClass::StorageBuffer
                                           : StorageClass::Uniform;
    const Id type = context_.TypeOf(id).is_struct()
                        ? module_.Type(OpTypeBufferEXT, {Literal(storage_class)})
                        : ValueType(context_, id);
    if (std::ranges::count(kDescriptors, module_[type].op()) == 0)
      context_.diagnostics.ReportFatal(context_.builder->loc, kNoDescriptor);
    const Id size = qualifiers.align != ast::kUnset
                        ? module_.Uint(qualifiers.align)
                        : module_.Intern(Kind::kSpecConstant, OpConstantSizeOfEXT, uint_, {type});
    return {type, size, size};
  }

  Item Array(const ast::Type& array, const ast::Qualifiers& qualifiers) {
    const Item element = Of(array.element, qualifiers);
    const Id stride = RoundUp(element.size, element.alignment);
    const Id length = array.length() != ast::ExprId::kNone
                          ? LowerGlobalValue(context_, array.length())
                          : module_.Uint(array.count);
    const Id type =
        array.count == 0
            ? module_.AddGlobal(Kind::kType, OpTypeRuntimeArray, Id::kNone, {element.type})
            : module_.AddGlobal(Kind::kType, OpTypeArray, Id::kNone, {element.type, length});
    module_.Decorate(type, Decoration::ArrayStrideIdEXT, {stride});
    return {type, Compute(OpIMul, stride, length), element.alignment};
  }

  Id Compute(spv::Op op, Id a, Id b) {
    if (!module_[a].is_constant() || !module_[b].is_constant()) {
      return module_.Intern(Kind::kSpecConstant, OpSpecConstantOp, uint_, {Literal(op), a, b});
    }
    const ScalarBits left[] = {module_[a].word(0)};
    const ScalarBits right[] = {module_[b].word(0)};
    ScalarBits result[1] = {};
    fold::Evaluate(op, {{ScalarKind::kUint, 1, left}, {ScalarKind::kUint, 1, right}},
                   {ScalarKind::kUint, 1, result});
    return module_.Constant(ScalarKind::kUint, result[0]);
  }

  Id RoundUp(Id value, Id alignment) {
    if (value == alignment || value == module_.Uint(0)) return value;
    const Id padded = Compute(OpIAdd, value, Compute(OpISub, alignment, module_.Uint(1)));
    return Compute(OpISub, padded, Compute(OpUMod, padded, alignment));
  }

  Id Larger(Id a, Id b) {
    if (a == b || a == module_.Uint(1)) return b;
    const Id first = module_.Intern(Kind::kSpecConstant, OpSpecConstantOp, module_.BoolType(),
                                    {Literal(OpUGreaterThan), a, b});
    return module_.Intern(Kind::kSpecConstant, OpSpecConstantOp, uint_,
                          {Literal(OpSelect), first, a, b});
  }

  Context& context_;
  ir::Module& module_;
  Id uint_;
};

Id UntypedPointerType(Context& context) {
  return context.module.Type(OpTypeUntypedPointerKHR, {Literal(StorageClass::UniformConstant)});
}

Id Heap(Context& context, spv::BuiltIn builtin) {
  Id& heap = context.heaps[builtin == spv::BuiltIn::SamplerHeapEXT ? 1 : 0];
  if (heap == Id::kNone) {
    heap =
        context.module.AddGlobal(Kind::kGlobal, OpUntypedVariableKHR, UntypedPointerType(context),
                                 {Literal(StorageClass::UniformConstant)});
    context.module.Decorate(heap, Decoration::BuiltIn, {Literal(builtin)});
  }
  return heap;
}

Id ViewType(Context& context, const ast::Variable& variable) {
  HeapLayout layout(context);
  return context.tree[variable.type].is_struct()
             ? layout.Block(variable.type)
             : layout.Of(variable.type, variable.qualifiers).type;
}

}  // namespace

Place HeapPlace(Context& context, ast::VariableId id) {
  const ast::Variable& variable = context.tree[id];
  Id view = context.heap_views.Get(id);
  if (view == Id::kNone) {
    view = ViewType(context, variable);
    context.heap_views[id] = view;
  }
  Id base = Heap(context, variable.qualifiers.builtin);
  if (variable.initializer != ast::ExprId::kNone) {
    const Id offset = LowerValue(context, variable.initializer);
    const Id bytes =
        context.module.ArrayType(context.module.ScalarType(ScalarKind::kUint8), Id::kNone, 1);
    base =
        Emit(context, OpUntypedAccessChainKHR, UntypedPointerType(context), {bytes, base, offset});
  }
  return {.base = base,
          .type = variable.type,
          .kind = Place::Kind::kMemory,
          .qualifiers = variable.qualifiers.flags,
          .storage_class = StorageClass::UniformConstant,
          .pointee = view,
          .view = view};
}

Id HeapPointer(Context& context, Place& place, View<ir::Operand> base_and_indices) {
  OperandList operands(context);
  operands.Add(place.view);
  operands.Add(base_and_indices);
  place.view = place.pointee;
  return Emit(context, OpUntypedAccessChainKHR, UntypedPointerType(context), operands.span());
}

void FollowDescriptor(Context& context, Place& place) {
  const ir::Inst& descriptor = context.module[place.pointee];
  if (descriptor.op() != OpTypeBufferEXT) return;
  const auto storage_class = static_cast<StorageClass>(descriptor.word(0));
  Representation representation = PlaceType(context, place.type, storage_class).representation;
  representation.block = BlockKind::kBlock;
  const Id type =
      context.module.PointerType(storage_class, LowerType(context, place.type, representation));
  const ast::QualifierSet qualifiers = place.qualifiers;
  place = PointedTo(context, Emit(context, OpBufferPointerEXT, type, {Pointer(context, place)}),
                    place.type);
  place.qualifiers = qualifiers;
}

}  // namespace shale::lower
