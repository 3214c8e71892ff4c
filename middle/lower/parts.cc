#include "middle/lower/parts.h"

#include <cstdint>
#include <optional>

#include "middle/fold/numbers.h"
#include "middle/ir/types.h"
#include "middle/lower/array_loops.h"
#include "middle/lower/decorations.h"
#include "middle/lower/emit.h"
#include "middle/lower/heaps.h"
#include "middle/lower/memory.h"
#include "middle/lower/types.h"
#include "middle/lower/variables.h"

namespace shale::lower {
namespace {

using enum spv::Op;
using ast::Swizzle;
using ir::Id;
using ir::Literal;
using spv::StorageClass;

void AddIndex(Context& context, Place& place, Id index, uint32_t part) {
  if (place.index_count == Place::kMaxIndices) Pointer(context, place);
  place.indices[place.index_count++] = index;
  place.pointee = PartType(context.module, place.pointee, part);
}

// The distance between the elements of a place behind a buffer reference, or a divisor of it.
uint32_t Stride(Context& context, const Place& place, const ast::Type& type) {
  if (type.is_array()) return context.layouts.Of(place.type, place.rules).array_stride;
  if (HasColumns(type) && place.rules.matrix_order != ast::MatrixOrder::kRowMajor) {
    return context.layouts.Of(place.type, place.rules).matrix_stride;
  }
  return BitsOf(type.scalar) / 8;
}

// SPIR-V indexes at run time only what is in memory. A constant is put there once for all.
void MoveToMemory(Context& context, Place& place) {
  ir::Module& module = context.module;
  const Id value = Load(context, place);
  Id variable = Id::kNone;
  if (module[value].is_constant() && module[value].op() != OpUndef) {
    variable = context.constant_tables.Get(value);
    if (variable == Id::kNone) {
      variable = module.AddVariable(StorageClass::Private, module[value].type, value);
      context.constant_tables[value] = variable;
    }
  } else {
    variable = Spill(context, value);
  }
  place = PointedTo(context, variable, place.type);
}

Swizzle OneLane(uint32_t lane) {
  Swizzle swizzle;
  swizzle.Append(lane);
  return swizzle;
}

// Turns an index among the components that a swizzle chose into one among all of them.
Id ThroughSwizzle(Context& context, Swizzle swizzle, Id index) {
  ir::Module& module = context.module;
  const Id scalar = module.ScalarType(ScalarKind::kInt);
  const Id lanes =
      ComposeEach(context, module.VectorType(scalar, swizzle.size),
                  [&](uint32_t i, Id) { return module.Int(static_cast<int32_t>(swizzle[i])); });
  return Emit(context, OpVectorExtractDynamic, scalar, {lanes, index});
}

// An index that is known, and within `count` unless that is 0.
std::optional<uint32_t> KnownIndex(const Context& context, Id index, uint32_t count) {
  const std::optional<ScalarBits> value = context.module.ScalarValue(index);
  if (!value || (count != 0 && *value >= count)) return std::nullopt;
  return static_cast<uint32_t>(*value);
}

// Returns whether `index` is still to be applied to the place, which then has no swizzle.
bool IndexSwizzle(Context& context, Place& place, Id& index) {
  const std::optional<uint32_t> known = KnownIndex(context, index, place.swizzle.size);
  if (known || place.swizzle.size == 1) {
    SelectComponents(context, place, OneLane(known.value_or(0)));
    return false;
  }
  if (HasColumns(context.TypeOf(place.type)) || context.TypeOf(place.type).components() == 1) {
    place.Become(Load(context, place), SelectedType(context, place));
  } else {
    index = ThroughSwizzle(context, place.swizzle, index);
    place.swizzle = {};
  }
  return true;
}

bool IsIdentity(Swizzle swizzle, uint32_t size) {
  return swizzle.size == size && swizzle.lanes == (0x3210 & ((1u << (4 * size)) - 1));
}

Id ExtractLane(Context& context, Id value, uint32_t lane) {
  const ir::Module& module = context.module;
  const Id type = module[value].type;
  if (module[type].op() == OpTypeVectorIdEXT) return Extract(context, value, lane);
  if (PartCount(module, type) == 0) return value;
  if (!IsMadeOfColumns(module[type])) return Extract(context, value, lane);
  const uint32_t rows = PartCount(module, PartType(module, type, 0));
  if (rows == 0) return Extract(context, value, lane);
  return Extract(context, Extract(context, value, lane / rows), lane % rows);
}

ScalarKind KindOf(const Context& context, Id value) {
  return context.module.ScalarKindOf(context.module[value].type).value_or(ScalarKind::kUint);
}

}  // namespace

void SelectMember(Context& context, Place& place, uint32_t index) {
  const ast::TypeId type = context.tree.types.Unwrapped(place.type);
  const ast::Member& member = context.tree.types.Members(type)[index];
  if (place.kind == Place::Kind::kTexel) place.Become(Load(context, place), type);
  if (place.is_value()) {
    place.base = Extract(context, place.base, index);
  } else {
    if (place.alignment != 0)
      place.alignment |= context.layouts.Of(type, place.rules).offsets[index];
    AddIndex(context, place, context.module.Int(static_cast<int32_t>(index)), index);
  }
  place.type = member.type;
  place.rules = place.rules.For(member.qualifiers);
  place.qualifiers.Add(member.qualifiers.flags);
  place.relaxed = HasRelaxedPrecision(context, member.type, member.qualifiers.precision);
  if (place.view != Id::kNone) FollowDescriptor(context, place);
}

void SelectElement(Context& context, Place& place, Id index) {
  if (place.swizzle.size != 0 && !IndexSwizzle(context, place, index)) return;
  const ast::Type& type = context.TypeOf(place.type);
  if (type.is_numeric() && (type.is_matrix() ? type.columns : type.count) == 1) {
    if (!type.is_scalar()) place.type = type.element;
    return;
  }
  const Id container = place.is_memory() ? place.pointee : context.module[place.base].type;
  if (place.kind == Place::Kind::kTexel) {
    place.indices[2] = index;
    return;
  }
  if (place.is_value()) {
    const spv::Op shape = context.module[container].op();
    if (const auto known = KnownIndex(context, index, PartCount(context.module, container))) {
      place.base = Extract(context, place.base, *known);
    } else if (shape == OpTypeVector || shape == OpTypeVectorIdEXT) {
      place.base = Emit(context, OpVectorExtractDynamic, PartType(context.module, container, 0),
                        {place.base, index});
    } else {
      MoveToMemory(context, place);
    }
  }
  if (place.is_memory()) {
    if (place.alignment != 0) {
      place.alignment |= Stride(context, place, type) * KnownIndex(context, index, 0).value_or(1);
    }
    AddIndex(context, place, context.module.AsIndex(index), 0);
  }
  place.type = type.element;
  if (place.view != Id::kNone) FollowDescriptor(context, place);
}

void SelectLane(Context& context, Place& place, uint32_t lane) {
  const ast::Type& type = context.TypeOf(place.type);
  if (type.is_matrix()) {
    SelectElement(context, place, context.module.Uint(lane / type.count));
    lane %= type.count;
  }
  SelectElement(context, place, context.module.Uint(lane));
}

void SelectComponents(Context& context, Place& place, Swizzle swizzle) {
  if (place.swizzle.size != 0) {
    Swizzle composed;
    for (uint32_t i = 0; i < swizzle.size; ++i) composed.Append(place.swizzle[swizzle[i]]);
    swizzle = composed;
  }
  if (place.bit_count != 0 || place.component() != Id::kNone) {
    if (swizzle.size == 1) return;
    place.Become(Load(context, place), SelectedType(context, place));
  }
  place.swizzle = swizzle;
  if (place.is_value()) {
    place.type = SelectedType(context, place);
    place.base = ApplySwizzle(context, place.base, swizzle);
    place.swizzle = {};
  }
}

void SelectBits(Context& context, Place& place, ast::BitField bit_field) {
  if (place.is_value()) {
    place.base = ExtractBits(context, place.base, bit_field);
  } else {
    place.first_bit = static_cast<uint8_t>(bit_field.offset);
    place.bit_count = static_cast<uint8_t>(bit_field.width);
  }
}

Id ApplySwizzle(Context& context, Id value, Swizzle swizzle) {
  if (swizzle.size == 1) return ExtractLane(context, value, swizzle[0]);
  ir::Module& module = context.module;
  const ir::Inst& type = module.TypeOf(value);
  OperandList operands(context);
  if (type.op() == OpTypeVector) {
    if (IsIdentity(swizzle, type.word(1))) return value;
    operands.Add({value, value});
    for (uint32_t i = 0; i < swizzle.size; ++i) operands.Add(Literal(swizzle[i]));
    return Emit(context, OpVectorShuffle, module.VectorType(type.id(0), swizzle.size),
                operands.span());
  }
  for (uint32_t i = 0; i < swizzle.size; ++i) operands.Add(ExtractLane(context, value, swizzle[i]));
  return Compose(context, module.VectorType(module[operands[0].id()].type, swizzle.size),
                 operands.span());
}

// Vulkan's bit-field instructions take only 32 bits, so these shift and mask.
Id ExtractBits(Context& context, Id value, ast::BitField bit_field) {
  const ScalarKind kind = KindOf(context, value);
  const Id type = context.module[value].type;
  const uint32_t unused = BitsOf(kind) - bit_field.width;
  const Id top = Emit(context, OpShiftLeftLogical, type,
                      {value, context.module.Uint(unused - bit_field.offset)});
  return Emit(context, OpcodeFor(ast::Operator::kShiftRight, kind), type,
              {top, context.module.Uint(unused)});
}

Id InsertBits(Context& context, Id whole, Id part, ast::BitField bit_field) {
  ir::Module& module = context.module;
  const ScalarKind kind = KindOf(context, whole);
  const Id type = module[whole].type;
  const auto bits =
      static_cast<int64_t>(~ScalarBits{0} >> (64 - bit_field.width) << bit_field.offset);
  const auto masked = [&](Id value, int64_t mask) {
    return Emit(context, OpBitwiseAnd, type,
                {value, module.Constant(kind, fold::FromInteger(kind, mask))});
  };
  const Id shifted = Emit(context, OpShiftLeftLogical, type, {part, module.Uint(bit_field.offset)});
  return Emit(context, OpBitwiseOr, type, {masked(whole, ~bits), masked(shifted, bits)});
}

Id InsertComponents(Context& context, Id whole, Id part, Swizzle swizzle) {
  const Id type = context.module[whole].type;
  const uint32_t size = PartCount(context.module, type);
  if (size == 0) return part;
  if (swizzle.size == 1)
    return Emit(context, OpCompositeInsert, type, {part, whole, Literal(swizzle[0])});
  OperandList operands(context);
  operands.Add({whole, part});
  for (uint32_t i = 0; i < size; ++i) operands.Add(Literal(i));
  for (uint32_t i = 0; i < swizzle.size; ++i) operands[2 + swizzle[i]] = Literal(size + i);
  return Emit(context, OpVectorShuffle, type, operands.span());
}

ast::TypeId SelectedType(const Context& context, const Place& place) {
  const uint32_t size = place.component() != Id::kNone ? 1 : place.swizzle.size;
  return size == 0 ? place.type : ast::ScalarOrVectorType(context.TypeOf(place.type).scalar, size);
}

}  // namespace shale::lower
