#include "backend/spirv/inference.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "middle/ir/effects.h"
#include "middle/ir/types.h"

namespace shale::spirv {
namespace {

using enum spv::Op;
using grammar::InstructionClass;
using grammar::OperandKind;
using ir::Id;
using ir::Inst;
using spv::BuiltIn;
using spv::Capability;
using spv::Dim;
using spv::ExecutionModel;
using spv::StorageClass;

// The operands of OpTypeImage.
struct ImageType {
  explicit ImageType(const Inst& type)
      : dim(static_cast<Dim>(type.word(1))),
        arrayed(type.word(3) != 0),
        multisampled(type.word(4) != 0),
        storage(type.word(5) == 2 && dim != Dim::SubpassData && dim != Dim::TileImageDataEXT),
        has_format(type.word(6) != Raw(spv::ImageFormat::Unknown)) {}

  Dim dim;
  bool arrayed;
  bool multisampled;
  bool storage;
  bool has_format;
};

// A block may declare these without their capabilities, which only using them needs.
bool IsOptional(BuiltIn builtin) {
  return builtin == BuiltIn::PointSize || builtin == BuiltIn::ClipDistance ||
         builtin == BuiltIn::CullDistance;
}

// Core instructions that need no more than the Shader capability, unless the module has certain
// types or variables. Each has a result just if it has a type.
constexpr spv::Op kPlainRanges[][2] = {
    {OpUndef, OpUndef},
    {OpConstantTrue, OpConstantComposite},
    {OpConstantNull, OpSpecConstantOp},
    {OpFunctionParameter, OpFunctionParameter},
    {OpFunctionCall, OpFunctionCall},
    {OpAccessChain, OpAccessChain},
    {OpVectorExtractDynamic, OpSampledImage},
    {OpImage, OpImage},
    {OpConvertFToU, OpQuantizeToF16},
    {OpBitcast, OpIsInf},
    {OpLogicalEqual, OpFwidth},
    {OpKill, OpUnreachable},
};

constexpr Inference::PlainSizes kPlainSizes = [] {
  Inference::PlainSizes sizes{};
  for (const auto& [first, last] : kPlainRanges) {
    for (uint32_t op = Raw(first); op <= Raw(last); ++op) sizes[op] = UINT8_MAX;
  }
  // Without a mask of memory operands.
  sizes[Raw(OpLoad)] = 2;
  sizes[Raw(OpStore)] = 3;
  return sizes;
}();

}  // namespace

Inference::Inference(const ir::Module& module, Features& features)
    : module_(module),
      features_(features),
      small_types_(module, features),
      models_(module.arena()),
      plain_sizes_(kPlainSizes) {}

bool Inference::HasModel(ExecutionModel model) const {
  return std::ranges::count(models_, model) != 0;
}

void Inference::AddEntryPoint(const ir::EntryPoint& entry_point) {
  features_.loc = module_[entry_point.function].loc;
  if (!HasModel(entry_point.model)) models_.push_back(entry_point.model);
  AddEnumerant(OperandKind::kExecutionModel, Raw(entry_point.model));
  for (const ir::ExecutionMode& mode : entry_point.modes) {
    AddEnumerant(OperandKind::kExecutionMode, Raw(mode.mode));
  }
}

void Inference::AddEnumerant(OperandKind kind, uint32_t value) {
  if (const grammar::Enumerant* known = grammar::Find(kind, value)) {
    features_.Require(known->requirements);
  }
}

void Inference::AddInstruction(Id id, const grammar::Instruction& rule) {
  const Inst& inst = module_[id];
  if (inst.loc != SourceLoc::kNone) features_.loc = inst.loc;
  features_.Require(rule.requirements);
  if (inst.kind == ir::Kind::kType) return AddType(id);
  small_types_.AddUse(inst);
  if (inst.op() == OpExtInst) {
    if (Interpolates(module_, inst)) features_.Add(Capability::InterpolationFunction);
    return;
  }
  // Inline SPIR-V may have operands of any type, and names the capabilities that these need.
  if (!inst.flags.Has(ir::Flag::kUserWritten)) AddByTypes(inst, rule);
  // The grammar lists these as choices, but the operation decides, or both are needed.
  const std::span<const Capability> listed = rule.requirements.capabilities();
  if (listed.size() > 1 && listed.back() == Capability::RayTracingMotionBlurNV) {
    for (const Capability capability : listed) features_.Add(capability);
  } else if (listed.size() > 1 && listed[0] == Capability::GroupNonUniformArithmetic &&
             inst.size > 1 && inst.data[1].word() <= Raw(spv::GroupOperation::ExclusiveScan)) {
    features_.Add(listed[0]);
  }
  Operands operands = inst.operands();
  AddOperands(rule.operands(), operands);
}

void Inference::AddByTypes(const Inst& inst, const grammar::Instruction& rule) {
  switch (inst.op()) {
    case OpAccessChain:
    case OpInBoundsAccessChain:
      return AddAccessChain(inst);
    case OpExtInstImport:
      return AddImport(inst);
    case OpDot:
      if (module_.ScalarKindOf(inst.type) == ScalarKind::kBFloat16) {
        features_.Add(Capability::BFloat16DotProductKHR);
      }
      return;
    case OpImageRead:
    case OpImageSparseRead:
    case OpImageWrite:
      return AddImageAccess(inst);
    case OpImageGather:
    case OpImageSparseGather:
      if (inst.size > 3 &&
          (inst.word(3) & Raw(spv::ImageOperandsMask::Bias | spv::ImageOperandsMask::Lod)) != 0) {
        features_.Add(Capability::ImageGatherBiasLodAMD);
      }
      return;
    case OpTraceRayKHR:
    case OpTraceRayMotionNV:
      return AddFlags(OperandKind::kRayFlags, inst.id(1));
    case OpRayQueryInitializeKHR:
    case OpHitObjectTraceRayNV:
    case OpHitObjectTraceRayMotionNV:
    case OpHitObjectTraceRayEXT:
    case OpHitObjectTraceRayMotionEXT:
    case OpHitObjectTraceReorderExecuteEXT:
    case OpHitObjectTraceMotionReorderExecuteEXT:
      return AddFlags(OperandKind::kRayFlags, inst.id(2));
    default:
      if (rule.category == InstructionClass::kAtomic) AddAtomic(inst);
      if (inst.op() >= OpSDot && inst.op() <= OpSUDotAccSat) AddDotProduct(inst);
      return;
  }
}

void Inference::AddOperands(std::span<const grammar::Operand> rules, Operands& operands) {
  for (const grammar::Operand& rule : rules) {
    if (operands.empty() || rule.quantifier == grammar::Quantifier::kAny) return;
    AddOperand(rule.kind, operands);
  }
}

void Inference::AddOperand(OperandKind kind, Operands& operands) {
  const ir::Operand operand = operands.front();
  operands = operands.subspan(1);
  if (operand.is_id()) {
    if (kind == OperandKind::kIdScope) AddScope(operand.id());
    // Barriers name atomic counters whether or not the client has any.
    if (kind == OperandKind::kIdMemorySemantics) {
      AddFlags(OperandKind::kMemorySemantics, operand.id(),
               Raw(spv::MemorySemanticsMask::AtomicCounterMemory));
    }
    return;
  }
  const auto add = [&](uint32_t value) {
    const grammar::Enumerant* known = grammar::Find(kind, value);
    if (known == nullptr) return;
    features_.Require(known->requirements);
    AddOperands(known->parameters(), operands);
  };
  const grammar::Category category = grammar::CategoryOf(kind);
  if (category == grammar::Category::kBitEnum) {
    for (uint32_t bits = operand.word(); bits != 0; bits &= bits - 1) add(bits & -bits);
  } else if (category == grammar::Category::kValueEnum &&
             (kind != OperandKind::kGroupOperation ||
              operand.word() > Raw(spv::GroupOperation::ExclusiveScan))) {
    add(operand.word());
  }
}

void Inference::AddScope(Id id) {
  const std::optional<ScalarBits> scope = module_.ScalarValue(id);
  if (!scope) return;
  AddEnumerant(OperandKind::kScope, static_cast<uint32_t>(*scope));
  if (scope == Raw(spv::Scope::Device) && module_.memory_model == spv::MemoryModel::Vulkan) {
    features_.Add(Capability::VulkanMemoryModelDeviceScope);
  }
}

void Inference::AddFlags(OperandKind kind, Id id, uint32_t ignored) {
  const auto flags = static_cast<uint32_t>(module_.ScalarValue(id).value_or(0));
  for (uint32_t rest = flags & ~ignored; rest != 0; rest &= rest - 1)
    AddEnumerant(kind, rest & -rest);
}

void Inference::AddType(Id id) {
  const Inst& type = module_[id];
  if (type.loc != SourceLoc::kNone) features_.loc = type.loc;
  small_types_.AddType(id);
  switch (type.op()) {
    case OpTypeInt:
      if (type.word(0) == 64) features_.Add(Capability::Int64);
      return;
    case OpTypeFloat:
      if (type.word(0) == 64) features_.Add(Capability::Float64);
      if (type.size == 1) return;
      AddEnumerant(OperandKind::kFPEncoding, type.word(1));
      LookAtEach(OpDot);
      return;
    case OpTypeVector:
      if (type.word(1) > 4) features_.Add(Capability::LongVectorEXT);
      return;
    case OpTypeImage:
      return AddImageType(type);
    case OpTypePointer:
    case OpTypeUntypedPointerKHR:
      has_physical_pointers_ |= type.word(0) == Raw(StorageClass::PhysicalStorageBuffer);
      // The first classes need nothing that a shader lacks.
      if (type.word(0) > Raw(StorageClass::Function))
        AddEnumerant(OperandKind::kStorageClass, type.word(0));
      return;
    case OpTypeBufferEXT:
      return AddEnumerant(OperandKind::kStorageClass, type.word(0));
    case OpTypeCooperativeMatrixKHR: {
      const std::optional<ScalarKind> kind = module_.ScalarKindOf(type.id(0));
      if (kind == ScalarKind::kBFloat16) features_.Add(Capability::BFloat16CooperativeMatrixKHR);
      if (kind == ScalarKind::kFloatE4M3 || kind == ScalarKind::kFloatE5M2) {
        features_.Add(Capability::Float8CooperativeMatrixEXT);
      }
      return;
    }
    default:
      return;
  }
}

void Inference::AddImageType(const Inst& type) {
  const ImageType image(type);
  const auto add = [&](Capability sampled, Capability storage) {
    features_.Add(image.storage ? storage : sampled);
  };
  if (image.dim == Dim::Dim1D) {
    add(Capability::Sampled1D, Capability::Image1D);
  } else if (image.dim == Dim::Rect) {
    add(Capability::SampledRect, Capability::ImageRect);
  } else if (image.dim == Dim::Buffer) {
    add(Capability::SampledBuffer, Capability::ImageBuffer);
  } else if (image.dim == Dim::Cube && image.arrayed) {
    add(Capability::SampledCubeArray, Capability::ImageCubeArray);
  } else {
    AddEnumerant(OperandKind::kDim, Raw(image.dim));
  }
  if (image.multisampled && image.storage) {
    features_.Add(Capability::StorageImageMultisample);
    if (image.arrayed) features_.Add(Capability::ImageMSArray);
  }
  if (image.has_format) AddEnumerant(OperandKind::kImageFormat, type.word(6));
  const ScalarKind kind = module_.ScalarKindOf(type.id(0)).value_or(ScalarKind::kFloat);
  if (IsInteger(kind) && BitsOf(kind) == 64) features_.Add(Capability::Int64ImageEXT);
  if (kind == ScalarKind::kFloat16) features_.Add(Capability::Float16ImageAMD);
}

void Inference::AddVariable(const Inst& variable) {
  small_types_.AddVariable(variable);
  if (variable.kind != ir::Kind::kGlobal) return;
  if (variable.loc != SourceLoc::kNone) features_.loc = variable.loc;
  const Id pointee = module_[variable.type].id(1);
  const auto storage_class = static_cast<StorageClass>(variable.word(0));
  if (WithoutArrays(module_, pointee) != pointee &&
      (storage_class == StorageClass::UniformConstant || storage_class == StorageClass::Uniform ||
       storage_class == StorageClass::StorageBuffer)) {
    LookAtEach(OpAccessChain);
  }
  if (module_[pointee].op() == OpTypeRuntimeArray)
    features_.Add(Capability::RuntimeDescriptorArray);
  if (storage_class == StorageClass::Workgroup &&
      module_.HasDecoration(WithoutArrays(module_, pointee), spv::Decoration::Block)) {
    features_.Add(Capability::WorkgroupMemoryExplicitLayoutKHR);
  }
}

void Inference::AddAnnotation(const ir::Annotation& annotation) {
  const bool of_member = annotation.op == OpMemberDecorate ||
                         annotation.op == OpMemberDecorateString ||
                         annotation.op == OpMemberDecorateIdEXT;
  if (annotation.op != OpDecorate && annotation.op != OpMemberDecorate) {
    features_.Require(grammar::Find(annotation.op)->requirements);
  }
  Operands operands = annotation.operands.subspan(of_member ? 1 : 0);
  const uint32_t decoration = operands[0].word();
  if (decoration == Raw(spv::Decoration::BuiltIn)) {
    const auto builtin = static_cast<BuiltIn>(operands[1].word());
    const bool waits = of_member && IsOptional(builtin);
    if (!waits) return AddBuiltIn(builtin);
    has_optional_builtins_ = true;
    return LookAtEach(OpAccessChain);
  }
  const uint64_t bit = decoration < 64 ? uint64_t{1} << decoration : 0;
  if ((seen_decorations_ & bit) == 0) AddOperand(OperandKind::kDecoration, operands);
  seen_decorations_ |= bit;
}

void Inference::AddBuiltIn(BuiltIn builtin) {
  const bool tessellates = HasModel(ExecutionModel::TessellationControl) ||
                           HasModel(ExecutionModel::TessellationEvaluation);
  if (builtin == BuiltIn::PointSize) {
    if (HasModel(ExecutionModel::Geometry)) features_.Add(Capability::GeometryPointSize);
    if (tessellates) features_.Add(Capability::TessellationPointSize);
  } else if ((builtin == BuiltIn::Layer || builtin == BuiltIn::ViewportIndex) &&
             (tessellates || HasModel(ExecutionModel::Vertex))) {
    if (module_.compilation().target.spirv < SpirvVersion::k1_5) {
      features_.Add(Capability::ShaderViewportIndexLayerEXT);
    } else {
      features_.Add(builtin == BuiltIn::Layer ? Capability::ShaderLayer
                                              : Capability::ShaderViewportIndex);
    }
  }
  AddEnumerant(OperandKind::kBuiltIn, Raw(builtin));
}

void Inference::AddAccessChain(const Inst& chain) {
  const Inst& base = module_[chain.id(0)];
  const Inst& pointer = module_[base.type];
  if (pointer.op() != OpTypePointer || chain.size < 2) return;
  const auto storage_class = static_cast<StorageClass>(pointer.word(0));
  if (storage_class != StorageClass::Input && storage_class != StorageClass::Output) {
    if (base.kind != ir::Kind::kOperation && !module_[chain.id(1)].is_constant()) {
      AddDescriptorIndex(chain, base);
    }
    return;
  }
  if (!has_optional_builtins_) return;
  Id block = pointer.id(1);
  uint32_t position = 1;
  for (; module_[block].op() == OpTypeArray; ++position) block = module_[block].id(0);
  if (module_[block].op() != OpTypeStruct || position >= chain.size) return;
  const std::optional<ScalarBits> member = module_.ScalarValue(chain.id(position));
  module_.ForEachAnnotation(block, [&](const ir::Annotation& annotation) {
    const std::span<const ir::Operand> operands = annotation.operands;
    if (annotation.op == OpMemberDecorate && operands[0].word() == member &&
        operands[1] == ir::Literal(spv::Decoration::BuiltIn)) {
      AddBuiltIn(static_cast<BuiltIn>(operands[2].word()));
    }
  });
}

void Inference::AddDescriptorIndex(const Inst& chain, const Inst& variable) {
  const Inst& pointer = module_[variable.type];
  const auto storage_class = static_cast<StorageClass>(pointer.word(0));
  Id element = WithoutArrays(module_, pointer.id(1));
  if (element == pointer.id(1)) return;
  const bool non_uniform = chain.flags.Has(ir::Flag::kNonUniform);
  if (storage_class == StorageClass::Uniform || storage_class == StorageClass::StorageBuffer) {
    if (!non_uniform) return;
    const bool is_uniform = storage_class == StorageClass::Uniform &&
                            module_.HasDecoration(element, spv::Decoration::Block);
    return features_.Add(is_uniform ? Capability::UniformBufferArrayNonUniformIndexing
                                    : Capability::StorageBufferArrayNonUniformIndexing);
  }
  if (storage_class != StorageClass::UniformConstant) return;
  if (module_[element].op() == OpTypeSampledImage) element = module_[element].id(0);
  if (module_[element].op() == OpTypeSampler && non_uniform) {
    features_.Add(Capability::SampledImageArrayNonUniformIndexing);
  }
  if (module_[element].op() != OpTypeImage) return;
  const ImageType image(module_[element]);
  const auto add = [&](Capability dynamic, Capability divergent) {
    if (dynamic != Capability::Max) features_.Add(dynamic);
    if (non_uniform) features_.Add(divergent);
  };
  if (image.dim == Dim::SubpassData) {
    add(Capability::InputAttachmentArrayDynamicIndexing,
        Capability::InputAttachmentArrayNonUniformIndexing);
  } else if (image.dim != Dim::Buffer) {
    add(Capability::Max, image.storage ? Capability::StorageImageArrayNonUniformIndexing
                                       : Capability::SampledImageArrayNonUniformIndexing);
  } else if (image.storage) {
    add(Capability::StorageTexelBufferArrayDynamicIndexing,
        Capability::StorageTexelBufferArrayNonUniformIndexing);
  } else {
    add(Capability::UniformTexelBufferArrayDynamicIndexing,
        Capability::UniformTexelBufferArrayNonUniformIndexing);
  }
}

void Inference::AddImageAccess(const Inst& inst) {
  const Inst& type = module_.TypeOf(inst.id(0));
  if (type.op() != OpTypeImage) return;
  const ImageType image(type);
  if (!image.storage || image.has_format) return;
  features_.Add(inst.op() == OpImageWrite ? Capability::StorageImageWriteWithoutFormat
                                          : Capability::StorageImageReadWithoutFormat);
}

void Inference::AddAtomic(const Inst& inst) {
  const Id type = inst.type != Id::kNone ? inst.type : module_[inst.id(inst.size - 1)].type;
  const ScalarKind kind = module_.ScalarKindOf(type).value_or(ScalarKind::kUint);
  if (module_[type].op() == OpTypeVector) return features_.Add(Capability::AtomicFloat16VectorNV);
  if (IsInteger(kind) && BitsOf(kind) == 64) features_.Add(Capability::Int64Atomics);
  // Each of these lists its capabilities for 16, 32 and 64 bits, in that order.
  if (inst.op() == OpAtomicFAddEXT || inst.op() == OpAtomicFMinEXT ||
      inst.op() == OpAtomicFMaxEXT) {
    features_.Add(grammar::Find(inst.op())->requirements.capabilities()[BitsOf(kind) / 32]);
  }
  const Inst& pointer = module_.TypeOf(inst.id(0));
  if (pointer.word(0) == Raw(StorageClass::AtomicCounter) && inst.op() != OpAtomicLoad &&
      inst.op() != OpAtomicIIncrement && inst.op() != OpAtomicIDecrement) {
    features_.Add(Capability::AtomicStorageOps);
  }
}

void Inference::AddDotProduct(const Inst& inst) {
  const Inst& type = module_.TypeOf(inst.id(0));
  if (type.op() == OpTypeInt) return features_.Add(Capability::DotProductInput4x8BitPacked);
  const bool is_four_bytes =
      type.op() == OpTypeVector && type.word(1) == 4 && module_[type.id(0)].word(0) == 8;
  features_.Add(is_four_bytes ? Capability::DotProductInput4x8Bit : Capability::DotProductInputAll);
}

void Inference::AddImport(const Inst& inst) {
  const Compilation& compilation = module_.compilation();
  const std::string_view name = compilation.names.Text(inst.data[0].string());
  if (name.starts_with("SPV_")) features_.Add(name);
  if (name.starts_with("NonSemantic.") && compilation.target.spirv < SpirvVersion::k1_6) {
    features_.Add("SPV_KHR_non_semantic_info");
  }
}

}  // namespace shale::spirv
