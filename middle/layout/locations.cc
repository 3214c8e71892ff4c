#include "middle/layout/locations.h"

#include <algorithm>
#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/type.h"
#include "middle/ast/types.h"
#include "middle/base/scalar.h"

namespace shale::layout {
namespace {

// Far above any limit, and low enough that a location can be added to it.
constexpr uint64_t kSaturated = 1u << 30;

// Adds up `OfLeaf` over the elements and members of a type.
template <typename OfLeaf>
class LeafSum {
 public:
  LeafSum(const ast::Types& types, OfLeaf of_leaf) : types_(types), of_leaf_(of_leaf) {}

  uint32_t Of(ast::TypeId id) {
    id = types_.Unwrapped(id);
    const ast::Type& type = types_[id];
    uint64_t count = 0;
    if (type.is_array()) {
      count = uint64_t{std::max(type.count, 1u)} * Of(type.element);
    } else if (type.is_struct()) {
      for (const ast::Member& member : types_.Members(id)) count += OfMember(member);
    } else {
      count = of_leaf_(type);
    }
    return static_cast<uint32_t>(std::min(count, kSaturated));
  }

 private:
  // Structs that each hold several of the one before would otherwise take exponential time.
  uint32_t OfMember(const ast::Member& member) {
    const ast::TypeId id = PerVertexType(types_, member.type, member.qualifiers);
    if (!types_[types_.WithoutArrays(id)].is_struct()) return Of(id);
    if (const auto found = known_.find(id); found != known_.end()) return found->second;
    const uint32_t count = Of(id);
    return known_[id] = count;
  }

  const ast::Types& types_;
  OfLeaf of_leaf_;
  absl::flat_hash_map<ast::TypeId, uint32_t> known_;
};

uint32_t ComponentsOfColumn(const ast::Type& type) {
  if (type.kind == ast::TypeKind::kPointer) return 2;
  if (!type.is_numeric()) return 1;
  const uint32_t count = type.count == 1 ? type.columns : type.count;  // One row makes a vector.
  return BitsOf(type.scalar) == 64 ? 2 * count : count;
}

}  // namespace

ast::TypeId PerVertexType(const ast::Types& types, ast::TypeId type,
                          const ast::Qualifiers& qualifiers) {
  for (const ast::Qualifier arrayed :
       {ast::Qualifier::kArrayedPerVertex, ast::Qualifier::kPerView}) {
    if (qualifiers.Has(arrayed) && types[type].is_array()) type = types[type].element;
  }
  return type;
}

uint32_t LocationCount(const ast::Types& types, ast::TypeId type, bool wide_vectors_take_one) {
  return LeafSum(types,
                 [wide_vectors_take_one](const ast::Type& leaf) {
                   const uint32_t columns = leaf.count == 1 ? 1 : leaf.columns;
                   return wide_vectors_take_one ? columns
                                                : columns * ((ComponentsOfColumn(leaf) + 3) / 4);
                 })
      .Of(type);
}

uint32_t ComponentCount(const ast::Types& types, ast::TypeId type) {
  return ComponentsOfColumn(types[types.Unwrapped(types.WithoutArrays(type))]);
}

uint32_t ElementCount(const ast::Types& types, ast::TypeId type) {
  uint64_t count = 1;
  for (; types[type].is_array(); type = types[type].element)
    count = std::min(count * std::max(types[type].count, 1u), kSaturated);
  return static_cast<uint32_t>(count);
}

uint32_t UniformLocationCount(const ast::Types& types, ast::TypeId type) {
  return LeafSum(types, [](const ast::Type&) { return 1u; }).Of(type);
}

}  // namespace shale::layout
