#include "frontend/builtins/availability.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "frontend/builtins/extension.h"
#include "middle/base/diagnostics.h"
#include "middle/base/source_loc.h"
#include "middle/base/target.h"

namespace shale::builtins {
namespace {

using Text = std::string_view;
constexpr Warning<Text, Text> kExtensionUsed{"extension-used", "{0} uses {1}"};
constexpr Error<Text, Text> kWrongStage{"wrong-stage", "{0} is not available in {1} shaders"};
constexpr Error<Text, Text> kWrongTarget{"wrong-target", "{0} is not available {1}"};
constexpr Error<Text, Text, Text> kRemoved{"removed", "{0} was removed in version {1}{2}"};
constexpr Error<Text, Text> kNeeds{"needs-version-or-extension", "{0} needs {1}"};

std::string Quoted(Text what) {
  const bool is_one_word = what.find_first_of(" '") == Text::npos;
  return is_one_word ? "'" + std::string(what) + "'" : std::string(what);
}

std::string VersionName(uint32_t version, bool es) {
  return absl::StrCat(version, es && version > 100 ? " es" : "");
}

Text DescribeClient(Client client) {
  if (client == Client::kNone) return "unless compiling to SPIR-V";
  return client == Client::kVulkan ? "when compiling for Vulkan" : "when compiling for OpenGL";
}

// The versions and extensions that would provide a feature, or nothing if none would.
std::string Remedies(const Availability& feature, const Availability::Versions& versions,
                     const Dialect& dialect) {
  std::string text;
  const auto separator = [&] { return text.empty() ? "" : " or "; };
  if (versions.core != kNever) text = "version " + VersionName(versions.core, dialect.es);
  for (Extension extension : feature.extensions) {
    if (extension == Extension::kNone || versions.extended == kNever) break;
    const uint32_t offered = FirstVersion(extension, dialect.es);
    if (offered == 0) continue;
    absl::StrAppend(&text, separator(), std::string(NameOf(extension)));
    const uint32_t first = std::max<uint32_t>(offered, versions.extended);
    if (first > dialect.version)
      absl::StrAppend(&text, " with version ", VersionName(first, dialect.es));
  }
  return text;
}

}  // namespace

void Dialect::Set(Extension extension, Behavior behavior) {
  enabled.Set(extension, behavior != Behavior::kDisable);
  warned.Set(extension, behavior == Behavior::kWarn);
  if (extension == Extension::ARB_compatibility && behavior != Behavior::kDisable && !es)
    compatibility = true;
  for (const Implication& implication : ImplicationsOf(extension))
    Set(implication.implied, behavior);
}

void Dialect::SetAll(Behavior behavior) {
  for (Extension extension : AllExtensions()) {
    enabled.Set(extension, behavior != Behavior::kDisable && IsOffered(extension, version, es));
    warned.Set(extension, behavior == Behavior::kWarn);
  }
}

bool Dialect::CouldHave(const Availability& feature) const {
  if (!Admits(feature)) return false;
  if (IsCore(feature)) return true;
  return version >= VersionsOf(feature).extended &&
         std::ranges::any_of(feature.extensions, [&](Extension extension) {
           return extension != Extension::kNone && IsOffered(extension, version, es);
         });
}

Extension Dialect::Provider(const Availability& feature) const {
  Extension provider = Extension::kNone;
  if (version < VersionsOf(feature).extended) return provider;
  for (Extension extension : feature.extensions) {
    if (extension == Extension::kNone) break;
    if (!enabled.Has(extension)) continue;
    if (!warned.Has(extension)) return extension;
    provider = extension;
  }
  return provider;
}

bool Dialect::RequireExtension(const Availability& feature, Diagnostics& diagnostics, SourceLoc loc,
                               Text what) const {
  if (const Extension provider = Provider(feature);
      provider != Extension::kNone && Admits(feature)) {
    if (warned.Has(provider))
      diagnostics.Report(loc, kExtensionUsed, Quoted(what), NameOf(provider));
    return true;
  }
  const std::string subject = Quoted(what);
  const Availability::Versions& versions = VersionsOf(feature);
  if (!feature.stages.Has(stage)) {
    diagnostics.Report(loc, kWrongStage, subject, StageName(stage));
  } else if (!feature.clients.Has(client)) {
    diagnostics.Report(loc, kWrongTarget, subject, DescribeClient(client));
  } else if (IsRemoved(feature) && version >= versions.core) {
    diagnostics.Report(loc, kRemoved, subject, VersionName(versions.removed, es),
                       es ? "" : ", except from the compatibility profile");
  } else if (const std::string remedies = Remedies(feature, versions, *this);
             !remedies.empty() && !IsRemoved(feature)) {
    diagnostics.Report(loc, kNeeds, subject, remedies);
  } else {
    diagnostics.Report(loc, kWrongTarget, subject,
                       es ? "in this version of ESSL" : "in this version of desktop GLSL");
  }
  return false;
}

}  // namespace shale::builtins
