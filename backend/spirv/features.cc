#include "backend/spirv/features.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace shale::spirv {
namespace {

using grammar::Requirements;
using spv::Capability;

constexpr Error<uint32_t, uint32_t> kNeedsVersion{
    "spirv-version", "this needs SPIR-V 1.{0}, but the target is SPIR-V 1.{1}"};
constexpr Error<std::string_view> kExtensionNotAllowed{
    "spirv-extension", "this needs the extension {0}, which is not among those allowed"};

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
  } else if (!has_other_way && requirements.first_minor != Requirements::kNever &&
             !reported_version_) {
    compilation_.diagnostics.Report(loc, kNeedsVersion, requirements.first_minor, minor_version_);
    reported_version_ = true;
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
