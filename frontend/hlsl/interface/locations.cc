#include "frontend/hlsl/interface/locations.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/hlsl/interface/attribute_values.h"
#include "middle/layout/locations.h"

namespace shale::hlsl {
namespace {

using ast::kUnset;
using layout::kMostLocations;
using Kind = AttributeKind;

constexpr Error<std::string_view> kRepeatedSemantic{"semantic-repeated",
                                                    "the semantic '{0}' is used more than once"};
constexpr Error<uint32_t, std::string_view> kLocationTaken{
    "location-taken", "location {0} is already taken by '{1}'"};
constexpr Error<std::string_view> kPartlyPlaced{
    "locations-partly-given", "'{0}' needs 'vk::location', because others beside it have one"};
constexpr Error<> kIndexMisplaced{
    "index-misplaced", "'vk::index' must be 0 or 1, on a pixel shader's output at location 0"};
constexpr Error<std::string_view> kLocationTooHigh{"location-too-high",
                                                   "the location of '{0}' is out of range"};

constexpr Error<std::string_view> kBadComponent{
    "component-misplaced", "'{0}' does not fit in its location from that component on"};

constexpr uint32_t kComponents = 4;  // Of one location.
// Larger values, and those past this many locations, are not packed. No device has so many.
constexpr uint32_t kMostPacked = 128;

class LocationAssigner {
 public:
  LocationAssigner(Signature& signature, bool output)
      : context_(signature.context),
        stage_(signature.stage),
        output_(output),
        leaves_(context_.arena, signature.leaves.size()),
        placed_(context_.arena) {
    for (Leaf& leaf : signature.leaves) {
      if (leaf.kind.output == output && !leaf.kind.per_task) leaves_.push_back(&leaf);
    }
  }

  void Run() {
    if (context_.follows_dxc()) CheckSemantics();
    leaves_.resize(std::remove_if(leaves_.begin(), leaves_.end(),
                                  [](const Leaf* leaf) { return leaf->is_builtin(); }) -
                   leaves_.begin());
    uint32_t next = 0;
    for (const Leaf* leaf : leaves_) {
      CheckIndex(*leaf);
      CheckComponent(*leaf);
      if (Count(*leaf) == kMostLocations) context_.Report(leaf->loc, kLocationTooHigh, leaf->name);
      if (leaf->location == kUnset) continue;
      Take(*leaf);
      if (!context_.follows_dxc() && !leaf->placed_by_attribute)
        next = std::max(next, leaf->location + Count(*leaf));
    }
    const bool must_all_be_placed =
        context_.follows_dxc() && std::ranges::any_of(leaves_, &Leaf::placed_by_attribute);
    Order();
    if (context_.options.pack_stage_variables && placed_.empty()) return Pack();
    for (Leaf* leaf : leaves_) {
      if (leaf->location != kUnset) continue;
      if (must_all_be_placed) return context_.Report(leaf->loc, kPartlyPlaced, leaf->name);
      leaf->location = next;
      while (const Leaf* other = Collision(*leaf)) leaf->location = other->location + Count(*other);
      next = leaf->location + Count(*leaf);
    }
  }

 private:
  uint32_t Count(const Leaf& leaf) const {
    return std::min(layout::LocationCount(context_.types, leaf.type), kMostLocations);
  }

  const ast::Type& ElementOf(const Leaf& leaf) const {
    return context_.types[context_.types.Unwrapped(context_.types.WithoutArrays(leaf.type))];
  }
  // How many components one of its scalars takes, and one of its vectors.
  uint32_t ScalarWidth(const Leaf& leaf) const {
    return BitsOf(ElementOf(leaf).scalar) == 64 ? 2 : 1;
  }
  uint32_t Width(const Leaf& leaf) const {
    const ast::Type& element = ElementOf(leaf);
    return ScalarWidth(leaf) * (element.count == 1 ? element.columns : element.count);
  }
  static uint32_t FirstComponent(const Leaf& leaf) {
    return leaf.component == kUnset ? 0 : leaf.component;
  }

  // A matrix without a component takes whole locations.
  uint32_t EndComponent(const Leaf& leaf) const {
    return leaf.component == kUnset && ElementOf(leaf).is_matrix()
               ? kComponents
               : FirstComponent(leaf) + Width(leaf);
  }

  void CheckComponent(const Leaf& leaf) {
    if (leaf.component != kUnset && (uint64_t{leaf.component} + Width(leaf) > kComponents ||
                                     leaf.component % ScalarWidth(leaf) != 0))
      context_.Report(leaf.loc, kBadComponent, leaf.name);
  }

  // As DXC does: each value goes into the first locations that have room left, or else new ones.
  void Pack() {
    std::array<uint32_t, kMostPacked> used{};
    uint32_t next = 0;
    for (Leaf* leaf : leaves_) {
      const uint32_t count = Count(*leaf);
      uint32_t component = 0;
      leaf->location = next;
      for (uint32_t at = 0; at + count <= std::min(next, kMostPacked); ++at) {
        const uint32_t most = std::ranges::max(std::span(used).subspan(at, count));
        const uint32_t first = most + most % ScalarWidth(*leaf);
        if (first + Width(*leaf) > kComponents) continue;
        leaf->location = at;
        component = first;
        break;
      }
      if (Width(*leaf) <= kComponents) leaf->component = component;
      next = std::max(next, leaf->location + count);
      for (uint32_t at = leaf->location; at < std::min(leaf->location + count, kMostPacked); ++at)
        used[at] = component + Width(*leaf);
    }
  }

  void CheckSemantics() {
    for (size_t i = 1; i < leaves_.size(); ++i) {
      const Leaf& leaf = *leaves_[i];
      const auto repeats = [&](const Leaf* earlier) {
        return earlier->semantic == leaf.semantic && earlier->kind.stream == leaf.kind.stream &&
               earlier->kind.of_patch_function == leaf.kind.of_patch_function &&
               earlier->kind.per_patch == leaf.kind.per_patch && earlier->builtin == leaf.builtin;
      };
      const bool may_repeat =
          leaf.semantic.empty() || (leaf.is_builtin() && stage_ == Stage::kCompute);
      if (!may_repeat && std::ranges::any_of(leaves_.span().first(i), repeats))
        context_.Report(leaf.loc, kRepeatedSemantic, leaf.semantic);
    }
  }

  // DXC sorts what passes from a hull to a domain shader, since the two list it differently.
  void Order() {
    const Stage sorted_stage = output_ ? Stage::kTessControl : Stage::kTessEvaluation;
    if (context_.options.alphabetical_locations ||
        (context_.follows_dxc() && stage_ == sorted_stage)) {
      std::ranges::stable_sort(leaves_, {}, &Leaf::semantic);
    } else if (stage_ == sorted_stage) {
      std::ranges::stable_sort(leaves_, {}, &Leaf::follows_control_points);
    }
  }

  uint32_t IndexOf(const Leaf& leaf) const {
    const uint32_t index = NumberOf(context_, *leaf.details, Kind::kIndex);
    return index == kUnset ? 0 : index;
  }

  void CheckIndex(const Leaf& leaf) {
    if (leaf.details->Find(Kind::kIndex) != nullptr &&
        (stage_ != Stage::kFragment || !output_ || leaf.location != 0 || IndexOf(leaf) > 1)) {
      context_.Report(leaf.loc, kIndexMisplaced);
    }
  }

  const Leaf* Collision(const Leaf& leaf) const {
    for (const Leaf* other : placed_) {
      if (leaf.location < other->location + Count(*other) &&
          other->location < leaf.location + Count(leaf) && IndexOf(*other) == IndexOf(leaf) &&
          FirstComponent(leaf) < EndComponent(*other) &&
          FirstComponent(*other) < EndComponent(leaf)) {
        return other;
      }
    }
    return nullptr;
  }

  void Take(const Leaf& leaf) {
    if (leaf.location >= kMostLocations)
      return context_.Report(leaf.loc, kLocationTooHigh, leaf.name);

    if (const Leaf* other = Collision(leaf)) {
      return context_.Report(leaf.loc, kLocationTaken, std::max(leaf.location, other->location),
                             other->name);
    }
    placed_.push_back(&leaf);
  }

  Context& context_;
  Stage stage_;
  bool output_;
  List<Leaf*> leaves_;
  List<const Leaf*> placed_;  // By the source.
};

}  // namespace

void AssignLocations(Signature& signature) {
  LocationAssigner(signature, /*output=*/false).Run();
  LocationAssigner(signature, /*output=*/true).Run();
}

}  // namespace shale::hlsl
