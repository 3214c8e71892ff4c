#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "middle/ast/ids.h"
#include "middle/base/arena.h"
#include "middle/base/flags.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/sources.h"
#include "middle/base/target.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::ast {

// The operands are kLiteral nodes, or else constant expressions for a mode that takes ids.
struct ExecutionMode {
  spv::ExecutionMode mode;
  SourceLoc loc = SourceLoc::kNone;
  std::span<const ExprId> operands;
};

struct EntryPoint {
  explicit EntryPoint(Arena& arena) : modes(arena), interface(arena) {}

  Stage stage = Stage::kVertex;
  bool nv_mesh_model = false;   // Task and mesh shaders have an NV and an EXT execution model.
  Symbol name = Symbol::kNone;  // In the module.
  FunctionId function =
      FunctionId::kNone;  // Takes and returns nothing. None if another unit has it.
  List<ExecutionMode> modes;
  // Constants or specialisation constants. None where it is not given, which means 1.
  std::array<ExprId, 3> workgroup_size{};
  // Where a unit has several entry points: the stage variables that are this one's alone.
  List<VariableId> interface;
};

// A transform feedback buffer's declared stride. The buffer may capture nothing.
struct FeedbackStride {
  uint32_t buffer;
  uint32_t stride;
  SourceLoc loc;
};

enum class Profile : uint8_t { kNone, kCore, kCompatibility, kEs };

// Choices that the source makes for the whole module.
enum class UnitFlag : uint8_t {
  kVulkanMemoryModel,
  kStorageBufferClass,  // Even before SPIR-V 1.3.
  kVariablePointers,
  kReplicatedComposites,
  kHasInlineSpirv,  // The module is only as valid as the user made it.
};

// One source file with its includes, or, after linking, all those of one stage.
struct Unit {
  explicit Unit(Arena& arena)
      : source_extensions(arena),
        globals(arena),
        initializers(arena),
        functions(arena),
        entry_points(arena),
        feedback_strides(arena),
        capabilities(arena),
        extensions(arena) {}

  // The source, for the tree dump, debug information and linking. Lowering does not depend on it.
  FileId file = FileId::kNone;
  spv::SourceLanguage language = spv::SourceLanguage::Unknown;
  uint32_t version = 0;
  Profile profile = Profile::kNone;
  List<std::string_view> source_extensions;

  Flags<UnitFlag> flags;
  List<VariableId> globals;    // In the order of their declarations.
  List<StmtId> initializers;   // Run, in order, before each entry point.
  List<FunctionId> functions;  // Those with bodies, in the order of their definitions.
  List<EntryPoint> entry_points;
  List<FeedbackStride> feedback_strides;

  // What the module must declare beyond what the writer can infer from its instructions. Where the
  // grammar offers a choice, the writer prefers these.
  List<spv::Capability> capabilities;
  List<std::string_view> extensions;
};

}  // namespace shale::ast
