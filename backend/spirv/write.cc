#include "backend/spirv/write.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backend/spirv/debug_writer.h"
#include "backend/spirv/function_writer.h"
#include "backend/spirv/interface.h"
#include "backend/spirv/limits.h"
#include "backend/spirv/mode_rules.h"
#include "backend/spirv/writer.h"
#include "middle/grammar/grammar.h"

namespace shale::spirv {
namespace {

using enum spv::Op;
using grammar::OperandKind;
using ir::Id;
using ir::Kind;
using ir::Literal;

// Khronos' registry of generators keeps 0 for tools that have no number.
constexpr uint32_t kGenerator = 0;

void WriteGlobals(Writer& writer) {
  for (const Id id : writer.module.globals()) {
    const Kind kind = writer.module[id].kind;
    if (kind == Kind::kType) {
      writer.WriteType(id);
    } else if (kind == Kind::kGlobal) {
      writer.WriteVariable(writer.globals, id);
    } else {
      writer.WriteRecord(kind == Kind::kImport   ? writer.imports
                         : kind == Kind::kString ? writer.sources
                                                 : writer.globals,
                         id);
    }
  }
}

// Functions without bodies come first.
void WriteFunctions(Writer& writer, DebugWriter* debug, InterfaceFinder& finder) {
  FunctionWriter function_writer(writer, debug);
  for (const bool with_body : {false, true}) {
    for (const ir::Function* function : writer.module.functions) {
      if (function->body.empty() == with_body) continue;
      function_writer.Write(*function);
      finder.AddFunction(*function);
    }
  }
}

void WriteEntryPoints(Writer& writer, InterfaceFinder& finder, Section& out) {
  const ir::Module& module = writer.module;
  List<ir::Operand> operands(module.arena(), 16);
  for (const ir::EntryPoint& entry : module.entry_points) {
    operands.clear();
    operands.append({Literal(entry.model), entry.function, ir::Operand::String(entry.name)});
    finder.Append(entry, operands);
    writer.encoder.Add(out, OpEntryPoint, 0, 0, operands.span());
  }
  for (const ir::EntryPoint& entry : module.entry_points) {
    for (const ir::ExecutionMode& mode : entry.modes) {
      const bool takes_ids = std::ranges::any_of(mode.operands, &ir::Operand::is_id);
      const spv::Op op = takes_ids ? OpExecutionModeId : OpExecutionMode;
      writer.features.Require(grammar::Find(op)->requirements);
      operands.clear();
      operands.append({entry.function, Literal(mode.mode)});
      operands.append(mode.operands);
      writer.encoder.Add(out, op, 0, 0, operands.span());
    }
  }
}

void WriteSourceNotes(Writer& writer, bool has_source) {
  const ir::Module& module = writer.module;
  if (writer.options.names) {
    if (!has_source && module.language != spv::SourceLanguage::Unknown) {
      writer.sources.Add(OpSource, {Raw(module.language), module.language_version});
    }
    for (const std::string_view extension : module.source_extensions) {
      writer.encoder.AddText(writer.sources, OpSourceExtension, {}, extension);
    }
  }
  if (module.compilation().target.spirv < SpirvVersion::k1_1) return;
  for (const std::string& process : writer.options.processes) {
    writer.encoder.AddText(writer.names, OpModuleProcessed, {}, process);
  }
}

void AddDeclaredFeatures(Writer& writer) {
  const ir::Module& module = writer.module;
  writer.features.Add(spv::Capability::Shader);
  if (module.entry_points.empty()) writer.features.Add(spv::Capability::Linkage);
  if (!module.entry_points.empty())
    writer.features.loc = module[module.entry_points[0].function].loc;
  for (const spv::Capability capability : module.capabilities) writer.features.Add(capability);
  for (const std::string_view extension : module.extensions) writer.features.Add(extension);
  writer.inference.AddEnumerant(OperandKind::kMemoryModel, Raw(module.memory_model));
  for (const ir::EntryPoint& entry : module.entry_points) writer.inference.AddEntryPoint(entry);
}

void WriteFeatures(Writer& writer, Section& out) {
  writer.inference.Finish();
  writer.features.Resolve();
  for (const spv::Capability capability : writer.features.capabilities()) {
    out.Add(OpCapability, {Raw(capability)});
  }
  for (const std::string_view extension : writer.features.extensions()) {
    writer.encoder.AddText(out, OpExtension, {}, extension);
  }
}

void WriteMemoryModel(Writer& writer) {
  const Features& features = writer.features;
  const spv::AddressingModel addressing =
      features.Has(spv::Capability::PhysicalStorageBufferAddresses)
          ? spv::AddressingModel::PhysicalStorageBuffer64
          : spv::AddressingModel::Logical;
  // SPIR-V allows the capability only together with the model.
  const spv::MemoryModel memory = features.Has(spv::Capability::VulkanMemoryModel)
                                      ? spv::MemoryModel::Vulkan
                                      : writer.module.memory_model;
  writer.imports.Add(OpMemoryModel, {Raw(addressing), Raw(memory)});
}

std::vector<uint32_t> Join(const Writer& writer, View<const Section*> sections) {
  const uint32_t header[] = {spv::MagicNumber, Raw(writer.module.compilation().target.spirv),
                             kGenerator, writer.encoder.bound(), 0};
  size_t size = std::size(header);
  for (const Section* section : sections) size += section->size();
  std::vector<uint32_t> words;
  words.reserve(size);
  words.insert(words.end(), std::begin(header), std::end(header));
  for (const Section* section : sections) {
    words.insert(words.end(), section->words().begin(), section->words().end());
  }
  return words;
}

}  // namespace

std::vector<uint32_t> Write(const ir::Module& module, const Options& options) {
  Diagnostics& diagnostics = module.compilation().diagnostics;
  const uint32_t errors = diagnostics.error_count();
  Writer writer(module, options);
  AddDeclaredFeatures(writer);
  WriteGlobals(writer);
  std::optional<DebugWriter> debug;
  if (options.lines || options.source_text || options.debug_info) debug.emplace(writer);
  InterfaceFinder finder(module, writer.encoder);
  WriteFunctions(writer, debug ? &*debug : nullptr, finder);
  if (debug) debug->Finish();
  WriteSourceNotes(writer, debug && debug->wrote_source());

  Section entry_points(module.arena(), 64);
  WriteEntryPoints(writer, finder, entry_points);
  Section features(module.arena(), 32);
  WriteFeatures(writer, features);
  WriteMemoryModel(writer);
  CheckLimits(module, writer.encoder);
  CheckModeRules(module);
  if (diagnostics.error_count() != errors) return {};
  return Join(writer, {&features, &writer.imports, &entry_points, &writer.sources, &writer.names,
                       &writer.decorations, &writer.globals, &writer.functions});
}

}  // namespace shale::spirv
