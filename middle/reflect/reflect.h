// What a host program must know to use a shader. The values own their data.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/target.h"

namespace shale::reflect {

struct Dimension {
  uint32_t length = 0;             // 0 if it is known only at run time.
  std::optional<uint32_t> stride;  // In a buffer.
  bool specialized = false;        // The length is a specialisation constant's default.
};

struct Type {
  std::string name;                   // Of an element, as the source language writes it.
  std::vector<Dimension> dimensions;  // Outermost first.
  std::optional<uint32_t> structure;  // An index into Module::structs.
  std::optional<uint32_t> matrix_stride;
  bool row_major = false;  // As the module is decorated, which for HLSL is the source's opposite.
};

struct Member {
  std::string name;
  Type type;
  std::optional<uint32_t> offset;  // This and the size are in bytes, and only in a buffer.
  std::optional<uint32_t> size;
  std::optional<uint32_t> location;
  std::string builtin;
};

// A struct appears once for each way in which it is laid out.
struct Struct {
  std::string name;
  std::optional<uint32_t> size;  // Without a last array that has no length.
  std::vector<Member> members;
};

struct StageVariable {
  std::string name;
  Type type;
  std::optional<uint32_t> location;
  std::optional<uint32_t> component;
  std::optional<uint32_t> index;
  std::string builtin;  // As SPIR-V names it.
};

// Vulkan's descriptor types, and OpenGL's other uniforms.
enum class ResourceKind : uint8_t {
  kSampler,
  kCombinedImageSampler,
  kSampledImage,
  kStorageImage,
  kUniformTexelBuffer,
  kStorageTexelBuffer,
  kUniformBuffer,
  kStorageBuffer,
  kInputAttachment,
  kAccelerationStructure,
  kTensor,
  kAtomicCounter,
  kPlainUniform,
};

struct Resource {
  std::string name;  // A block's own name, if it has no instance name.
  ResourceKind kind = ResourceKind::kSampler;
  Type type;
  uint32_t set = 0;
  uint32_t binding = 0;
  std::optional<uint32_t> location;  // In OpenGL.
  std::optional<uint32_t> input_attachment_index;
  bool used = false;  // By code that an entry point may run.
};

struct PushConstants {
  std::string name;
  Type type;
};

struct SpecializationConstant {
  std::string name;
  uint32_t id = 0;
  std::string type;
  uint32_t size = 0;          // In bytes.
  std::string default_value;  // As JSON writes it.
};

struct EntryPoint {
  std::string name;
  Stage stage = Stage::kVertex;
  std::vector<StageVariable> inputs;  // Built-in ones only if they are used.
  std::vector<StageVariable> outputs;
  std::optional<std::array<uint32_t, 3>> workgroup_size;
  std::array<std::optional<uint32_t>, 3> workgroup_size_ids;  // Of specialisation constants.
};

struct Module {
  std::vector<EntryPoint> entry_points;
  std::vector<Resource> resources;  // By set, then binding.
  std::vector<PushConstants> push_constants;
  std::vector<SpecializationConstant> specialization_constants;
  std::vector<Struct> structs;
};

// `unit` was linked without errors.
Module Reflect(const ast::Tree& tree, const ast::Unit& unit);

}  // namespace shale::reflect
