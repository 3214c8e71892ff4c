#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "middle/ast/ids.h"
#include "middle/base/source_loc.h"

namespace shale::hlsl {

enum class AttributeKind : uint8_t {
  kUnknown,
  kIgnored,  // Known, and of no consequence for SPIR-V. Its arguments are not read.

  kBranch,
  kFlatten,
  kLoop,
  kUnroll,

  kDomain,
  kEarlyDepthStencil,
  kInstance,
  kMaxTessFactor,
  kMaxVertexCount,
  kNoInline,
  kNumThreads,
  kOutputControlPoints,
  kOutputTopology,
  kPartitioning,
  kPatchConstantFunc,
  kShader,
  kWaveOpsIncludeHelperLanes,
  kWaveSize,

  // Of work graphs.
  kAllowSparseNodes,
  kMaxRecords,
  kMaxRecordsSharedWith,
  kNodeArraySize,
  kNodeDispatchGrid,
  kNodeId,
  kNodeLaunch,
  kNodeMaxDispatchGrid,
  kNodeMaxRecursionDepth,
  kNodeShareInputOf,

  // In `vk::` or `spv::`, or given by `layout(...)`.
  kAliasedPointer,
  kBinding,
  kBuiltIn,
  kCombinedImageSampler,
  kConstantId,
  kCounterBinding,
  kDepthUnchanged,
  kEarlyAndLateTests,
  kExtBuiltinInput,
  kExtBuiltinOutput,
  kExtCapability,
  kExtDecorate,
  kExtDecorateId,
  kExtDecorateString,
  kExtExtension,
  kExtInstruction,
  kExtLiteral,
  kExtReference,
  kExtStorageClass,
  kExtTypeDef,
  kGlobalCbufferBinding,
  // Its argument is a string, also when it comes from `spv::format_rgba8` or `layout(rgba8)`.
  kImageFormat,
  kIndex,
  kInputAttachmentIndex,
  kLocation,
  kNonReadable,
  kNonWritable,
  kOffset,
  kPostDepthCoverage,
  kPushConstant,
  kShaderRecordExt,
  kShaderRecordNv,
  kSpvExecutionMode,
  kStencilRefGreaterEqualBack,
  kStencilRefGreaterEqualFront,
  kStencilRefLessEqualBack,
  kStencilRefLessEqualFront,
  kStencilRefUnchangedBack,
  kStencilRefUnchangedFront,

  // Given by `layout(...)` alone.
  kAlign,
  kComponent,
  kSet,
};

struct Attribute {
  AttributeKind kind = AttributeKind::kUnknown;
  SourceLoc loc = SourceLoc::kNone;
  std::string_view name;  // As written, without its namespace.
  // Strings and other expressions, none of which failed. Their number is unchecked.
  std::span<const ast::ExprId> arguments;
};

// `space` is empty for an attribute without a namespace, whose name may be in any case.
AttributeKind FindAttribute(std::string_view space, std::string_view name);

}  // namespace shale::hlsl
