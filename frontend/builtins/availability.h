// Where a feature of GLSL may be used: in which versions, with which extensions, in which stages.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "frontend/builtins/extension.h"
#include "middle/base/diagnostics.h"
#include "middle/base/flags.h"
#include "middle/base/source_loc.h"
#include "middle/base/target.h"

namespace shale::builtins {

using Clients = Flags<Client, uint8_t>;

inline constexpr Stages kAllStages = Stages::FromBits((1u << kStageCount) - 1);
inline constexpr Clients kAllClients = {Client::kNone, Client::kOpenGL, Client::kVulkan};
inline constexpr Clients kSpirvClients = {Client::kOpenGL, Client::kVulkan};
inline constexpr Clients kOpenGlClients = {Client::kNone, Client::kOpenGL};

// A version that never comes.
inline constexpr uint16_t kNever = 0xffff;

// Written as a chain, starting from Since, With or kEverywhere:
//
//   Since(400, 320).Or(ARB_gpu_shader5, OES_gpu_shader5).In(Stage::kFragment)
//   Since(110, 100).RemovedIn(140, 300)
//   With(EXT_ray_query).From(460, kNever)
struct Availability {
  struct Versions {
    uint16_t core = kNever;     // The first that needs no extension.
    uint16_t extended = 0;      // The first in which one of the extensions is enough.
    uint16_t removed = kNever;  // The first without it, the compatibility profile aside.
  };

  // Any one of these extensions provides it too.
  template <typename... Extensions>
  constexpr Availability Or(Extensions... more) const {
    Availability result = *this;
    uint32_t count = 0;
    while (extensions[count] != Extension::kNone) ++count;
    ((result.extensions[count++] = more), ...);
    return result;
  }
  // The extensions provide it only from these versions on.
  constexpr Availability From(uint16_t desktop_version, uint16_t es_version) const {
    Availability result = *this;
    result.desktop.extended = desktop_version;
    result.es.extended = es_version;
    return result;
  }
  constexpr Availability RemovedIn(uint16_t desktop_version, uint16_t es_version) const {
    Availability result = *this;
    result.desktop.removed = desktop_version;
    result.es.removed = es_version;
    return result;
  }
  constexpr Availability In(Stages only) const {
    Availability result = *this;
    result.stages = only;
    return result;
  }
  constexpr Availability For(Clients only) const {
    Availability result = *this;
    result.clients = only;
    return result;
  }

  Versions desktop;
  Versions es;
  Stages stages = kAllStages;
  Clients clients = kAllClients;
  std::array<Extension, 5> extensions{};  // Padded with kNone.
};

constexpr Availability Since(uint16_t desktop_version, uint16_t es_version) {
  return {.desktop = {.core = desktop_version}, .es = {.core = es_version}};
}
template <typename... Extensions>
constexpr Availability With(Extensions... extensions) {
  return Since(kNever, kNever).Or(extensions...);
}
inline constexpr Availability kEverywhere = Since(0, 0);

// Of `#extension`. `require` is kEnable, once the extension is known to be offered.
enum class Behavior : uint8_t { kDisable, kWarn, kEnable };

// The language that one shader is written in, at some point of its text.
struct Dialect {
  // Applies a directive, to the extensions that this one implies too.
  void Set(Extension extension, Behavior behavior);
  // Applies `#extension all`.
  void SetAll(Behavior behavior);

  bool Has(Extension extension) const { return enabled.Has(extension); }
  bool Has(const Availability& feature) const {
    return Admits(feature) && (IsCore(feature) || Provider(feature) != Extension::kNone);
  }
  // Whether this version has the feature, or would with an extension that it offers.
  bool CouldHave(const Availability& feature) const;

  // As Has, but reports why `what` is not available and what would make it so, or warns if
  // `#extension` asked for that. `what` is put in quotes if it is one word.
  bool Require(const Availability& feature, Diagnostics& diagnostics, SourceLoc loc,
               std::string_view what) const {
    return (Admits(feature) && IsCore(feature)) ||
           RequireExtension(feature, diagnostics, loc, what);
  }

  uint16_t version = 100;
  bool es = false;
  bool compatibility = false;  // By the profile, or by GL_ARB_compatibility.
  Stage stage = Stage::kVertex;
  Client client = Client::kVulkan;
  ExtensionSet enabled;  // With those that warn.
  ExtensionSet warned;

 private:
  const Availability::Versions& VersionsOf(const Availability& feature) const {
    return es ? feature.es : feature.desktop;
  }
  bool IsRemoved(const Availability& feature) const {
    return version >= VersionsOf(feature).removed && !compatibility;
  }
  bool Admits(const Availability& feature) const {
    return feature.stages.Has(stage) && feature.clients.Has(client) && !IsRemoved(feature);
  }
  bool IsCore(const Availability& feature) const { return version >= VersionsOf(feature).core; }
  // An enabled extension that provides the feature; if there is one, one that does not warn.
  Extension Provider(const Availability& feature) const;
  bool RequireExtension(const Availability& feature, Diagnostics& diagnostics, SourceLoc loc,
                        std::string_view what) const;
};

}  // namespace shale::builtins
