#include "frontend/glsl/check/heaps.h"

#include <string_view>

#include "frontend/glsl/check/layout_qualifiers.h"
#include "frontend/sema/access.h"
#include "frontend/sema/constants.h"
#include "middle/ast/queries.h"

namespace shale::glsl {
namespace {

using ast::Qualifier;
using ast::Storage;
using ast::Type;
using ast::TypeId;
using ast::TypeKind;
using Text = std::string_view;

constexpr Error<TypeId, Text> kWrongHeap{"misplaced-type", "a '{0}' cannot be in {1}"};

bool IsSampler(const Type& type) { return type.kind == TypeKind::kSampler; }
bool HasNoDescriptor(const Type& type) {
  return type.kind == TypeKind::kSampledImage || type.kind == TypeKind::kAtomicCounter;
}
bool IsResource(const Type& type) {
  return type.kind == TypeKind::kImage ||
         (type.kind == TypeKind::kSpirv && type.contents.Has(ast::Holds::kOpaque));
}

void Reject(Context& context, SourceLoc loc, TypeId type, bool (*is_foreign)(const Type&),
            Text heap) {
  if (const TypeId part = FindPart(context, type, is_foreign); part != TypeId::kNone)
    context.Report(loc, kWrongHeap, part, heap);
}

void CheckOffset(Context& context, SourceLoc loc, ast::ExprId offset) {
  constexpr Error<> kWrongOffset{"heap-offset",
                                 "'heap_offset' must be an integer that is constant, or read from "
                                 "a uniform or a 'readonly' buffer"};
  constexpr Error<> kNegative{"heap-offset", "'heap_offset' cannot be negative"};
  if (context.Failed(offset)) return;
  const ast::Expr& expr = context.tree[offset];
  const ast::Access access = ast::TraceAccess(context.tree, offset);
  const Storage storage = access.variable == ast::VariableId::kNone
                              ? Storage::kLocal
                              : context.tree[access.variable].storage();
  const bool is_fixed = expr.is_constant() || expr.is_spec_constant() ||
                        storage == Storage::kUniform || storage == Storage::kPushConstant ||
                        storage == Storage::kShaderRecord ||
                        access.qualifiers.Has({Qualifier::kReadOnly, Qualifier::kConst});
  const Type& type = context.tree[expr.type];
  if (!is_fixed || !type.is_scalar() || !IsInteger(type.scalar)) context.Report(loc, kWrongOffset);
  if (sema::IntegerValue(context.tree, offset).value_or(0) < 0) context.Report(loc, kNegative);
}

void DeclareBufferType(Context& context, const Declarator& declarator,
                       const DeclaredQualifiers& qualifiers) {
  const TypeId block = context.types.WithoutArrays(declarator.type);
  const ast::Struct& declaration = context.types.StructOf(block);
  if (declarator.name != Symbol::kNone)
    context.Report(declarator.loc, kCannotQualify, "buffer_type", "a block with an instance name");
  for (ast::Member& member : declaration.members)
    member.qualifiers.flags.Set(Qualifier::kConst, qualifiers.storage == Storage::kUniform);
  sema::Declare(context, declaration.name,
                {.kind = sema::EntityKind::kType, .id = Raw(block), .loc = declaration.loc});
}

spv::BuiltIn HeapOfArray(Context& context, const Declarator& declarator,
                         const DeclaredQualifiers& qualifiers) {
  const SourceLoc loc = declarator.loc;
  if (!qualifiers.layouts.Has(LayoutId::kDescriptorHeap))
    RejectLayouts(
        context, loc, qualifiers, "what is not in a heap",
        qualifiers.layouts - LayoutIds{LayoutId::kDescriptorStride, LayoutId::kHeapOffset});
  if (!context.tree[declarator.type].is_array())
    context.Report(loc, kOnlyQualifies, "descriptor_heap", "an array");
  Reject(context, loc, declarator.type, HasNoDescriptor, "a heap");
  return IsSampler(ElementOf(context, declarator.type)) ? spv::BuiltIn::SamplerHeapEXT
                                                        : spv::BuiltIn::ResourceHeapEXT;
}

void CheckHeapBlock(Context& context, const Declarator& declarator, spv::BuiltIn heap) {
  constexpr Error<> kArray{"block-array", "a heap block cannot be an array"};
  if (context.tree[declarator.type].is_array()) return context.Report(declarator.loc, kArray);
  const bool holds_samplers = heap == spv::BuiltIn::SamplerHeapEXT;
  for (ast::Member& member : context.types.Members(declarator.type)) {
    Reject(context, member.loc, member.type, HasNoDescriptor, "a heap");
    Reject(context, member.loc, member.type, holds_samplers ? IsResource : IsSampler,
           holds_samplers ? "a sampler heap" : "a resource heap");
    if (const TypeId element = context.types.WithoutArrays(member.type);
        holds_samplers && context.types.IsBlock(element))
      context.Report(member.loc, kWrongHeap, element, "a sampler heap");
    // The heap is read-only, but not the buffers and images that it describes.
    if (ElementOf(context, member.type).is_numeric())
      member.qualifiers.flags.Add(Qualifier::kConst);
  }
}

}  // namespace

void RejectBufferType(Context& context, const Declarator& declarator) {
  const TypeId element = context.types.WithoutArrays(declarator.type);
  if (context.types.IsBlock(element))
    context.Report(declarator.loc, kWrongHeap, element, "a variable or a parameter");
}

ast::VariableId DeclareHeapVariable(Context& context, Declarator declarator,
                                    const DeclaredQualifiers& qualifiers) {
  RejectLayouts(
      context, declarator.loc, qualifiers, "what lies in a heap",
      qualifiers.layouts - LayoutIds{LayoutId::kSet, LayoutId::kBinding, LayoutId::kPushConstant});
  if (qualifiers.layouts.Has(LayoutId::kBufferType)) {
    DeclareBufferType(context, declarator, qualifiers);
    return ast::VariableId::kNone;
  }
  RequireSizes(context, declarator, false);
  CheckName(context, declarator.loc, declarator.name);
  CheckOffset(context, declarator.loc, qualifiers.heap_offset);
  ast::Variable variable{declarator.name, declarator.type, declarator.loc, qualifiers.heap_offset,
                         qualifiers};
  if (qualifiers.heap == spv::BuiltIn::Max) {
    variable.qualifiers.builtin = HeapOfArray(context, declarator, qualifiers);
    variable.qualifiers.align =
        qualifiers.descriptor_size == 0 ? ast::kUnset : qualifiers.descriptor_size;
  } else {
    CheckHeapBlock(context, declarator, qualifiers.heap);
    variable.qualifiers.builtin = qualifiers.heap;
    variable.qualifiers.storage = Storage::kBuffer;
  }
  return sema::DeclareVariable(context, variable);
}

}  // namespace shale::glsl
