#include "middle/linker/locations.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/ast/unit.h"
#include "middle/base/diagnostics.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/scalar.h"
#include "middle/base/target.h"
#include "middle/layout/locations.h"
#include "middle/linker/feedback.h"
#include "middle/linker/interface.h"
#include "middle/linker/slots.h"

namespace shale::linker {
namespace {

using ast::Qualifier;
using ast::Storage;

constexpr Error<Symbol> kMissingLocation{
    "missing-location",
    "'{0}' needs a 'layout(location = n)', unless locations are mapped automatically"};
constexpr Error<Symbol, uint32_t, Symbol> kOverlap{"location-overlap",
                                                   "'{0}' takes location {1}, which '{2}' has"};
constexpr Error<Symbol, uint32_t, Symbol> kBadAliasing{
    "location-aliasing",
    "'{0}' shares location {1} with '{2}', so they must agree in scalar type and interpolation"};

constexpr Error<uint32_t> kTooManyLocations{
    "limit-locations", "the inputs and outputs take more locations than the limit of {0}"};

constexpr uint32_t kAllComponents = 0xf;

struct Claim {
  Storage space;  // Locations in different spaces are unrelated.
  uint32_t order;
  Slot slot;

  uint64_t end() const { return uint64_t{slot.first} + slot.count; }
};

bool IsTileImage(const ast::Qualifiers& qualifiers) {
  return qualifiers.storage_class == spv::StorageClass::TileImageEXT;
}

// Nothing where locations may overlap.
std::optional<Storage> SpaceOf(const ast::Tree& tree, const ast::Unit& unit,
                               const ast::Variable& variable) {
  switch (const Storage storage = variable.storage()) {
    case Storage::kInput:
      // GLSL 4.60, 4.4.1: desktop OpenGL lets vertex inputs alias.
      if (IsStage(unit, Stage::kVertex) && unit.profile != ast::Profile::kEs &&
          tree.compilation.target.client != Client::kVulkan) {
        return std::nullopt;
      }
      return storage;
    case Storage::kIncomingRayPayload:
      return Storage::kRayPayload;
    case Storage::kIncomingCallableData:
      return Storage::kCallableData;
    case Storage::kOther:
      return IsTileImage(variable.qualifiers) ? std::optional(storage) : std::nullopt;
    case Storage::kBuffer:
      return std::nullopt;
    default:
      return storage;
  }
}

// The components that a claim has at one of its locations, as a mask.
uint32_t ComponentsAt(const ast::Tree& tree, const Claim& claim, uint32_t location) {
  const bool is_varying = claim.space == Storage::kInput || claim.space == Storage::kOutput;
  if (!is_varying || !tree[tree.types.WithoutArrays(claim.slot.type)].is_numeric())
    return kAllComponents;
  const uint32_t count = layout::ComponentCount(tree.types, claim.slot.type);
  if (count > 4) return count == 6 && (location - claim.slot.first) % 2 == 1 ? 0x3 : kAllComponents;
  const uint32_t first =
      claim.slot.qualifiers->component == ast::kUnset ? 0 : claim.slot.qualifiers->component % 4;
  return ((1u << count) - 1) << first;
}

// GLSL 4.60, 4.4.1: location aliasing.
bool MayAlias(const ast::Tree& tree, const Slot& a, const Slot& b) {
  constexpr ast::QualifierSet kCompared = {Qualifier::kFlat, Qualifier::kNoPerspective,
                                           Qualifier::kCentroid, Qualifier::kSample,
                                           Qualifier::kPatch};
  const ScalarKind x = tree[tree.types.WithoutArrays(a.type)].scalar;
  const ScalarKind y = tree[tree.types.WithoutArrays(b.type)].scalar;
  return IsFloat(x) == IsFloat(y) && BitsOf(x) == BitsOf(y) &&
         (a.qualifiers->flags & kCompared) == (b.qualifiers->flags & kCompared);
}

void ReportConflict(const ast::Tree& tree, Error<Symbol, uint32_t, Symbol> error, const Claim& a,
                    const Claim& b, uint32_t location) {
  const Slot& earlier = a.order < b.order ? a.slot : b.slot;
  const Slot& later = a.order < b.order ? b.slot : a.slot;
  tree.compilation.diagnostics.Report(later.loc, error, later.name, location, earlier.name);
  tree.compilation.diagnostics.Report(earlier.loc, kDeclaredHere, earlier.name);
}

// `second` starts within `first`. Returns whether they may both stand.
bool CheckPair(const ast::Tree& tree, const Claim& first, const Claim& second) {
  const auto index = [](const Claim& claim) {
    return claim.slot.qualifiers->index == ast::kUnset ? 0 : claim.slot.qualifiers->index;
  };
  if (index(first) != index(second)) return true;
  uint32_t location = second.slot.first;
  const auto collides = [&] {
    return (ComponentsAt(tree, first, location) & ComponentsAt(tree, second, location)) != 0;
  };
  // The patterns repeat after two locations.
  if (!collides() && location + uint64_t{1} < std::min(first.end(), second.end())) ++location;
  if (!collides() && MayAlias(tree, first.slot, second.slot)) return true;

  ReportConflict(tree, collides() ? kOverlap : kBadAliasing, first, second, location);
  return false;
}

// Sweeps upwards, keeping the claims that reach the current location. Those never collide, so they
// are few.
void CheckOverlaps(const ast::Tree& tree, List<Claim>& claims) {
  std::ranges::sort(claims, {}, [](const Claim& claim) {
    return std::tuple(claim.space, claim.slot.first, claim.order);
  });
  List<const Claim*> open(tree.compilation.arena);
  for (const Claim& claim : claims) {
    bool stands = true;
    size_t kept = 0;
    for (const Claim* other : open) {
      if (other->space != claim.space || other->end() <= claim.slot.first) continue;
      if (stands && !CheckPair(tree, *other, claim)) {
        if (other->order > claim.order) continue;
        stands = false;
      }
      open[kept++] = other;
    }
    open.resize(kept);
    if (stands) open.push_back(&claim);
  }
}

// GL_EXT_shader_tile_image: a tile image reads what the output at its location writes.
void CheckTileImages(const ast::Tree& tree, const List<Claim>& claims) {
  const auto class_of = [&](const Claim& claim) {
    return ClassOf(tree[tree.types.WithoutArrays(claim.slot.type)].scalar);
  };
  for (const Claim& image : claims) {
    if (!IsTileImage(*image.slot.qualifiers)) continue;
    const Claim* output = std::ranges::find_if(claims, [&](const Claim& claim) {
      return claim.space == Storage::kOutput && claim.slot.first < image.end() &&
             image.slot.first < claim.end() && class_of(claim) != class_of(image);
    });
    if (output != claims.end())
      ReportConflict(tree, kBadAliasing, image, *output,
                     std::max(image.slot.first, output->slot.first));
  }
}

}  // namespace

void CheckLocations(const ast::Tree& tree, const ast::Unit& unit, bool required) {
  List<Claim> claims(tree.compilation.arena, unit.globals.size());
  uint64_t total = 0;
  for (const ast::VariableId id : unit.globals) {
    const ast::Variable& variable = tree[id];
    if (IsUserVarying(tree, variable)) total += CountLocations(tree, unit, variable);
    if (total > layout::kMostLocations) {
      return tree.compilation.diagnostics.ReportFatal(variable.loc, kTooManyLocations,
                                                      layout::kMostLocations);
    }
    if (!HasLocation(tree, variable)) {
      // Inline SPIR-V may decorate it in ways that are not known here.
      if (required && IsUserVarying(tree, variable) && variable.qualifiers.decorations.empty())
        tree.compilation.diagnostics.Report(variable.loc, kMissingLocation,
                                            LinkName(tree, variable));
    } else if (const std::optional<Storage> space = SpaceOf(tree, unit, variable)) {
      ForEachSlot(tree, unit, variable,
                  [&](const Slot& slot) { claims.push_back({*space, claims.size(), slot}); });
    }
  }
  CheckOverlaps(tree, claims);
  CheckTileImages(tree, claims);
  CheckFeedbackOverlaps(tree, unit);
}

}  // namespace shale::linker
