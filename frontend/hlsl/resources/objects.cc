#include "frontend/hlsl/resources/objects.h"

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/hlsl/interface/descriptors.h"
#include "frontend/hlsl/interface/geometry.h"
#include "frontend/hlsl/interface/state.h"
#include "frontend/hlsl/interface/views.h"
#include "frontend/hlsl/resources/addresses.h"
#include "frontend/hlsl/resources/buffers.h"
#include "frontend/hlsl/resources/byte_buffers.h"
#include "frontend/hlsl/resources/call.h"
#include "frontend/hlsl/resources/object_types.h"
#include "frontend/hlsl/resources/ray_tracing.h"
#include "frontend/hlsl/resources/textures.h"
#include "frontend/hlsl/resources/work_graphs.h"
#include "frontend/sema/access.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/conversions.h"
#include "middle/ast/queries.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using ast::TypeId;

constexpr Error<TypeId, Symbol> kNoMember{"no-such-member", "'{0}' has no member '{1}'"};
constexpr Error<TypeId, Symbol> kNoMethod{"no-such-method", "'{0}' has no method '{1}'"};
constexpr Error<TypeId> kNoSubscript{"not-indexable", "'{0}' cannot be indexed"};
constexpr Error<TypeId, TypeId> kNoCast{"cannot-convert", "cannot convert '{0}' to '{1}'"};
constexpr Error<TypeId> kNotAssignable{"not-assignable", "this '{0}' cannot be assigned to"};

constexpr sema::Cost kObjectCost = 1;

std::optional<ExprId> CallStreamMethod(Call& call, ExprId stream) {
  Context& context = call.context;
  const bool appends = call.name == "Append";
  if (!appends && call.name != "RestartStrip") return std::nullopt;
  if (!call.Takes(appends ? 1 : 0)) return ExprId::kNone;
  const ExprId vertex = call.Take(ArgumentOf(context.types, context.tree[stream].type));
  return call.Finish(CallStream(context, call.loc, stream, vertex));
}

std::optional<ExprId> CallMethod(Call& call, ExprId object) {
  const ObjectKind kind = KindOf(call.context.types, call.context.tree[object].type);
  if (kind == ObjectKind::kTexture) return CallTextureMethod(call, object);
  if (kByteBuffers.Has(kind)) return CallByteBufferMethod(call, object);
  if (kStructuredBuffers.Has(kind)) return CallStructuredBufferMethod(call, object);
  if (kStreams.Has(kind)) return CallStreamMethod(call, object);
  if (kNodeObjects.Has(kind)) return CallNodeMethod(call, object);
  if (kind == ObjectKind::kRayQuery) return CallRayQueryMethod(call, object);
  if (kind == ObjectKind::kBufferPointer && call.name == "Get") return GetPointee(call, object);
  return std::nullopt;
}

bool HeapHolds(const ast::Types& types, TypeId element, TypeId type) {
  const bool of_samplers = types.WrapperOf(element).value != 0;
  return Is(types, type, kResources) && Is(types, type, ObjectKind::kSampler) == of_samplers;
}

// Textures of `half` and of `float` tell overloads apart, but either serves for the other.
bool SameButForWidth(const ast::Type& a, const ast::Type& b) {
  if (a.kind != ast::TypeKind::kImage || b.kind != a.kind || a.element != b.element) return false;
  ast::ImageShape shape = a.image();
  shape.format = b.image().format;
  shape.tag ^= kNarrowImageTag;
  return std::bit_cast<uint32_t>(shape) == b.payload;
}

ExprId TakeFromHeap(Context& context, sema::Builder& b, ExprId element, TypeId type) {
  const ast::VariableId heap = HeapVariable(context, b.loc(), type);
  const ExprId array = Is(context.types, type, kBuffers)
                           ? MakeView(context, b.loc(), heap, context.types.Array(type, 0))
                           : b.Variable(heap);
  return b.Index(array, b.Retype(element, ast::kUintType));
}

}  // namespace

ExprId ObjectContents(Context& context, ExprId object) {
  return Is(context.types, context.tree[object].type, kStructViews) ? ContentsOf(context, object)
                                                                    : object;
}

ExprId ObjectMember(Context& context, SourceLoc loc, ExprId object, Symbol name) {
  const TypeId type = context.tree[object].type;
  const ObjectKind kind = KindOf(context.types, type);
  const std::string_view text = context.tree.Text(name);
  if (kind == ObjectKind::kTexture) {
    if (const std::optional<ExprId> member = TextureMember(context, loc, object, text))
      return *member;
  }
  if (kPatches.Has(kind) && text == "Length")
    return sema::Builder(context, loc).Uint(context.types.WrapperOf(type).value);
  return context.Fail(loc, kNoMember, type, name);
}

ExprId ObjectSubscript(Context& context, SourceLoc loc, ExprId object, ExprId index) {
  ast::Types& types = context.types;
  const TypeId type = context.tree[object].type;
  sema::Builder b(context, loc);
  switch (KindOf(types, type)) {
    case ObjectKind::kTexture:
    case ObjectKind::kTextureLevels:
    case ObjectKind::kTextureLevel:
      return TextureSubscript(context, loc, object, index);
    case ObjectKind::kStructuredBuffer:
    case ObjectKind::kRWStructuredBuffer:
    case ObjectKind::kOrderedStructuredBuffer:
      return BufferSubscript(context, loc, object, index);
    case ObjectKind::kInputPatch:
    case ObjectKind::kOutputPatch:
      if (!IsInteger(context.tree.TypeOf(index).scalar))
        index = sema::Coerce(context, loc, index, ast::kUintType, "as a subscript");
      return sema::Subscript(context, loc, b.Retype(object, types[type].element), index);
    case ObjectKind::kNodeInput:
    case ObjectKind::kNodeOutputArray:
    case ObjectKind::kNodeRecords:
      return NodeSubscript(context, loc, object, index);
    case ObjectKind::kHeap:
      // It wraps the heap, not a plain uint, so that an initialiser list does not take it for one.
      return b.Retype(sema::Coerce(context, loc, index, ast::kUintType, "as a subscript"),
                      WrapObject(types, ObjectKind::kHeapElement, "descriptor", type, TypeId::kNone,
                                 types.WrapperOf(type).value));
    default:
      return context.Fail(loc, kNoSubscript, type);
  }
}

ExprId CallObjectMethod(Context& context, SourceLoc loc, ExprId object, Symbol name,
                        View<TemplateArgument> template_arguments, View<ExprId> arguments) {
  Call call(context, loc, context.tree.Text(name), template_arguments, arguments);
  const std::optional<ExprId> result = CallMethod(call, object);
  return result ? *result : context.Fail(loc, kNoMethod, context.tree[object].type, name);
}

sema::Cost ObjectConversionCost(Context& context, TypeId from, TypeId to) {
  const ast::Types& types = context.types;
  const ObjectKind kind = KindOf(types, from);
  const bool converts = (kind == ObjectKind::kHeapElement && HeapHolds(types, from, to)) ||
                        (kStructViews.Has(kind) && ArgumentOf(types, from) == to) ||
                        (kPatches.Has(kind) && types[from].element == to) ||
                        PointerConverts(types, from, to) || SameButForWidth(types[from], types[to]);
  return converts ? kObjectCost : sema::kImpossible;
}

ExprId ConvertObject(Context& context, ExprId value, TypeId to) {
  const ObjectKind kind = KindOf(context.types, context.tree[value].type);
  sema::Builder b(context, context.tree[value].loc);
  if (kind == ObjectKind::kHeapElement) return TakeFromHeap(context, b, value, to);
  return kStructViews.Has(kind) ? ContentsOf(context, value) : b.Retype(value, to);
}

ExprId CastObject(Context& context, SourceLoc loc, TypeId to, ExprId value) {
  constexpr TypeId kAddress = ast::ScalarType(ScalarKind::kUint64);
  const ast::Types& types = context.types;
  const TypeId from = context.tree[value].type;
  sema::Builder b(context, loc);
  if (Is(types, to, ObjectKind::kBufferPointer) && types[from].is_scalar())
    return ConvertPointer(b, sema::ConvertNumber(context, loc, value, kAddress), to);
  if (Is(types, from, ObjectKind::kBufferPointer) && types[to].is_scalar())
    return b.Convert(ConvertPointer(b, value, kAddress), to);
  return context.Fail(loc, kNoCast, from, to);
}

bool CheckResourceWrite(Context& context, SourceLoc loc, ExprId place) {
  const TypeId type = context.tree[place].type;
  const ast::Access access = ast::TraceAccess(context.tree, place);
  const bool is_global_buffer =
      Is(context.types, context.types.WithoutArrays(type), kStorageBuffers) &&
      InterfaceOf(context).resources.Get(access.variable).details != nullptr;
  if (is_global_buffer) context.Report(loc, kNotAssignable, type);
  return !is_global_buffer;
}

}  // namespace shale::hlsl
