#include "middle/reflect/json.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "middle/base/store.h"
#include "middle/base/target.h"
#include "middle/reflect/reflect.h"
#include "nlohmann/json.hpp"

namespace shale::reflect {
namespace {

using Json = nlohmann::ordered_json;

// In the order of ResourceKind.
constexpr char kKindNames[][24] = {"sampler",
                                   "combined_image_sampler",
                                   "sampled_image",
                                   "storage_image",
                                   "uniform_texel_buffer",
                                   "storage_texel_buffer",
                                   "uniform_buffer",
                                   "storage_buffer",
                                   "input_attachment",
                                   "acceleration_structure",
                                   "tensor",
                                   "atomic_counter",
                                   "plain_uniform"};

// What does not apply is left out.
void Put(Json& object, const char* key, const std::optional<uint32_t>& value) {
  if (value) object[key] = *value;
}
void Put(Json& object, const char* key, const std::string& text) {
  if (!text.empty()) object[key] = text;
}

template <typename Item>
Json ListOf(std::span<const Item> items, Json (*describe)(const Item&)) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(describe(item));
  return list;
}

Json OfDimension(const Dimension& dimension) {
  Json object = {{"length", dimension.length}};
  Put(object, "stride", dimension.stride);
  if (dimension.specialized) object["specialized"] = true;
  return object;
}

Json Named(const std::string& name, const Type& type) {
  Json object = {{"name", name}, {"type", type.name}};
  Put(object, "struct", type.structure);
  if (!type.dimensions.empty()) object["array"] = ListOf<Dimension>(type.dimensions, OfDimension);
  Put(object, "matrix_stride", type.matrix_stride);
  if (type.matrix_stride) object["row_major"] = type.row_major;
  return object;
}

Json OfMember(const Member& member) {
  Json object = Named(member.name, member.type);
  Put(object, "offset", member.offset);
  Put(object, "size", member.size);
  Put(object, "location", member.location);
  Put(object, "builtin", member.builtin);
  return object;
}

Json OfStruct(const Struct& structure) {
  Json object = {{"name", structure.name}};
  Put(object, "size", structure.size);
  object["members"] = ListOf<Member>(structure.members, OfMember);
  return object;
}

Json OfStageVariable(const StageVariable& variable) {
  Json object = Named(variable.name, variable.type);
  Put(object, "location", variable.location);
  Put(object, "component", variable.component);
  Put(object, "index", variable.index);
  Put(object, "builtin", variable.builtin);
  return object;
}

Json OfEntryPoint(const EntryPoint& entry_point) {
  Json object = {{"name", entry_point.name}, {"stage", StageName(entry_point.stage)}};
  if (entry_point.workgroup_size) {
    object["workgroup_size"] = *entry_point.workgroup_size;
    for (const std::optional<uint32_t>& id : entry_point.workgroup_size_ids)
      object["workgroup_size_ids"].push_back(id ? Json(*id) : Json());
  }
  object["inputs"] = ListOf<StageVariable>(entry_point.inputs, OfStageVariable);
  object["outputs"] = ListOf<StageVariable>(entry_point.outputs, OfStageVariable);
  return object;
}

Json OfResource(const Resource& resource) {
  Json object = Named(resource.name, resource.type);
  object["kind"] = kKindNames[Raw(resource.kind)];
  if (resource.kind != ResourceKind::kPlainUniform) {
    object["set"] = resource.set;
    object["binding"] = resource.binding;
  }
  Put(object, "location", resource.location);
  Put(object, "input_attachment_index", resource.input_attachment_index);
  object["used"] = resource.used;
  return object;
}

Json OfPushConstants(const PushConstants& block) { return Named(block.name, block.type); }

Json OfConstant(const SpecializationConstant& constant) {
  return {{"name", constant.name},
          {"type", constant.type},
          {"id", constant.id},
          {"size", constant.size},
          {"default", Json::parse(constant.default_value, nullptr, /*allow_exceptions=*/false)}};
}

Json OfModule(const Module& module) {
  return {{"entry_points", ListOf<EntryPoint>(module.entry_points, OfEntryPoint)},
          {"resources", ListOf<Resource>(module.resources, OfResource)},
          {"push_constants", ListOf<PushConstants>(module.push_constants, OfPushConstants)},
          {"specialization_constants",
           ListOf<SpecializationConstant>(module.specialization_constants, OfConstant)},
          {"structs", ListOf<Struct>(module.structs, OfStruct)}};
}

}  // namespace

std::string ToJson(std::span<const Module> modules) {
  const Json root = {{"modules", ListOf(modules, OfModule)}};
  return root.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n';
}

}  // namespace shale::reflect
