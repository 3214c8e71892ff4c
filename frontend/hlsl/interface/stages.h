// What the body of a function needs from the stage that runs it.
#pragma once

#include <string_view>

#include "frontend/hlsl/context.h"
#include "frontend/hlsl/interface/state.h"
#include "middle/base/flags.h"
#include "middle/base/target.h"

namespace shale::hlsl {

inline constexpr Stages kGroupStages = {Stage::kCompute, Stage::kTask, Stage::kMesh};
inline constexpr Stages kRayStages = {Stage::kRayGeneration, Stage::kIntersection,
                                      Stage::kAnyHit,        Stage::kClosestHit,
                                      Stage::kMiss,          Stage::kCallable};
inline constexpr Stages kAllStages = Stages::FromBits((1u << kStageCount) - 1);

// Notes that the current function uses `what`, which only `stages` have. It is an error only if an
// entry point of another stage reaches the function.
void RequireStage(Context& context, SourceLoc loc, Stages stages, std::string_view what,
                  StageNeed need = StageNeed::kNothing);

// Reports what `function` and its callees use that `stage` lacks, and returns what they need.
Flags<StageNeed> CheckStageUses(Context& context, ast::FunctionId function, Stage stage);

// The variable for a built-in value, which is made on first use. If it exists already, it may have
// another integer type than `type`.
ast::VariableId BuiltInVariable(Context& context, spv::BuiltIn builtin, ast::Storage storage,
                                ast::TypeId type, Symbol name = Symbol::kNone);

// The variable through which values of this type pass to another shader, such as a ray's payload.
ast::VariableId VariableFor(Context& context, ast::Storage storage, ast::TypeId type);

// Whether the options let the module use an extension, and whether they name it.
bool AllowsExtension(const Options& options, std::string_view name);
bool NamesExtension(const Options& options, std::string_view name);

// Whether the NV extensions are used in place of SPV_EXT_mesh_shader and SPV_KHR_ray_tracing.
bool UsesNvMeshShaders(const Context& context);
bool UsesNvRayTracing(const Context& context);

}  // namespace shale::hlsl
