#include "middle/lower/variables.h"

#include <cstdint>

#include "middle/lower/constants.h"
#include "middle/lower/decorations.h"
#include "middle/lower/emit.h"
#include "middle/lower/expressions.h"
#include "middle/lower/heaps.h"
#include "middle/lower/memory.h"
#include "middle/lower/types.h"

namespace shale::lower {
namespace {

using ast::Qualifier;
using ast::Storage;
using ir::Id;
using spv::StorageClass;

StorageClass UniformClass(const Context& context, ast::TypeId id) {
  const ast::Types& types = context.tree.types;
  id = context.Innermost(id);
  if (types.IsBlock(id)) return StorageClass::Uniform;
  return types[id].kind == ast::TypeKind::kAtomicCounter ? StorageClass::AtomicCounter
                                                         : StorageClass::UniformConstant;
}

StorageClass ClassOf(const Context& context, const ast::Variable& variable) {
  switch (variable.storage()) {
    case Storage::kInput:
      return StorageClass::Input;
    case Storage::kOutput:
      return StorageClass::Output;
    case Storage::kUniform:
      return UniformClass(context, variable.type);
    case Storage::kBuffer:
      return StorageClass::StorageBuffer;
    case Storage::kPushConstant:
      return StorageClass::PushConstant;
    case Storage::kShaderRecord:
      return StorageClass::ShaderRecordBufferKHR;
    case Storage::kShared:
      return StorageClass::Workgroup;
    case Storage::kTaskPayload:
      return StorageClass::TaskPayloadWorkgroupEXT;
    case Storage::kRayPayload:
      return StorageClass::RayPayloadKHR;
    case Storage::kIncomingRayPayload:
      return StorageClass::IncomingRayPayloadKHR;
    case Storage::kCallableData:
      return StorageClass::CallableDataKHR;
    case Storage::kIncomingCallableData:
      return StorageClass::IncomingCallableDataKHR;
    case Storage::kHitAttribute:
      return StorageClass::HitAttributeKHR;
    case Storage::kOther:
      return variable.qualifiers.storage_class;
    default:
      return StorageClass::Private;
  }
}

Id Initializer(Context& context, const ast::Variable& variable, Id type) {
  if (variable.initializer == ast::ExprId::kNone) return Id::kNone;
  if (variable.storage() == Storage::kShared) return context.module.Null(type);
  const bool is_plain_global =
      variable.storage() == Storage::kGlobal && context.tree[variable.initializer].is_constant() &&
      !context.tree[variable.type].contents.Has({ast::Holds::kOpaque, ast::Holds::kPointer});
  if (variable.storage() != Storage::kUniform && !is_plain_global) return Id::kNone;
  const Id value = LowerGlobalValue(context, variable.initializer);
  return context.module[value].type == type ? value : Id::kNone;
}

Binding DeclareGlobal(Context& context, const ast::Variable& variable) {
  const Placement placement =
      PlaceType(context, variable.type, ClassOf(context, variable), variable.qualifiers);
  const Id type = LowerType(context, variable.type, placement.representation);
  DeclareOperands(context, variable.qualifiers.decorations);
  const Id id = context.module.AddVariable(placement.storage_class, type,
                                           Initializer(context, variable, type));
  Describe(context, id, variable);
  DecorateGlobal(context, id, variable, placement);
  return {.id = id, .rules = placement.representation.rules()};
}

Binding DeclareLocal(Context& context, const ast::Variable& variable) {
  const Id id = NewLocal(context, ValueType(context, variable.type));
  Describe(context, id, variable);
  return {.id = id, .owner = context.instance};
}

bool IsLocal(const ast::Variable& variable) {
  return variable.storage() == Storage::kLocal || ast::IsParameter(variable.storage()) ||
         (variable.storage() == Storage::kOther &&
          variable.qualifiers.storage_class == StorageClass::Function);
}

// Whether a parameter that is passed by value can do without a variable.
bool IsUsedAsPassed(const Context& context, const ast::Variable& parameter) {
  return context.tree[parameter.type].contents.Has(ast::Holds::kOpaque) &&
         !parameter.qualifiers.Has(Qualifier::kWritten) &&
         !context.TypeOf(parameter.type).is_array() && !context.TypeOf(parameter.type).is_struct();
}

const Binding& BindingOf(Context& context, ast::VariableId id, const ast::Variable& variable) {
  const Binding& known = context.bindings[id];
  const bool is_local = IsLocal(variable);
  if (is_local ? known.owner == context.instance : known.id != Id::kNone) return known;
  return context.bindings[id] =
             is_local ? DeclareLocal(context, variable) : DeclareGlobal(context, variable);
}

Place ParameterPlace(const Context& context, const ast::Variable& variable,
                     const Binding& binding) {
  Place place = context.instance->parameters[binding.parameter - 1];
  place.qualifiers.Add(variable.qualifiers.flags);
  place.relaxed = context.module[binding.id].flags.Has(ir::Flag::kRelaxed);
  return place;
}

}  // namespace

Place PlaceOf(Context& context, ast::VariableId id) {
  const ast::Variable& variable = context.tree[id];
  if (variable.storage() == Storage::kSpecConstant) {
    return Place::Of(LowerSpecConstant(context, id), variable.type);
  }
  if (variable.storage() == Storage::kConstant || variable.type == ast::kStringType) {
    return LowerPlace(context, variable.initializer);
  }
  if (IsHeapView(variable)) return HeapPlace(context, id);
  const Binding& binding = BindingOf(context, id, variable);
  if (binding.parameter != 0) return ParameterPlace(context, variable, binding);
  const ir::Inst& declared = context.module[binding.id];
  const ir::Inst& pointer = context.module[declared.type];
  return {.base = binding.id,
          .type = variable.type,
          .kind = Place::Kind::kMemory,
          .relaxed = declared.flags.Has(ir::Flag::kRelaxed),
          .rules = binding.rules,
          .qualifiers = variable.qualifiers.flags,
          .storage_class = static_cast<StorageClass>(pointer.word(0)),
          .pointee = pointer.id(1)};
}

void BindParameter(Context& context, ast::VariableId id, uint32_t index) {
  const ast::Variable& variable = context.tree[id];
  Place& passed = context.instance->parameters[index];
  passed.base = context.instance->function->parameters[index];
  if (passed.qualifiers.Has(Qualifier::kNonUniform)) MarkNonUniform(context, passed.base);
  if (passed.is_memory() || IsUsedAsPassed(context, variable)) {
    Describe(context, passed.base, variable);
    context.bindings[id] = {.id = passed.base, .parameter = index + 1, .owner = context.instance};
    return;
  }
  context.bindings[id] = DeclareLocal(context, variable);
  Place copy = PlaceOf(context, id);
  if (copy.relaxed) context.module[passed.base].flags.Add(ir::Flag::kRelaxed);
  Store(context, copy, passed.base);
}

Place PointedTo(const Context& context, Id pointer, ast::TypeId type) {
  const ir::Inst& pointer_type = context.module.TypeOf(pointer);
  return {.base = pointer,
          .type = type,
          .kind = Place::Kind::kMemory,
          .storage_class = static_cast<StorageClass>(pointer_type.word(0)),
          .pointee = pointer_type.id(1)};
}

Place NewTemporary(Context& context, ast::TypeId type) {
  return PointedTo(context, NewLocal(context, ValueType(context, type)), type);
}

}  // namespace shale::lower
