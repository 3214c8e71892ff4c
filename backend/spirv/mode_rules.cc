#include "backend/spirv/mode_rules.h"

#include <algorithm>
#include <cstdint>

#include "middle/base/diagnostics.h"

namespace shale::spirv {
namespace {

using enum spv::Op;
using ir::Inst;
using Mode = spv::ExecutionMode;
using Model = spv::ExecutionModel;

constexpr Error<uint64_t, const char*, uint32_t> kTooManyOutputs{
    "mesh-output-count", "this outputs {0} {1}, but the shader declares at most {2}"};
constexpr Error<> kRepacks{
    "reconvergence-repack",
    "this may regroup invocations, so its shader cannot have maximal reconvergence"};

void ForEachInstruction(const ir::Module& module, auto visit) {
  for (const ir::Function* function : module.functions) {
    for (const ir::Id id : function->body) visit(module[id]);
  }
}

// VUID-RuntimeSpirv-MeshEXT-07332 and -07333.
void CheckMeshCount(const ir::Module& module, Mode limit, uint32_t operand, const char* what) {
  uint32_t most = 0;
  for (const ir::EntryPoint& entry : module.entry_points) {
    const auto* mode = std::ranges::find(entry.modes, limit, &ir::ExecutionMode::mode);
    if (mode != entry.modes.end() && !mode->operands.empty())
      most = std::max(most, mode->operands[0].word());
  }
  ForEachInstruction(module, [&](const Inst& inst) {
    if (inst.op() != OpSetMeshOutputsEXT) return;
    const ScalarBits count = module.ScalarValue(inst.id(operand)).value_or(0);
    if (count > most)
      module.compilation().diagnostics.Report(inst.loc, kTooManyOutputs, count, what, most);
  });
}

bool ReconvergesRays(const ir::EntryPoint& entry) {
  return entry.model >= Model::RayGenerationKHR && entry.model <= Model::CallableKHR &&
         std::ranges::count(entry.modes, Mode::MaximallyReconvergesKHR, &ir::ExecutionMode::mode) !=
             0;
}

// VUID-StandaloneSpirv-MaximallyReconvergesKHR-09565.
void CheckRepacking(const ir::Module& module) {
  constexpr spv::Op kRepacking[] = {OpTraceRayKHR,
                                    OpTraceRayMotionNV,
                                    OpReorderThreadWithHintNV,
                                    OpReorderThreadWithHitObjectNV,
                                    OpReorderThreadWithHintEXT,
                                    OpReorderThreadWithHitObjectEXT,
                                    OpHitObjectReorderExecuteShaderEXT,
                                    OpHitObjectTraceReorderExecuteEXT,
                                    OpHitObjectTraceMotionReorderExecuteEXT,
                                    OpReportIntersectionKHR,
                                    OpExecuteCallableKHR};
  ForEachInstruction(module, [&](const Inst& inst) {
    if (std::ranges::count(kRepacking, inst.op()) != 0)
      module.compilation().diagnostics.Report(inst.loc, kRepacks);
  });
}

}  // namespace

void CheckModeRules(const ir::Module& module) {
  if (std::ranges::count(module.entry_points, Model::MeshEXT, &ir::EntryPoint::model) != 0) {
    CheckMeshCount(module, Mode::OutputVertices, 0, "vertices");
    CheckMeshCount(module, Mode::OutputPrimitivesEXT, 1, "primitives");
  }
  if (std::ranges::any_of(module.entry_points, ReconvergesRays)) CheckRepacking(module);
}

}  // namespace shale::spirv
