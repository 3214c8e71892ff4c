#include "frontend/hlsl/attributes.h"

#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "middle/base/name_table.h"

namespace shale::hlsl {
namespace {

struct AttributeRow {
  std::string_view name;  // In lower case.
  AttributeKind kind;
};

constexpr AttributeRow kPlain[] = {
    {"allow_uav_condition", AttributeKind::kIgnored},
    {"branch", AttributeKind::kBranch},
    {"call", AttributeKind::kIgnored},
    {"clipplanes", AttributeKind::kIgnored},
    {"domain", AttributeKind::kDomain},
    {"earlydepthstencil", AttributeKind::kEarlyDepthStencil},
    {"fastopt", AttributeKind::kIgnored},
    {"flatten", AttributeKind::kFlatten},
    {"forcecase", AttributeKind::kIgnored},
    {"instance", AttributeKind::kInstance},
    {"loop", AttributeKind::kLoop},
    {"maxtessfactor", AttributeKind::kMaxTessFactor},
    {"maxvertexcount", AttributeKind::kMaxVertexCount},
    {"noinline", AttributeKind::kNoInline},
    {"numthreads", AttributeKind::kNumThreads},
    {"outputcontrolpoints", AttributeKind::kOutputControlPoints},
    {"outputtopology", AttributeKind::kOutputTopology},
    {"partitioning", AttributeKind::kPartitioning},
    {"patchconstantfunc", AttributeKind::kPatchConstantFunc},
    {"raypayload", AttributeKind::kIgnored},
    {"rootsignature", AttributeKind::kIgnored},
    {"shader", AttributeKind::kShader},
    {"unroll", AttributeKind::kUnroll},
    {"waveopsincludehelperlanes", AttributeKind::kWaveOpsIncludeHelperLanes},
    {"wavesize", AttributeKind::kWaveSize},

    {"allowsparsenodes", AttributeKind::kAllowSparseNodes},
    {"maxrecords", AttributeKind::kMaxRecords},
    {"maxrecordspernode", AttributeKind::kIgnored},
    {"maxrecordssharedwith", AttributeKind::kMaxRecordsSharedWith},
    {"nodearraysize", AttributeKind::kNodeArraySize},
    {"nodedispatchgrid", AttributeKind::kNodeDispatchGrid},
    {"nodeid", AttributeKind::kNodeId},
    {"nodeisprogramentry", AttributeKind::kIgnored},
    {"nodelaunch", AttributeKind::kNodeLaunch},
    {"nodelocalrootargumentstableindex", AttributeKind::kIgnored},
    {"nodemaxdispatchgrid", AttributeKind::kNodeMaxDispatchGrid},
    {"nodemaxrecursiondepth", AttributeKind::kNodeMaxRecursionDepth},
    {"nodeshareinputof", AttributeKind::kNodeShareInputOf},
    {"nodetrackrwinputsharing", AttributeKind::kIgnored},
    {"unboundedsparsenodes", AttributeKind::kAllowSparseNodes},
};
constexpr NameTable kPlainTable(kPlain);

constexpr AttributeRow kVulkan[] = {
    {"aliased_pointer", AttributeKind::kAliasedPointer},
    {"binding", AttributeKind::kBinding},
    {"builtin", AttributeKind::kBuiltIn},
    {"combinedimagesampler", AttributeKind::kCombinedImageSampler},
    {"constant_id", AttributeKind::kConstantId},
    {"counter_binding", AttributeKind::kCounterBinding},
    {"depth_unchanged", AttributeKind::kDepthUnchanged},
    {"early_and_late_tests", AttributeKind::kEarlyAndLateTests},
    {"ext_builtin_input", AttributeKind::kExtBuiltinInput},
    {"ext_builtin_output", AttributeKind::kExtBuiltinOutput},
    {"ext_capability", AttributeKind::kExtCapability},
    {"ext_decorate", AttributeKind::kExtDecorate},
    {"ext_decorate_id", AttributeKind::kExtDecorateId},
    {"ext_decorate_string", AttributeKind::kExtDecorateString},
    {"ext_extension", AttributeKind::kExtExtension},
    {"ext_instruction", AttributeKind::kExtInstruction},
    {"ext_literal", AttributeKind::kExtLiteral},
    {"ext_reference", AttributeKind::kExtReference},
    {"ext_storage_class", AttributeKind::kExtStorageClass},
    {"ext_type_def", AttributeKind::kExtTypeDef},
    {"global_cbuffer_binding", AttributeKind::kGlobalCbufferBinding},
    {"image_format", AttributeKind::kImageFormat},
    {"index", AttributeKind::kIndex},
    {"input_attachment_index", AttributeKind::kInputAttachmentIndex},
    {"location", AttributeKind::kLocation},
    {"nonreadable", AttributeKind::kNonReadable},
    {"nonwritable", AttributeKind::kNonWritable},
    {"offset", AttributeKind::kOffset},
    {"post_depth_coverage", AttributeKind::kPostDepthCoverage},
    {"push_constant", AttributeKind::kPushConstant},
    {"shader_record_ext", AttributeKind::kShaderRecordExt},
    {"shader_record_nv", AttributeKind::kShaderRecordNv},
    {"spvexecutionmode", AttributeKind::kSpvExecutionMode},
    {"stencil_ref_greater_equal_back", AttributeKind::kStencilRefGreaterEqualBack},
    {"stencil_ref_greater_equal_front", AttributeKind::kStencilRefGreaterEqualFront},
    {"stencil_ref_less_equal_back", AttributeKind::kStencilRefLessEqualBack},
    {"stencil_ref_less_equal_front", AttributeKind::kStencilRefLessEqualFront},
    {"stencil_ref_unchanged_back", AttributeKind::kStencilRefUnchangedBack},
    {"stencil_ref_unchanged_front", AttributeKind::kStencilRefUnchangedFront},
};
constexpr NameTable kVulkanTable(kVulkan);

}  // namespace

AttributeKind FindAttribute(std::string_view space, std::string_view name) {
  const std::string lower = absl::AsciiStrToLower(std::string(name));
  const AttributeRow* row = nullptr;
  if (space.empty()) row = kPlainTable.Find(lower);
  if (space == "vk" || space == "spv") row = kVulkanTable.Find(lower);
  return row != nullptr ? row->kind : AttributeKind::kUnknown;
}

}  // namespace shale::hlsl
