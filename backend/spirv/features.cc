#include "backend/spirv/features.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace shale::spirv {
namespace {

using grammar::Requirements;
using spv::Capability;

constexpr Error<uint32_t, uint32_t> kNeedsVersion{
    "spirv-version", "this needs SPIR-V 1.{0}, but the target is SPIR-V 1.{1}"};
constexpr Error<std::string_view> kExtensionNotAllowed{
    "spirv-extension", "this needs the extension {0}, which is not among those allowed"};

constexpr Error<std::string_view> kNotInVulkan{"spirv-capability", "Vulkan does not have {0}"};

// What the grammar does not record: the extensions that build on a later SPIR-V than 1.0,
using enum grammar::Extension;
struct ExtensionVersion {
  grammar::Extension extension;
  uint8_t first_minor;
};
constexpr ExtensionVersion kExtensionVersions[] = {
    {SPV_KHR_vulkan_memory_model, 3},
    {SPV_QCOM_cooperative_matrix_conversion, 3},
    {SPV_EXT_mesh_shader, 4},
    {SPV_EXT_shader_invocation_reorder, 4},
    {SPV_KHR_workgroup_memory_explicit_layout, 4},
    {SPV_NV_cluster_acceleration_structure, 4},
    {SPV_NV_linear_swept_spheres, 4},
    {SPV_NV_shader_invocation_reorder, 4},
    {SPV_QCOM_image_processing, 4},
    {SPV_QCOM_image_processing2, 4},
};

// and the capabilities of shading languages that Vulkan's appendix on SPIR-V leaves out.
struct OpenGlOnly {
  Capability capability;
  char description[20];
};
constexpr OpenGlOnly kOpenGlOnly[] = {{Capability::SampledRect, "rectangle textures"},
                                      {Capability::ImageRect, "rectangle images"},
                                      {Capability::AtomicStorage, "atomic counters"},
                                      {Capability::Float16ImageAMD, "16-bit texel types"}};

template <typename T>
bool Contains(const List<T>& list, T item) {
  return std::ranges::find(list, item) != list.end();
}

}  // namespace

Features::Features(Compilation& compilation, std::span<const std::string> allowed_extensions)
    : compilation_(compilation),
      allowed_extensions_(allowed_extensions),
      minor_version_((Raw(compilation.target.spirv) >> 8) & 0xff),
      capabilities_(compilation.arena),
      implied_(compilation.arena, 8),
      extensions_(compilation.arena),
      capability_choices_(compilation.arena),
      extension_choices_(compilation.arena) {}

bool Features::Has(Capability capability) const { return Contains(implied_, capability); }

void Features::Add(Capability capability) {
  if (Has(capability)) return;
  capabilities_.push_back(capability);
  Imply(capability);
  const auto* lacking = std::ranges::find(kOpenGlOnly, capability, &OpenGlOnly::capability);
  if (lacking != std::end(kOpenGlOnly) && compilation_.target.client == Client::kVulkan) {
    compilation_.diagnostics.Report(loc, kNotInVulkan, lacking->description);
  }
  // It is core SPIR-V, but only this extension brings it to shaders.
  if (capability == Capability::Groups) Add(SPV_AMD_shader_ballot);
  if (const grammar::Enumerant* known = grammar::Find(capability)) {
    RequireVersion(known->requirements, false);
  }
}

void Features::Imply(Capability capability) {
  if (Has(capability)) return;
  implied_.push_back(capability);
  const grammar::Enumerant* known = grammar::Find(capability);
  if (known == nullptr) return;
  for (const Capability other : known->requirements.capabilities()) Imply(other);
}

void Features::Add(std::string_view extension) {
  if (Contains(extensions_, extension)) return;
  extensions_.push_back(extension);
  if (!IsAllowed(extension)) compilation_.diagnostics.Report(loc, kExtensionNotAllowed, extension);
  for (const ExtensionVersion& row : kExtensionVersions) {
    if (row.first_minor > minor_version_ && grammar::NameOf(row.extension) == extension) {
      ReportVersion(row.first_minor);
    }
  }
}

void Features::ReportVersion(uint32_t needed_minor) {
  if (std::exchange(reported_version_, true)) return;
  compilation_.diagnostics.Report(loc, kNeedsVersion, needed_minor, minor_version_);
}

// "KHR" stands for all of Khronos' extensions.
bool Features::IsAllowed(std::string_view extension) const {
  return allowed_extensions_.empty() ||
         std::ranges::any_of(allowed_extensions_, [&](std::string_view allowed) {
           return allowed == extension || (allowed == "KHR" && extension.starts_with("SPV_KHR_"));
         });
}

void Features::RequireSome(const Requirements& requirements) {
  const std::span<const Capability> options = requirements.capabilities();
  if (options.size() == 1) {
    Add(options[0]);
  } else if (!options.empty() &&
             !std::ranges::any_of(options, [&](Capability c) { return Has(c); })) {
    Postpone(capability_choices_, requirements);
  }
  RequireVersion(requirements, !options.empty());
}

void Features::RequireVersion(const Requirements& requirements, bool has_other_way) {
  if (requirements.first_minor <= minor_version_) return;
  const std::span<const grammar::Extension> options = requirements.extensions();
  if (options.size() == 1) {
    Add(options[0]);
  } else if (!options.empty()) {
    Postpone(extension_choices_, requirements);
  } else if (!has_other_way && requirements.first_minor != Requirements::kNever) {
    ReportVersion(requirements.first_minor);
  }
}

void Features::Postpone(List<Choice>& choices, const Requirements& requirements) const {
  if (std::ranges::find(choices, &requirements, &Choice::requirements) == choices.end()) {
    choices.push_back({&requirements, loc});
  }
}

// Lowest for what most drivers have.
uint32_t Features::Cost(Capability capability) const {
  if (Has(capability)) return 0;
  if (capability == Capability::Kernel || capability == Capability::Addresses) return 6;
  const Requirements& requirements = grammar::Find(capability)->requirements;
  if (requirements.first_minor <= minor_version_) return 1;
  if (capability == Capability::RayQueryKHR) return 2;
  if (capability == Capability::MeshShadingEXT && minor_version_ < 4) return 5;
  if (requirements.extensions().empty()) return 5;
  const std::string_view extension = grammar::NameOf(requirements.extensions()[0]);
  return extension.starts_with("SPV_KHR_") || extension.starts_with("SPV_EXT_") ? 3 : 4;
}

uint32_t Features::Cost(grammar::Extension extension) const {
  const std::string_view name = grammar::NameOf(extension);
  if (Contains(extensions_, name)) return 0;
  if (!IsAllowed(name)) return 3;
  return name.starts_with("SPV_KHR_") ? 1 : 2;
}

void Features::Resolve() {
  const auto cost = [this](auto option) { return Cost(option); };
  for (const Choice& choice : capability_choices_) {
    loc = choice.loc;
    Add(std::ranges::min(choice.requirements->capabilities(), {}, cost));
  }
  for (const Choice& choice : extension_choices_) {
    loc = choice.loc;
    Add(std::ranges::min(choice.requirements->extensions(), {}, cost));
  }
}

}  // namespace shale::spirv
