#include "frontend/glsl/check/relaxed.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "frontend/glsl/context.h"
#include "frontend/glsl/options.h"
#include "middle/ast/declarations.h"
#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/type.h"
#include "middle/base/diagnostics.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/scalar.h"
#include "middle/base/source_loc.h"
#include "middle/base/store.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::ExprKind;
using ast::kUnset;
using ast::Packing;
using ast::Qualifier;
using ast::Storage;
using ast::TypeId;
using ast::VariableId;

constexpr Warning<Symbol, const char*> kIgnored{"relaxed-uniform",
                                                "'{0}' goes into a block, so its {1} is ignored"};
constexpr Error<Symbol> kCannotGather{
    "relaxed-uniform",
    "'{0}' cannot go into a block: it is too large, or a struct in it holds an atomic counter"};

constexpr uint32_t kMostScalarsBesideHandles = 1 << 14;

class Gatherer {
 public:
  explicit Gatherer(Context& context)
      : context_(context),
        tree_(context.tree),
        rules_(*context.options.relaxed_vulkan),
        globals_(context.arena),
        blocks_(context.arena),
        values_(context.arena),
        stored_types_(context.arena) {}

  void Run() {
    for (const VariableId id : context_.unit.globals) {
      if (!Gather(id)) globals_.push_back(id);
    }
    context_.unit.globals = globals_;
    for (const Block& block : blocks_)
      tree_.types.Define(tree_[block.variable].type, block.members.span());
    RewriteUses();
  }

 private:
  struct Block {
    Symbol name;
    VariableId variable;
    List<ast::Member> members;
  };

  bool IsCounter(TypeId type) const {
    return tree_.types.WithoutArrays(type) == ast::kAtomicCounterType;
  }

  bool Gather(VariableId id) {
    const ast::Variable& variable = tree_[id];
    const TypeId element = tree_.types.WithoutArrays(variable.type);
    if (variable.storage() != Storage::kUniform || tree_.types.IsBlock(element) ||
        variable.qualifiers.is_builtin())
      return false;
    const bool holds_handles =
        !IsCounter(element) && tree_[element].contents.Has(ast::Holds::kOpaque);
    if (holds_handles && !tree_[element].is_struct()) return false;

    if (variable.initializer != ExprId::kNone)
      context_.Report(variable.loc, kIgnored, variable.name, "initialiser");
    if (variable.qualifiers.location != kUnset)
      context_.Report(variable.loc, kIgnored, variable.name, "location");
    const ExprId member = AddMember(
        IsCounter(element) ? CounterBlock(variable) : DefaultBlock(variable.loc), variable);
    if (holds_handles && tree_.types.ScalarCount(variable.type) > kMostScalarsBesideHandles) {
      context_.Report(variable.loc, kCannotGather, variable.name);
    } else {
      values_[id] =
          Assemble(variable, variable.type, member, std::string(context_.Text(variable.name)));
    }
    return true;
  }

  Block& DefaultBlock(SourceLoc loc) {
    return BlockNamed(rules_.default_block_name, loc,
                      {.storage = Storage::kUniform,
                       .set = rules_.default_block_set,
                       .binding = rules_.default_block_binding});
  }

  Block& CounterBlock(const ast::Variable& counter) {
    const uint32_t binding = counter.qualifiers.binding == kUnset ? 0 : counter.qualifiers.binding;
    return BlockNamed(absl::StrCat(rules_.counter_block_name, "_", binding), counter.loc,
                      {.storage = Storage::kBuffer,
                       .flags = {Qualifier::kCoherent, Qualifier::kVolatile},
                       .set = rules_.counter_block_set,
                       .binding = context_.options.automatic_bindings ? kUnset : binding});
  }

  Block& BlockNamed(std::string_view text, SourceLoc loc, ast::Qualifiers qualifiers) {
    const Symbol name = context_.compilation.names.InternCopy(text);
    if (Block* block = std::ranges::find(blocks_, name, &Block::name); block != blocks_.end())
      return *block;
    RelaxBlock(context_, name, qualifiers);
    qualifiers.packing =
        qualifiers.storage == Storage::kUniform ? Packing::kStd140 : Packing::kStd430;
    qualifiers.matrix_order = ast::MatrixOrder::kColumnMajor;
    qualifiers.flags.Add({Qualifier::kCompilerMade, Qualifier::kUsed});
    const TypeId type = tree_.types.NewStruct(
        {.name = name, .loc = loc, .is_block = true, .packing = qualifiers.packing});
    globals_.push_back(tree_.variables.Add({.type = type, .loc = loc, .qualifiers = qualifiers}));
    blocks_.push_back({name, globals_.back(), List<ast::Member>(context_.arena)});
    return blocks_.back();
  }

  // Returns the new member, as a place.
  ExprId AddMember(Block& block, const ast::Variable& variable) {
    const ast::Variable& instance = tree_[block.variable];
    TypeId type = StoredType(variable.type);
    if (tree_[type].is_unsized_array())
      type = tree_.types.Array(tree_[type].element, std::max(variable.qualifiers.least_size, 1u));
    block.members.push_back({variable.name,
                             type,
                             variable.loc,
                             {.storage = instance.storage(),
                              .precision = variable.qualifiers.precision,
                              .matrix_order = instance.qualifiers.matrix_order,
                              .flags = instance.qualifiers.flags & ast::kMemoryQualifiers}});
    const ExprId whole = tree_.AddExpr(
        {.kind = ExprKind::kVariable, .type = instance.type, .payload = Raw(block.variable)});
    return tree_.AddExpr(
        {.kind = ExprKind::kMember, .type = type, .payload = block.members.size() - 1}, {whole});
  }

  // In a block a counter is a uint, and an int keeps the place of each handle.
  TypeId StoredType(TypeId id) {
    const ast::Type type = tree_[id];
    if (id == ast::kAtomicCounterType) return ast::kUintType;
    if (!type.contents.Has(ast::Holds::kOpaque)) return id;
    if (!type.is_array() && !type.is_struct()) return ast::kIntType;
    if (type.is_array())
      return tree_.types.Array(StoredType(type.element), type.count, type.length());
    if (stored_types_.Get(id) != TypeId::kNone) return stored_types_.Get(id);
    const std::span<ast::Member> members = context_.arena.Copy(tree_.types.Members(id));
    for (ast::Member& member : members) member.type = StoredType(member.type);
    const TypeId stored = tree_.types.NewStruct(tree_.types.StructOf(id));
    tree_.types.Define(stored, members);
    return stored_types_[id] = stored;
  }

  // Builds a part of `uniform` from its data, which is in `place`, and a variable for each handle.
  ExprId Assemble(const ast::Variable& uniform, TypeId id, ExprId place, const std::string& name) {
    const ast::Type type = tree_[id];
    if (!type.contents.Has(ast::Holds::kOpaque)) return place;
    if (IsCounter(id)) {
      if (id != uniform.type) context_.Report(uniform.loc, kCannotGather, uniform.name);
      return place;
    }
    if (!type.is_struct() && !type.is_array()) return AddHandle(uniform, id, name);

    List<ExprId> parts(context_.arena);
    if (type.is_struct()) {
      for (const ast::Member& member : tree_.types.Members(id)) {
        const ExprId part = tree_.AddExpr(
            {.kind = ExprKind::kMember, .type = StoredType(member.type), .payload = parts.size()},
            {place});
        parts.push_back(Assemble(uniform, member.type, part,
                                 absl::StrCat(name, ".", context_.Text(member.name))));
      }
    }
    for (uint32_t i = 0; type.is_array() && i < std::max(type.count, uniform.qualifiers.least_size);
         ++i) {
      const ExprId part =
          tree_.AddExpr({.kind = ExprKind::kIndex, .type = StoredType(type.element)},
                        {place, tree_.AddScalar(uniform.loc, ScalarKind::kInt, i)});
      parts.push_back(Assemble(uniform, type.element, part, absl::StrCat(name, "[", i, "]")));
    }
    return tree_.AddExpr({.kind = ExprKind::kConstruct, .type = id}, parts.span());
  }

  ExprId AddHandle(const ast::Variable& uniform, TypeId type, std::string_view name) {
    globals_.push_back(tree_.variables.Add({.name = context_.compilation.names.InternCopy(name),
                                            .type = type,
                                            .loc = uniform.loc,
                                            .qualifiers = {.storage = Storage::kUniform,
                                                           .flags = Qualifier::kUsed,
                                                           .set = uniform.qualifiers.set}}));
    return tree_.AddExpr(
        {.kind = ExprKind::kVariable, .type = type, .payload = Raw(globals_.back())});
  }

  // What replaces `expr`, if anything. Its operands come before it, so they are already replaced.
  ExprId Replacement(const ast::Expr& expr) const {
    if (expr.kind == ExprKind::kVariable) return values_.Get(expr.variable());
    if (expr.kind != ExprKind::kMember && expr.kind != ExprKind::kIndex) return ExprId::kNone;
    const ast::Expr& whole = tree_[expr.operands.front()];
    if (whole.kind != ExprKind::kConstruct || !tree_[whole.type].contents.Has(ast::Holds::kOpaque))
      return ExprId::kNone;
    if (expr.kind == ExprKind::kMember) return whole.operands[expr.member()];
    const bool is_known = tree_[expr.operands[1]].is_constant() &&
                          tree_.ScalarAt(expr.operands[1]) < whole.operands.size();
    return is_known ? whole.operands[tree_.ScalarAt(expr.operands[1])] : ExprId::kNone;
  }

  void RewriteUses() {
    for (ast::Expr& expr : tree_.exprs.records()) {
      if (const ExprId replacement = Replacement(expr); replacement != ExprId::kNone) {
        const ast::Expr use = expr;
        expr = tree_[replacement];
        expr.loc = use.loc;
        expr.precision = use.precision;
      }
      if (IsCounter(expr.type)) expr.type = StoredType(expr.type);
    }
    for (ast::Variable* variable : tree_.variables.records()) {
      if (!IsCounter(variable->type) || !ast::IsParameter(variable->storage())) continue;
      variable->type = StoredType(variable->type);
      variable->qualifiers.storage = Storage::kReferenceParameter;
    }
  }

  Context& context_;
  ast::Tree& tree_;
  const RelaxedVulkanRules& rules_;
  List<VariableId> globals_;
  List<Block> blocks_;
  SideTable<VariableId, ExprId> values_;
  SideTable<TypeId, TypeId> stored_types_;
};

}  // namespace

void RelaxBlock(const Context& context, Symbol name, ast::Qualifiers& qualifiers) {
  if (qualifiers.packing == Packing::kShared || qualifiers.packing == Packing::kPacked)
    qualifiers.packing = Packing::kNone;
  if (qualifiers.storage != Storage::kUniform && qualifiers.storage != Storage::kBuffer &&
      qualifiers.storage != Storage::kPushConstant)
    return;
  for (const RelaxedVulkanRules::Backing& backing : context.options.relaxed_vulkan->backings) {
    if (backing.block != context.Text(name)) continue;
    qualifiers.storage = backing.storage;
    if (backing.storage == Storage::kPushConstant) qualifiers.set = qualifiers.binding = kUnset;
    if (backing.storage == Storage::kUniform && qualifiers.packing == Packing::kStd430)
      qualifiers.packing = Packing::kStd140;
  }
}

void GatherLooseUniforms(Context& context) { Gatherer(context).Run(); }

}  // namespace shale::glsl
