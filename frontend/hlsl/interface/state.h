// What is gathered about the interface while the source is read, for FinishUnit to settle.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/hlsl/context.h"
#include "middle/base/list.h"
#include "middle/base/store.h"
#include "middle/base/target.h"

namespace shale::hlsl {

struct Signature;

// What the name of a global stands for.
struct Global {
  enum class Kind : uint8_t { kVariable, kBlockMember, kView, kParts };

  Kind kind = Kind::kVariable;
  ast::TypeId type = ast::TypeId::kNone;  // As declared.
  ast::VariableId variable = ast::VariableId::kNone;
  uint32_t member = 0;
  std::span<const uint32_t> parts;  // The globals into which a struct or an array is split.
};

// A block whose members are declared one by one.
struct OpenBlock {
  explicit OpenBlock(Arena& arena) : members(arena) {}

  ast::VariableId variable = ast::VariableId::kNone;
  const Details* details = &kNoDetails;
  List<ast::Member> members;
};

// One declaration that needs a binding. Its variables take consecutive ones.
struct Descriptor {
  enum class Role : uint8_t {
    kResource,
    kLooseGlobals,
    kCounter,
    kResourceHeap,
    kSamplerHeap,
    kCounterHeap
  };

  Role role = Role::kResource;
  const Details* details = &kNoDetails;  // A counter has its buffer's.
  std::span<const ast::VariableId> variables;
};

// What is known about a variable that holds descriptors.
struct ResourceInfo {
  const Details* details = nullptr;
  ast::TypeId type = ast::TypeId::kNone;  // Of one element, as the source knows it.
  ast::VariableId counter = ast::VariableId::kNone;
  ast::VariableId wide = ast::VariableId::kNone;  // The same bytes as 64-bit words.
  bool in_heap = false;
};

// A use of a resource whose variable has another type than the source gives it. See views.h.
struct ResourceView {
  ast::ExprId expr = ast::ExprId::kNone;
  bool resolved = false;
};

// What using an operation asks of the entry points that reach it.
enum class StageNeed : uint8_t { kNothing, kDerivatives, kQuads, kOrderedAccess };

struct StageUse {
  ast::FunctionId function;
  SourceLoc loc;
  Stages stages;
  StageNeed need;
  std::string_view what;
};

// An operation that must be given a pixel shader's input variable, not a copy of its value.
struct InputUse {
  ast::ExprId placeholder;
  ast::VariableId parameter;
  std::span<const uint32_t> path;  // Members, from the parameter.
  bool per_vertex;                 // The placeholder is an array of three.
};

// The functions that stand for a stream type's methods. Their bodies come with the entry point.
struct StreamMethods {
  ast::TypeId type;
  ast::FunctionId append = ast::FunctionId::kNone;
  ast::FunctionId restart = ast::FunctionId::kNone;
};

// A type that `vk::ext_type_def` numbers.
struct DefinedType {
  uint32_t number;
  ast::TypeId type;
};

// A type that lies in memory. A struct may be defined after it is named so, and is checked last.
struct StoredType {
  SourceLoc loc;
  ast::TypeId type;
  ast::Packing packing;
};

// An argument that is not passed by value. See references.h.
struct PassedPlace {
  ast::FunctionId function;
  uint32_t index;
  ast::ExprId argument;
};

struct InterfaceState {
  explicit InterfaceState(Arena& arena)
      : globals(arena),
        open_buffers(arena),
        loose_globals(arena),
        descriptors(arena),
        resources(arena),
        heap_variables(arena),
        views(arena),
        stored_types(arena),
        passed_places(arena),
        atomic_parameters(arena),
        built_ins(arena),
        payloads(arena),
        payload_arrays(arena),
        defined_types(arena),
        stage_uses(arena),
        input_uses(arena),
        streams(arena),
        modes(arena) {}

  List<Global> globals;
  List<OpenBlock> open_buffers;
  OpenBlock loose_globals;
  List<Descriptor> descriptors;
  SideTable<ast::VariableId, ResourceInfo> resources;
  SideTable<ast::TypeId, ast::VariableId> heap_variables;
  List<ResourceView> views;
  List<StoredType> stored_types;
  List<PassedPlace> passed_places;
  SideTable<ast::VariableId, bool> atomic_parameters;
  List<ast::VariableId> built_ins;
  List<ast::VariableId> payloads;
  SideTable<ast::VariableId, ast::TypeId> payload_arrays;  // Of the parameters of nodes.
  List<DefinedType> defined_types;
  List<StageUse> stage_uses;
  List<InputUse> input_uses;
  List<StreamMethods> streams;
  List<ast::ExecutionMode> modes;  // Those that calls ask for.
  ast::VariableId push_constants = ast::VariableId::kNone;
  const Signature* task_outputs = nullptr;  // Of an NV amplification shader.
  ast::TypeId task_payload_type = ast::TypeId::kNone;
  const Attribute* loose_globals_binding = nullptr;
  bool splits_resources = false;  // Some global has been split into parts.
  bool passes_counters = false;   // Some counter is reached through a value, not by name.
  // Some member has `vk::offset`, or is a matrix that SPIR-V cannot lay out as it is declared.
  bool has_doubtful_members = false;
  bool uses_heaps = false;
  bool has_ray_queries = false;
};

inline InterfaceState& InterfaceOf(Context& context) {
  if (context.interface_state == nullptr)
    context.interface_state = context.arena.New<InterfaceState>(context.arena);
  return *context.interface_state;
}

// Adds a variable that is in no scope to the unit.
inline ast::VariableId AddGlobalVariable(Context& context, const ast::Variable& variable) {
  const ast::VariableId id = context.tree.variables.Add(variable);
  context.unit.globals.push_back(id);
  return id;
}

}  // namespace shale::hlsl
