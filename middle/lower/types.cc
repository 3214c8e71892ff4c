#include "middle/lower/types.h"

#include <bit>
#include <cstdint>
#include <span>

#include "middle/lower/constants.h"
#include "middle/lower/decorations.h"
#include "middle/lower/inline_spirv.h"

namespace shale::lower {
namespace {

using enum spv::Op;
using ast::Holds;
using ast::TypeId;
using ast::TypeKind;
using ir::Id;
using ir::Literal;
using spv::StorageClass;

constexpr Error<> kTooLargeForBlock{"limit-block-size",
                                    "this does not fit in the 4 GiB that a block may have"};

// In the order of ast::ImageDim.
constexpr spv::Dim kDims[] = {
    spv::Dim::Dim1D, spv::Dim::Dim2D,  spv::Dim::Dim3D,       spv::Dim::Cube,
    spv::Dim::Rect,  spv::Dim::Buffer, spv::Dim::SubpassData, spv::Dim::TileImageDataEXT,
    spv::Dim::Dim2D, spv::Dim::Dim2D};

uint32_t CheckedSize(Context& context, uint32_t size, SourceLoc loc) {
  if (size == layout::kTooLarge) context.diagnostics.ReportFatal(loc, kTooLargeForBlock);
  return size;
}

// Leaves out what makes no difference to `type`, so that it has as few copies as it can.
Representation Simplified(const ast::Type& type, Representation representation) {
  if (!type.contents.Has(Holds::kBool)) representation.external = false;
  if (!type.contents.Has(Holds::kMatrix) ||
      representation.matrix_order == ast::MatrixOrder::kColumnMajor) {
    representation.matrix_order = ast::MatrixOrder::kNone;
  }
  if (type.is_array() || type.is_struct()) return representation;
  if (type.is_matrix() && !HasColumns(type)) return representation;
  if (HasColumns(type) && !IsFloat(type.scalar)) {
    return {.packing = representation.packing, .external = representation.external};
  }
  return {.external = representation.external};
}

Id NumericType(Context& context, TypeId id, Representation representation) {
  ir::Module& module = context.module;
  const ast::Type& type = context.tree[id];
  const Id scalar = module.ScalarType(representation.external ? ScalarKind::kUint : type.scalar);
  if (type.is_matrix() && !HasColumns(type) && representation.packing != ast::Packing::kNone) {
    // Direct3D may give each scalar of a single row or column a register of its own.
    if (const uint32_t stride = context.layouts.Of(id, representation.rules()).array_stride) {
      context.stores_vectors_as_arrays = true;
      return module.ArrayType(scalar, module.Uint(type.components()), stride);
    }
  }
  if (!HasColumns(type)) return module.VectorType(scalar, type.components());
  const Id column = module.VectorType(scalar, type.count);
  if (IsFloat(type.scalar)) return module.Type(OpTypeMatrix, {column, Literal(type.columns)});
  const uint32_t stride = representation.packing == ast::Packing::kNone
                              ? 0
                              : context.layouts.Of(id, representation.rules()).matrix_stride;
  return module.ArrayType(column, module.Uint(type.columns), stride);
}

Id ArrayType(Context& context, TypeId id, Representation representation) {
  const ast::Type& type = context.tree[id];
  const Id element = LowerType(context, type.element, representation);
  Id length = Id::kNone;
  if (type.length() != ast::ExprId::kNone) {
    length = LowerGlobalValue(context, type.length());
  } else if (type.count != 0) {
    length = context.module.Uint(type.count);
  }
  uint32_t stride = 0;
  if (representation.packing != ast::Packing::kNone && representation.block == BlockKind::kNone) {
    stride = CheckedSize(context, context.layouts.Of(id, representation.rules()).array_stride,
                         context.builder->loc);
  }
  return context.module.ArrayType(element, length, stride);
}

void LayOutMembers(Context& context, Id id, TypeId type, layout::Rules rules) {
  const std::span<const ast::Member> members = context.tree.types.Members(type);
  const std::span<const uint32_t> offsets = context.layouts.Of(type, rules).offsets;
  for (uint32_t i = 0; i < members.size(); ++i) {
    context.module.DecorateMember(id, i, spv::Decoration::Offset,
                                  {Literal(CheckedSize(context, offsets[i], members[i].loc))});
    LayOutMatrix(context, id, i, members[i], rules);
  }
}

// SPV_AMDX_shader_enqueue's array of payloads is a struct of one of them, with its limit first.
bool IsPayloadArray(const ast::Struct& declaration) {
  return declaration.members.size() == 1 && !declaration.decorations.empty() &&
         declaration.decorations[0].kind == spv::Decoration::NodeMaxPayloadsAMDX;
}

Id PayloadArrayType(Context& context, const ast::Struct& declaration) {
  DeclareOperands(context, declaration.decorations);
  const Id id = context.module.AddGlobal(ir::Kind::kType, OpTypeNodePayloadArrayAMDX, Id::kNone,
                                         {ValueType(context, declaration.members[0].type)});
  AddDecorations(context, id, declaration.decorations);
  return id;
}

Id StructType(Context& context, TypeId type, Representation representation) {
  const ast::Struct& declaration = context.tree.types.StructOf(type);
  if (IsPayloadArray(declaration)) return PayloadArrayType(context, declaration);
  const bool laid_out = representation.packing != ast::Packing::kNone;
  OperandList members(context);
  for (const ast::Member& member : declaration.members) {
    Representation inner = {.packing = representation.packing, .external = representation.external};
    if (laid_out) {
      inner.matrix_order = representation.rules().For(member.qualifiers).matrix_order;
    } else if (member.qualifiers.is_builtin()) {
      inner.external = false;
    }
    members.Add(LowerType(context, member.type, inner));
  }
  const Id id = context.module.NewStruct(members.span());
  context.module[id].loc = declaration.loc;
  DecorateStruct(context, id, declaration, representation);
  if (laid_out) LayOutMembers(context, id, type, representation.rules());
  return id;
}

Id ImageType(Context& context, const ast::Type& type) {
  const ast::ImageShape shape = type.image();
  const ScalarKind scalar = type.scalar == ScalarKind::kBool ? ScalarKind::kUint : type.scalar;
  const bool without_sampler =
      shape.storage || shape.dim == ast::ImageDim::kSubpass || shape.dim == ast::ImageDim::kTile;
  const Id id = context.module.Type(
      OpTypeImage,
      {context.module.ScalarType(scalar), Literal(kDims[Raw(shape.dim)]),
       Literal(shape.unknown_depth ? 2 : shape.depth), Literal(shape.arrayed),
       Literal(shape.multisampled), Literal(without_sampler ? 2 : 1), Literal(shape.format)});
  context.module[id].loc = context.builder->loc;
  return id;
}

// A reference to a block is only declared at first, since the block may hold it, or lead to any
// number of others.
Id PointerType(Context& context, TypeId id) {
  const ast::Type& type = context.tree[id];
  if (type.is_buffer_reference() && context.TypeOf(type.element).is_struct()) {
    context.undefined_pointers.push_back(id);
    return context.module.ForwardPointer(type.storage_class());
  }
  const Placement placement = PlaceType(context, type.element, type.storage_class());
  return context.module.PointerType(placement.storage_class,
                                    LowerType(context, type.element, placement.representation));
}

void DefinePointers(Context& context) {
  for (uint32_t i = 0; i < context.undefined_pointers.size(); ++i) {
    const TypeId id = context.undefined_pointers[i];
    const ast::Type& type = context.tree[id];
    const Placement placement = PlaceType(context, type.element, type.storage_class());
    context.module.DefinePointer(context.value_types[id],
                                 LowerType(context, type.element, placement.representation));
  }
  context.undefined_pointers.clear();
}

Id SpirvType(Context& context, TypeId type) {
  const ast::SpirvType& details = context.tree.types.SpirvOf(type);
  OperandList operands(context);
  for (const ast::ExprId operand : details.operands) AddGlobalOperand(context, operand, operands);
  if (!CheckInlineType(context, context.builder->loc, details.opcode, operands.span()))
    return context.module.ScalarType(ScalarKind::kUint);
  return context.module.Type(details.opcode, operands.span());
}

Id MakeType(Context& context, TypeId id, Representation representation) {
  const ast::Type& type = context.tree[id];
  switch (type.kind) {
    case TypeKind::kScalar:
    case TypeKind::kVector:
    case TypeKind::kMatrix:
      return NumericType(context, id, representation);
    case TypeKind::kArray:
      return ArrayType(context, id, representation);
    case TypeKind::kStruct:
      return StructType(context, id, representation);
    case TypeKind::kImage:
      return ImageType(context, type);
    case TypeKind::kSampler:
      return context.module.Type(OpTypeSampler);
    case TypeKind::kSampledImage:
      return SampledImageType(context, ValueType(context, type.element));
    case TypeKind::kAtomicCounter:
      return context.module.ScalarType(ScalarKind::kUint);
    case TypeKind::kPointer:
      return PointerType(context, id);
    case TypeKind::kSpirv:
    case TypeKind::kCooperative:
      return SpirvType(context, id);
    default:
      return context.module.VoidType();
  }
}

Id CachedType(Context& context, TypeId type, Representation representation) {
  if (representation == Representation()) {
    Id id = context.value_types.Get(type);
    if (id == Id::kNone) {
      id = MakeType(context, type, representation);
      context.value_types[type] = id;
    }
    return id;
  }
  const auto hash = static_cast<uint32_t>(
      HashCombine(uint64_t{Raw(type)} << 32, std::bit_cast<uint32_t>(representation)));
  const auto matches = [&](RepresentedId id) {
    const RepresentedType& known = context.represented_types[id];
    return known.type == type && known.representation == representation;
  };
  Id id = context.represented_types[context.represented_index.Find(hash, matches)].id;
  if (id == Id::kNone) {
    id = MakeType(context, type, representation);
    context.represented_index.FindOrAdd(
        hash, matches, [&] { return context.represented_types.Add({type, representation, id}); });
  }
  return id;
}

// The packing of a block that names none, or kNone for storage that needs no explicit layout.
ast::Packing DefaultPacking(StorageClass storage_class) {
  switch (storage_class) {
    case StorageClass::Uniform:
      return ast::Packing::kStd140;
    case StorageClass::StorageBuffer:
    case StorageClass::PushConstant:
    case StorageClass::ShaderRecordBufferKHR:
      return ast::Packing::kStd430;
    case StorageClass::PhysicalStorageBuffer:
      return ast::Packing::kScalar;
    default:
      return ast::Packing::kNone;
  }
}

}  // namespace

Placement PlaceType(const Context& context, TypeId type, StorageClass storage_class,
                    const ast::Qualifiers& qualifiers) {
  if (storage_class == StorageClass::Function || storage_class == StorageClass::Private ||
      storage_class == StorageClass::UniformConstant) {
    return {storage_class};
  }
  const ast::Types& types = context.tree.types;
  type = context.Innermost(type);
  const ast::Struct* declaration = types[type].is_struct() ? &types.StructOf(type) : nullptr;
  const ast::Packing fallback = DefaultPacking(storage_class);
  const bool is_buffer = fallback != ast::Packing::kNone;
  const bool is_descriptor = is_buffer && storage_class != StorageClass::PhysicalStorageBuffer;
  const bool is_block = declaration != nullptr && (declaration->is_block || is_descriptor);

  Representation representation = {.block = is_block ? BlockKind::kBlock : BlockKind::kNone};
  if (declaration != nullptr && (is_buffer || is_block)) {
    representation.packing = declaration->packing;
  }
  if (is_buffer && representation.packing == ast::Packing::kNone) {
    representation.packing =
        qualifiers.packing != ast::Packing::kNone ? qualifiers.packing : fallback;
  }
  const bool is_stage_variable =
      storage_class == StorageClass::Input || storage_class == StorageClass::Output;
  representation.external = representation.packing != ast::Packing::kNone ||
                            (is_stage_variable && !qualifiers.is_builtin());
  if (storage_class == StorageClass::StorageBuffer && context.version < SpirvVersion::k1_3 &&
      !context.unit.flags.Has(
          {ast::UnitFlag::kStorageBufferClass, ast::UnitFlag::kVariablePointers})) {
    storage_class = StorageClass::Uniform;
    if (is_block) representation.block = BlockKind::kBufferBlock;
  }
  return {storage_class, representation};
}

Id LowerType(Context& context, TypeId type, Representation representation) {
  if (context.tree[type].kind == TypeKind::kWrapper) type = context.tree.types.Unwrapped(type);
  ++context.type_depth;
  const Id id = CachedType(context, type, Simplified(context.tree[type], representation));
  if (context.type_depth == 1 && !context.undefined_pointers.empty()) DefinePointers(context);
  --context.type_depth;
  return id;
}

void LayOutMatrix(Context& context, Id id, uint32_t index, const ast::Member& member,
                  layout::Rules rules) {
  const ast::Type& element = context.tree[context.Innermost(member.type)];
  if (!HasColumns(element) || !IsFloat(element.scalar)) return;
  rules = rules.For(member.qualifiers);
  const bool by_rows = rules.matrix_order == ast::MatrixOrder::kRowMajor;
  context.module.DecorateMember(id, index,
                                by_rows ? spv::Decoration::RowMajor : spv::Decoration::ColMajor);
  context.module.DecorateMember(id, index, spv::Decoration::MatrixStride,
                                {Literal(context.layouts.Of(member.type, rules).matrix_stride)});
}

bool IsUsedInPlace(const Context& context, TypeId type) {
  type = context.Innermost(type);
  if (context.tree[type].kind != TypeKind::kSpirv) {
    return context.tree[type].kind == TypeKind::kAtomicCounter;
  }
  const spv::Op op = context.tree.types.SpirvOf(type).opcode;
  return op == OpTypeRayQueryKHR || op == OpTypeHitObjectNV || op == OpTypeHitObjectEXT;
}

Id SampledImageType(Context& context, Id image_type) {
  // From SPIR-V 1.6 a texel buffer cannot have a sampler.
  if (context.version >= SpirvVersion::k1_6 &&
      context.module[image_type].word(1) == Raw(spv::Dim::Buffer)) {
    return image_type;
  }
  return context.module.Type(OpTypeSampledImage, {image_type});
}

}  // namespace shale::lower
