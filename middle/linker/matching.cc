#include "middle/linker/matching.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/queries.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/ast/unit.h"
#include "middle/base/diagnostics.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"
#include "middle/linker/interface.h"

namespace shale::linker {
namespace {

using ast::kUnset;
using ast::Qualifier;
using ast::Qualifiers;
using ast::TypeId;

constexpr Error<Symbol, std::string_view, std::string_view> kTypeDiffers{
    "link-type", "'{0}' is of type '{1}' here, but '{2}' in another shader"};
constexpr Error<Symbol, const char*> kDiffers{
    "link-mismatch", "'{0}' differs in its {1} from the one in another shader"};
constexpr Error<Symbol, uint32_t, uint32_t> kIndexTooHigh{
    "link-array-size", "'{0}' has {1} elements in one shader, but another uses element {2}"};

struct LayoutValue {
  uint32_t Qualifiers::* field;
  char name[24];
  bool crosses_stages;  // It must agree between an output and an input.
};
constexpr LayoutValue kLayoutValues[] = {
    {&Qualifiers::location, "location", true},
    {&Qualifiers::component, "component", true},
    {&Qualifiers::index, "index", false},
    {&Qualifiers::binding, "binding", false},
    {&Qualifiers::set, "set", false},
    {&Qualifiers::offset, "offset", false},
    {&Qualifiers::constant_id, "constant_id", false},
    {&Qualifiers::input_attachment_index, "input_attachment_index", false},
    {&Qualifiers::xfb_offset, "xfb_offset", false},
    {&Qualifiers::xfb_stride, "xfb_stride", false},
};

class TypeComparison {
 public:
  explicit TypeComparison(const ast::Tree& tree) : tree_(tree) {}

  bool Same(TypeId a, TypeId b) {
    if (a == b) return true;
    const ast::Type& x = tree_[a];
    const ast::Type& y = tree_[b];
    if (x.kind != y.kind || x.count != y.count) return false;
    if (x.is_array()) return Same(x.element, y.element);
    if (x.kind == ast::TypeKind::kWrapper)
      return tree_.types.WrapperOf(a).name == tree_.types.WrapperOf(b).name;
    // Chains of buffer references can be endless, so their blocks are known by name.
    if (x.is_buffer_reference() && tree_[x.element].is_struct() && tree_[y.element].is_struct())
      return tree_.types.StructOf(x.element).name == tree_.types.StructOf(y.element).name;
    if (!x.is_struct() || tree_.types.StructOf(a).name != tree_.types.StructOf(b).name)
      return false;
    // The first difference ends the comparison, so a pair that is met again was alike.
    return !seen_.emplace(a, b).second ||
           std::ranges::equal(tree_.types.Members(a), tree_.types.Members(b),
                              [&](const ast::Member& m, const ast::Member& n) {
                                return m.name == n.name && Same(m.type, n.type);
                              });
  }

 private:
  const ast::Tree& tree_;
  absl::flat_hash_set<std::pair<TypeId, TypeId>> seen_;
};

// A variable or a member.
struct Declaration {
  Symbol name;
  TypeId& type;
  Qualifiers& qualifiers;
  SourceLoc loc;
};

Declaration Of(ast::Member& member) {
  return {member.name, member.type, member.qualifiers, member.loc};
}

class Reconciler {
 public:
  Reconciler(ast::Tree& tree, const ast::Unit& unit, Relation relation)
      : tree_(tree), unit_(unit), relation_(relation) {}

  bool Variables(ast::Variable& earlier, ast::Variable& later) {
    const Symbol name = LinkName(tree_, later);
    const Declaration a{name, earlier.type, earlier.qualifiers, earlier.loc};
    const Declaration b{name, later.type, later.qualifiers, later.loc};
    if (relation_ != Relation::kOutputToInput && earlier.storage() != later.storage())
      return Fail(a, b, "storage qualifier");
    if (!Declarations(a, b)) return false;
    if (!BlockMembers(tree_, later).empty()) return Blocks(earlier, later, a, b);
    if (earlier.initializer == ast::ExprId::kNone) {
      earlier.initializer = later.initializer;
    } else if (later.initializer != ast::ExprId::kNone && tree_[later.initializer].is_constant() &&
               !SameConstant(tree_, earlier.initializer, later.initializer)) {
      return Fail(a, b, "initializer");
    }
    return true;
  }

 private:
  // GLSL 4.60, 4.3.9.
  bool Blocks(const ast::Variable& earlier, const ast::Variable& later, const Declaration& a,
              const Declaration& b) {
    const std::span<ast::Member> first = BlockMembers(tree_, earlier);
    const std::span<ast::Member> second = BlockMembers(tree_, later);
    const bool gathered = IsGathered(tree_, later);
    // GLSL 4.60, 7.1: the units of a stage must redeclare a built-in block alike.
    const auto is_redeclared = [&](const ast::Variable& block) {
      return tree_.types.StructOf(tree_.types.WithoutArrays(block.type)).loc != SourceLoc::kNone &&
             !block.qualifiers.Has(Qualifier::kCompilerMade);
    };
    if (!gathered || (is_redeclared(earlier) && is_redeclared(later))) {
      if (IsResource(later.qualifiers) &&
          (earlier.name == Symbol::kNone) != (later.name == Symbol::kNone))
        return Fail(a, b, "having an instance name");
      if (!std::ranges::equal(first, second, {}, &ast::Member::name, &ast::Member::name))
        return Fail(a, b, "members");
    }
    if (!gathered && !SameOffsets(earlier, later)) return Fail(a, b, "members' offsets");
    in_written_block_ = !gathered;
    bool matched = true;
    for (size_t i = 0; i < second.size() && matched; ++i) {
      const auto other = gathered ? std::ranges::find(first, second[i].name, &ast::Member::name)
                                  : first.begin() + static_cast<ptrdiff_t>(i);
      if (other != first.end())
        matched = Declarations(Of(*other), Of(second[i]), /*placed_later=*/gathered);
    }
    tree_.types.Define(tree_.types.WithoutArrays(earlier.type), first);
    tree_.types.Define(tree_.types.WithoutArrays(later.type), second);
    return matched;
  }

  bool SameOffsets(const ast::Variable& earlier, const ast::Variable& later) const {
    if (later.qualifiers.packing == ast::Packing::kNone) return true;
    const auto placing = [](const ast::Member& member) {
      return std::pair(member.qualifiers.offset, member.qualifiers.align);
    };
    return std::ranges::equal(BlockMembers(tree_, earlier), BlockMembers(tree_, later), {}, placing,
                              placing);
  }

  bool Declarations(const Declaration& a, const Declaration& b, bool placed_later = false) {
    return Types(a, b) && Flags(a, b) && (placed_later || Layouts(a, b));
  }

  bool Types(const Declaration& a, const Declaration& b) {
    TypeId x = a.type;
    TypeId y = b.type;
    const bool skips_vertices =
        relation_ == Relation::kOutputToInput &&
        (a.qualifiers.flags | b.qualifiers.flags).Has(Qualifier::kArrayedPerVertex);
    if (skips_vertices) {
      if (a.qualifiers.Has(Qualifier::kArrayedPerVertex) && tree_[x].is_array())
        x = tree_[x].element;
      if (b.qualifiers.Has(Qualifier::kArrayedPerVertex) && tree_[y].is_array())
        y = tree_[y].element;
    } else if (tree_[x].is_array() && tree_[y].is_array()) {
      if (!ShareSize(a, b) || !ShareSize(b, a)) return false;
      x = a.type;
      y = b.type;
    }
    const bool are_blocks = tree_.types.IsBlock(tree_.types.WithoutArrays(x)) &&
                            tree_.types.IsBlock(tree_.types.WithoutArrays(y));
    if (are_blocks ? SameDimensions(x, y) : SameType(tree_, x, y)) return true;
    const std::string_view here = ast::TypeName(tree_, y, unit_.language);
    const std::string_view there = ast::TypeName(tree_, x, unit_.language);
    if (here == there) {
      const bool is_image = tree_[tree_.types.WithoutArrays(x)].kind == ast::TypeKind::kImage;
      return Fail(a, b, is_image ? "format" : "struct's members");
    }
    tree_.compilation.diagnostics.Report(b.loc, kTypeDiffers, b.name, here, there);
    tree_.compilation.diagnostics.Report(a.loc, kOtherDeclaration);
    return false;
  }

  bool SameDimensions(TypeId x, TypeId y) const {
    for (; tree_[x].is_array() && tree_[y].is_array(); x = tree_[x].element, y = tree_[y].element) {
      if (tree_[x].count != tree_[y].count) return false;
    }
    return tree_[x].is_array() == tree_[y].is_array();
  }

  // If the array `to` has no size, tells it what `from` knows.
  bool ShareSize(const Declaration& from, const Declaration& to) {
    const ast::Type known = tree_[from.type];
    if (!tree_[to.type].is_unsized_array()) return true;
    if (known.is_unsized_array()) {
      to.qualifiers.least_size = std::max(to.qualifiers.least_size, from.qualifiers.least_size);
      if (!from.qualifiers.Has(Qualifier::kImplicitSize))
        to.qualifiers.flags.Remove(Qualifier::kImplicitSize);
      return true;
    }
    if (to.qualifiers.least_size > known.count) {
      tree_.compilation.diagnostics.Report(to.loc, kIndexTooHigh, to.name, known.count,
                                           to.qualifiers.least_size - 1);
      tree_.compilation.diagnostics.Report(from.loc, kOtherDeclaration);
      return false;
    }
    to.type = tree_.types.Array(tree_[to.type].element, known.count, known.length());
    return true;
  }

  bool Flags(const Declaration& a, const Declaration& b) {
    const Qualifiers& x = a.qualifiers;
    const Qualifiers& y = b.qualifiers;
    const auto differ = [&](ast::QualifierSet set) { return (x.flags & set) != (y.flags & set); };
    constexpr ast::QualifierSet kInterpolation = {Qualifier::kFlat, Qualifier::kNoPerspective};
    if (differ({Qualifier::kPatch, Qualifier::kPerPrimitive})) return Fail(a, b, "rate");
    if (relation_ == Relation::kOutputToInput) {
      // GLSL 4.60, 4.5: from GLSL 4.40 and ESSL 3.10, the input alone decides.
      const bool must_agree = unit_.version < (unit_.profile == ast::Profile::kEs ? 310 : 440) &&
                              tree_.compilation.target.client == Client::kNone;
      return !must_agree || !differ(kInterpolation) || Fail(a, b, "interpolation");
    }
    if (differ(kInterpolation | ast::QualifierSet{Qualifier::kCentroid, Qualifier::kSample}))
      return Fail(a, b, "interpolation");
    // Vulkan has no program, so each stage may say for itself how it uses a resource.
    if (differ(ast::kMemoryQualifiers) &&
        (relation_ == Relation::kSameStage || tree_.compilation.target.client != Client::kVulkan))
      return Fail(a, b, "memory qualifiers");
    if (differ(Qualifier::kInvariant) && !y.is_builtin()) return Fail(a, b, "invariance");
    // ESSL 3.20, 9.2.1: the members of blocks may differ in precision.
    if (unit_.profile == ast::Profile::kEs && x.precision != y.precision && !in_written_block_)
      return Fail(a, b, "precision");
    if (x.packing != y.packing) return Fail(a, b, "packing");
    const auto by_rows = [](const Qualifiers& q) {
      return q.matrix_order == ast::MatrixOrder::kRowMajor;
    };
    return by_rows(x) == by_rows(y) || Fail(a, b, "matrix order");
  }

  bool Layouts(const Declaration& a, const Declaration& b) {
    for (const LayoutValue& value : kLayoutValues) {
      if (relation_ == Relation::kOutputToInput && !value.crosses_stages) continue;
      uint32_t& x = a.qualifiers.*value.field;
      uint32_t& y = b.qualifiers.*value.field;
      if (x != y && x != kUnset && y != kUnset) return Fail(a, b, value.name);
      if (relation_ == Relation::kSameStage) x = y = std::min(x, y);
    }
    return true;
  }

  bool Fail(const Declaration& a, const Declaration& b, const char* what) const {
    tree_.compilation.diagnostics.Report(b.loc, kDiffers, b.name, what);
    tree_.compilation.diagnostics.Report(a.loc, kOtherDeclaration);
    return false;
  }

  ast::Tree& tree_;
  const ast::Unit& unit_;
  Relation relation_;
  bool in_written_block_ = false;
};

}  // namespace

bool SameType(const ast::Tree& tree, TypeId a, TypeId b) {
  return a == b || TypeComparison(tree).Same(a, b);
}

bool SameConstant(const ast::Tree& tree, ast::ExprId a, ast::ExprId b) {
  if (!tree[a].is_constant() || !tree[b].is_constant() ||
      !SameType(tree, tree[a].type, tree[b].type))
    return false;
  const size_t count = std::max(tree.Scalars(a).size(), tree.Scalars(b).size());
  for (uint32_t i = 0; i < count; ++i) {
    if (tree.ScalarAt(a, i) != tree.ScalarAt(b, i)) return false;
  }
  return true;
}

bool IsGathered(const ast::Tree& tree, const ast::Variable& variable) {
  return !BlockMembers(tree, variable).empty() &&
         (variable.qualifiers.Has(Qualifier::kCompilerMade) ||
          ast::HasBuiltinPrefix(tree.Text(LinkName(tree, variable))));
}

bool Reconcile(ast::Tree& tree, const ast::Unit& unit, Relation relation, ast::Variable& earlier,
               ast::Variable& later) {
  return Reconciler(tree, unit, relation).Variables(earlier, later);
}

}  // namespace shale::linker
