#include "frontend/sema/access.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "frontend/sema/builder.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/conversions.h"
#include "middle/ast/queries.h"

namespace shale::sema {
namespace {

using ast::ExprId;
using ast::ExprKind;
using ast::Qualifier;
using ast::Storage;
using ast::Type;
using ast::TypeId;

constexpr Error<Symbol> kRedeclared{"redeclared", "'{0}' is already declared in this scope"};
constexpr Note<> kDeclaredHere{"declared-here", "it was declared here"};
constexpr Error<Symbol> kUndeclared{"undeclared", "'{0}' is not declared"};
constexpr Error<Symbol, std::string_view> kMisspelled{"undeclared",
                                                      "'{0}' is not declared; did you mean '{1}'?"};
constexpr Error<Symbol, const char*> kNotAValue{"not-a-value", "'{0}' is {1}, not a value"};
constexpr Error<TypeId, Symbol> kNoMember{"no-such-member", "'{0}' has no member '{1}'"};
constexpr Error<TypeId, Symbol, std::string_view> kMisspelledMember{
    "no-such-member", "'{0}' has no member '{1}'; did you mean '{2}'?"};
constexpr Error<TypeId, char> kNoComponent{"no-such-component", "'{0}' has no component '{1}'"};
constexpr Error<Symbol> kLongSwizzle{"long-swizzle", "'{0}' selects more than four components"};
constexpr Error<Symbol> kMixedSwizzle{"mixed-swizzle", "'{0}' mixes letters from different sets"};
constexpr Error<TypeId> kNotIndexable{"not-indexable", "'{0}' cannot be indexed"};
constexpr Error<TypeId> kBadIndex{"bad-index", "an index must be a scalar integer, not '{0}'"};
constexpr Error<int64_t, TypeId> kOutOfRange{"index-out-of-range",
                                             "index {0} is out of range for '{1}'"};
constexpr Warning<int64_t, TypeId> kClamped{"index-out-of-range",
                                            "index {0} is out of range for '{1}'"};
constexpr Error<> kNotAPlace{"not-assignable",
                             "this is a constant or a computed value, so it cannot be modified"};
constexpr Error<const char*> kNotWritable{"not-assignable",
                                          "this cannot be modified, because it {0}"};
constexpr Error<Symbol, const char*> kNamedNotWritable{"not-assignable",
                                                       "'{0}' cannot be modified, because it {1}"};

ExprId MemberOf(Context& context, SourceLoc loc, ExprId base, Symbol name) {
  const TypeId type = context.tree[base].type;
  if (const std::optional<uint32_t> index = FindMember(context, type, name))
    return Builder(context, loc).Member(base, *index);
  NearestName nearest(context.tree.Text(name));
  for (const ast::Member& member : context.types.Members(type))
    nearest.Consider(context.tree.Text(member.name));
  if (nearest.best().empty()) return context.Fail(loc, kNoMember, type, name);
  return context.Fail(loc, kMisspelledMember, type, name, nearest.best());
}

ExprId SwizzleOf(Context& context, SourceLoc loc, ExprId base, Symbol name) {
  const std::string_view sets = context.rules.swizzles_with_stpq ? "xyzwrgbastpq" : "xyzwrgba";
  const std::string_view letters = context.tree.Text(name);
  const TypeId type = context.tree[base].type;
  ast::Swizzle swizzle;
  size_t set = 0;
  for (char letter : letters) {
    const size_t position = std::ranges::find(sets, letter) - sets.begin();
    if (position == sets.size()) return context.Fail(loc, kNoMember, type, name);
    if (swizzle.size == 4) return context.Fail(loc, kLongSwizzle, name);
    if (position % 4 >= context.types[type].count)
      return context.Fail(loc, kNoComponent, type, letter);
    if (swizzle.size != 0 && position / 4 != set) return context.Fail(loc, kMixedSwizzle, name);
    set = position / 4;
    swizzle.Append(position % 4);
  }
  return Builder(context, loc).Swizzle(base, swizzle);
}

ExprId IndexValue(Context& context, SourceLoc loc, ExprId index) {
  index = Materialize(context, Read(context, index));
  const TypeId id = context.tree[index].type;
  const Type& type = context.types[id];
  if (id == TypeId::kNone || (type.is_scalar() && IsInteger(type.scalar))) return index;
  if (!context.rules.converts_shapes ||
      ConversionCost(context, id, ast::kUintType) >= kTruncationCost) {
    return context.Fail(loc, kBadIndex, id);
  }
  return Coerce(context, loc, index, ast::kUintType, "as an index");
}

void RaiseLeastSize(Context& context, ExprId array, uint32_t size) {
  const ast::Expr& expr = context.tree[array];
  ast::Qualifiers* qualifiers = nullptr;
  if (expr.kind == ExprKind::kVariable) qualifiers = &context.tree[expr.variable()].qualifiers;
  if (expr.kind == ExprKind::kMember)
    qualifiers =
        &context.types.Members(context.tree[expr.operands[0]].type)[expr.member()].qualifiers;
  if (qualifiers != nullptr) qualifiers->least_size = std::max(qualifiers->least_size, size);
}

// Returns the index to use in place of a constant one.
ExprId CheckRange(Context& context, SourceLoc loc, ExprId base, ExprId index, int64_t value) {
  constexpr int64_t kNoBound = int64_t{1} << 31;
  const TypeId id = context.tree[base].type;
  const Type& type = context.types[id];
  const bool known = type.count != 0 && !(type.is_array() && type.length() != ExprId::kNone);
  const int64_t size = type.is_matrix() ? type.columns : known ? type.count : kNoBound;
  if (value >= 0 && value < size) {
    if (type.is_unsized_array()) RaiseLeastSize(context, base, static_cast<uint32_t>(value + 1));
    return index;
  }
  if (context.rules.rejects_index_out_of_range || !known)
    return context.Fail(loc, kOutOfRange, value, id);
  context.Report(loc, kClamped, value, id);
  return Builder(context, loc).Int(value < 0 ? 0 : static_cast<int32_t>(size - 1));
}

// Completes "it ...", or is null.
const char* WhyNotWritable(const Context& context, const ast::Access& access, const Type& type) {
  if (access.variable != ast::VariableId::kNone) {
    switch (context.tree[access.variable].storage()) {
      case Storage::kSpecConstant:
        return "is a constant";
      case Storage::kInput:
        return "is a shader input";
      case Storage::kUniform:
      case Storage::kPushConstant:
        return "is a uniform";
      case Storage::kShaderRecord:
        return "is a shader record";
      default:
        break;
    }
  }
  if (access.qualifiers.Has(Qualifier::kConst)) return "is 'const'";
  if (type.contents.Has(ast::Holds::kOpaque))
    return context.rules.assigns_opaque_values ? nullptr : "is or holds an opaque type";
  if (access.qualifiers.Has(Qualifier::kReadOnly)) return "is read-only";
  return access.repeats_component ? "is named with a component repeated" : nullptr;
}

}  // namespace

bool Declare(Context& context, Symbol name, Entity entity) {
  const Entity earlier = context.scopes.FindInCurrent(name);
  if (earlier && earlier.kind != EntityKind::kPoisoned) {
    context.Report(entity.loc, kRedeclared, name);
    if (earlier.loc != SourceLoc::kNone) context.Report(earlier.loc, kDeclaredHere);
    return false;
  }
  context.scopes.Declare(name, entity);
  return true;
}

ast::VariableId DeclareVariable(Context& context, const ast::Variable& variable) {
  const ast::VariableId id = context.tree.variables.Add(variable);
  if (variable.name != Symbol::kNone) {
    Declare(context, variable.name,
            {.kind = EntityKind::kVariable, .id = Raw(id), .loc = variable.loc});
  }
  const Storage storage = variable.storage();
  const bool is_constant = storage == Storage::kConstant || storage == Storage::kSpecConstant;
  if (is_constant ? context.scopes.at_global()
                  : storage != Storage::kLocal && !ast::IsParameter(storage)) {
    context.unit.globals.push_back(id);
  }
  return id;
}

ExprId Reference(Context& context, SourceLoc loc, Symbol name, Entity entity) {
  Builder build(context, loc);
  switch (entity.kind) {
    case EntityKind::kVariable:
      return build.Variable(entity.variable());
    case EntityKind::kBlockMember:
      return build.Member(build.Variable(entity.variable()), entity.member);
    case EntityKind::kFunction:
      return context.Fail(loc, kNotAValue, name, "a function");
    case EntityKind::kType:
      return context.Fail(loc, kNotAValue, name, "a type");
    case EntityKind::kOther:
      return context.Fail(loc, kNotAValue, name, "the name of a declaration");
    case EntityKind::kNone:
      return Undeclared(context, loc, name, NearestName(context.tree.Text(name)));
    case EntityKind::kPoisoned:
      break;
  }
  return ExprId::kNone;
}

ExprId Undeclared(Context& context, SourceLoc loc, Symbol name, NearestName nearest) {
  // A search costs as much as there are names, so only the first errors get one.
  constexpr uint32_t kMostSearches = 50;
  if (context.compilation.diagnostics.error_count() < kMostSearches)
    context.scopes.Suggest(context.compilation.names, nearest);
  if (nearest.best().empty()) return context.Fail(loc, kUndeclared, name);
  return context.Fail(loc, kMisspelled, name, nearest.best());
}

std::optional<uint32_t> FindMember(Context& context, TypeId type, Symbol name) {
  constexpr size_t kFewMembers = 32;
  const std::span<const ast::Member> members = context.types.Members(type);
  if (members.size() <= kFewMembers) {
    const auto found = std::ranges::find(members, name, &ast::Member::name);
    return found == members.end() ? std::nullopt : std::optional<uint32_t>(found - members.begin());
  }
  const auto name_at = [&](uint32_t index) { return members[index].name; };
  std::span<uint32_t>& sorted = context.members_by_name[context.types[type].struct_id()];
  if (sorted.size() != members.size()) {
    sorted = context.arena.NewArray<uint32_t>(members.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::sort(sorted, {}, [&](uint32_t index) { return std::pair(name_at(index), index); });
  }
  const auto found = std::ranges::equal_range(sorted, name, {}, name_at);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

ExprId Field(Context& context, SourceLoc loc, ExprId base, Symbol name) {
  if (context.tree.TypeOf(base).is_buffer_reference())
    base = Builder(context, loc).Dereference(Read(context, base));
  if (context.Failed(base)) return ExprId::kNone;
  const Type& type = context.tree.TypeOf(base);
  if (type.is_struct()) return MemberOf(context, loc, base, name);
  if (type.is_vector() || type.is_scalar()) return SwizzleOf(context, loc, base, name);
  return context.Fail(loc, kNoMember, context.tree[base].type, name);
}

ExprId Subscript(Context& context, SourceLoc loc, ExprId base, ExprId index) {
  if (context.Failed(base)) return ExprId::kNone;
  const Type& type = context.tree.TypeOf(base);
  if (!type.is_array() && !type.is_vector() && !type.is_matrix() &&
      type.kind != ast::TypeKind::kCooperative) {
    return context.Fail(loc, kNotIndexable, context.tree[base].type);
  }
  index = IndexValue(context, loc, index);
  if (const std::optional<int64_t> value = IntegerValue(context.tree, index))
    index = CheckRange(context, loc, base, index, *value);
  return Builder(context, loc).Index(Materialize(context, base), index);
}

bool CheckWritable(Context& context, SourceLoc loc, ExprId place) {
  if (context.Failed(place)) return false;
  const ast::Access access = ast::TraceAccess(context.tree, place);
  const ExprKind root = context.tree[access.root].kind;
  if (root != ExprKind::kVariable && root != ExprKind::kDereference && root != ExprKind::kTexel) {
    context.Report(loc, kNotAPlace);
    return false;
  }
  ast::Variable* variable = root == ExprKind::kVariable ? &context.tree[access.variable] : nullptr;
  if (const char* reason = WhyNotWritable(context, access, context.tree.TypeOf(place))) {
    if (variable != nullptr && variable->name != Symbol::kNone) {
      context.Report(loc, kNamedNotWritable, variable->name, reason);
    } else {
      context.Report(loc, kNotWritable, reason);
    }
    return false;
  }
  if (variable != nullptr) variable->qualifiers.flags.Add(Qualifier::kWritten);
  return context.language.CheckWrite(loc, place);
}

}  // namespace shale::sema
