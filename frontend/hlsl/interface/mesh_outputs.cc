#include "frontend/hlsl/interface/mesh_outputs.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "frontend/hlsl/interface/transfers.h"
#include "frontend/sema/builder.h"

namespace shale::hlsl {
namespace {

using ast::ExprId;
using ast::ExprKind;
using ast::Storage;

constexpr Error<> kWholeOutput{"mesh-output-whole",
                               "a mesh shader's output must be written one element at a time"};
constexpr Error<Symbol> kSharedOutput{
    "mesh-output-shared",
    "'{0}' could stand for the outputs of several entry points; compile them separately"};

// A write to part of one element of an output parameter.
struct OutputAccess {
  const Port* port;
  ExprId element;  // The kIndex of the parameter, or none if the whole is written.
  List<uint32_t> path;
  bool ends_at_path = true;
};

class Redirector {
 public:
  Redirector(Entry& entry, View<Argument> arguments)
      : entry_(entry),
        context_(entry.context),
        tree_(context_.tree),
        arguments_(arguments),
        of_other_entry_points_(context_.arena) {
    for (const ast::FunctionId function : context_.unit.functions) {
      if (function == entry.function || !context_.DetailsOf(function).Find(AttributeKind::kShader))
        continue;
      for (const ast::VariableId parameter : tree_[function].parameters)
        of_other_entry_points_[parameter] = true;
    }
  }

  void Run() {
    if (context_.options.library && !context_.compilation.diagnostics.has_errors())
      RefuseSharedHelpers();
    const uint32_t bound = tree_.exprs.bound();
    // Where outputs cannot be read, the parameter keeps what this invocation wrote.
    if (entry_.point.nv_mesh_model || !ReadsOutputs()) {
      for (uint32_t i = 1; i < bound; ++i) RedirectPlace(ExprId{i});
    }
    for (uint32_t i = 1; i < bound; ++i) {
      const ast::Expr expr = tree_[ExprId{i}];
      if (expr.kind == ExprKind::kAssign || expr.kind == ExprKind::kAddress ||
          (expr.kind == ExprKind::kUnary && ast::IsIncrement(expr.op))) {
        WriteThrough(ExprId{i}, expr.operands[0]);
      }
      if (expr.kind != ExprKind::kCall) continue;
      for (size_t k = 0; k < expr.operands.size(); ++k) {
        const ast::VariableId parameter = tree_[expr.function()].parameters[k];
        if (tree_[parameter].storage() != Storage::kInParameter &&
            MeshRoleOf(context_, parameter).empty()) {
          WriteThrough(ExprId{i}, expr.operands[k]);
        }
      }
    }
  }

 private:
  // A helper's parameter stands for the entry point's that has the same role.
  const Port* PortOf(ast::VariableId variable) const {
    const Modifiers role = MeshRoleOf(context_, variable);
    if (role.empty() || of_other_entry_points_.Get(variable)) return nullptr;
    for (const Argument& argument : arguments_) {
      if (MeshRoleOf(context_, argument.parameter) == role &&
          tree_[argument.parameter].type == tree_[variable].type) {
        return &argument.output;
      }
    }
    return nullptr;
  }

  // A helper's writes can be redirected to only one entry point's outputs.
  void RefuseSharedHelpers() {
    List<ast::VariableId> rivals(context_.arena);
    List<ast::VariableId> claimed(context_.arena);
    for (const ast::FunctionId function : context_.unit.functions) {
      if (function == entry_.function) continue;
      for (const ast::VariableId parameter : tree_[function].parameters) {
        if (PortOf(parameter) != nullptr) claimed.push_back(parameter);
        if (of_other_entry_points_.Get(parameter)) rivals.push_back(parameter);
      }
    }
    for (const ast::VariableId helper : claimed) {
      const auto fits = [&](ast::VariableId rival) {
        return MeshRoleOf(context_, rival) == MeshRoleOf(context_, helper) &&
               tree_[rival].type == tree_[helper].type;
      };
      if (std::ranges::any_of(rivals, fits))
        context_.Report(tree_[helper].loc, kSharedOutput, tree_[helper].name);
    }
  }

  std::optional<OutputAccess> Trace(ExprId id) {
    const auto is_step = [&](ExprId step) {
      return tree_[step].kind > ExprKind::kVariable && tree_[step].kind <= ExprKind::kBitField;
    };
    ExprId root = id;
    for (uint32_t depth = 0; is_step(root) && depth < context_.compilation.limits.nesting; ++depth)
      root = tree_[root].operands[0];
    const Port* port =
        tree_[root].kind == ExprKind::kVariable ? PortOf(tree_[root].variable()) : nullptr;
    if (port == nullptr) return std::nullopt;

    List<ExprId> steps(context_.arena);
    for (; id != root; id = tree_[id].operands[0]) steps.push_back(id);
    OutputAccess access{port, steps.empty() ? ExprId::kNone : steps.back(),
                        List<uint32_t>(context_.arena)};
    for (uint32_t i = steps.size(); i > 1 && access.ends_at_path; --i) {
      const ast::Expr& step = tree_[steps[i - 2]];
      const bool picks_struct = step.kind == ExprKind::kIndex &&
                                tree_[tree_.types.WithoutArrays(step.type)].is_struct() &&
                                tree_[step.operands[1]].is_constant();
      access.ends_at_path = step.kind == ExprKind::kMember || picks_struct;
      if (!access.ends_at_path) break;
      access.path.push_back(picks_struct ? static_cast<uint32_t>(tree_.ScalarAt(step.operands[1]))
                                         : step.member());
    }
    return access;
  }

  // Whether any element of an output is named other than as the target of `=` or an `out` argument.
  bool ReadsOutputs() {
    uint32_t named = 0;
    uint32_t written = 0;
    for (const ast::Expr& expr : tree_.exprs.records()) {
      if (expr.kind == ExprKind::kIndex) {
        const ast::Expr& whole = tree_[expr.operands[0]];
        named += whole.kind == ExprKind::kVariable && PortOf(whole.variable()) != nullptr;
      }
      // In `++a = b`, one naming is both updated and written.
      if (Updates(expr) && Trace(expr.operands[0])) return true;
      for (size_t k = 0; k < expr.operands.size(); ++k) {
        if (!OnlyWrites(expr, k)) continue;
        const std::optional<OutputAccess> access = Trace(expr.operands[k]);
        written += access && access->element != ExprId::kNone;
      }
    }
    return named > written;
  }

  static bool Updates(const ast::Expr& expr) {
    return expr.kind == ExprKind::kAssign
               ? expr.op != ast::Operator::kNone
               : expr.kind == ExprKind::kUnary && ast::IsIncrement(expr.op);
  }

  bool OnlyWrites(const ast::Expr& expr, size_t operand) const {
    if (expr.kind == ExprKind::kAssign) return operand == 0 && expr.op == ast::Operator::kNone;
    return expr.kind == ExprKind::kCall &&
           tree_[tree_[expr.function()].parameters[operand]].storage() == Storage::kOutParameter;
  }

  // A value that has a variable to itself is simply replaced by it.
  void RedirectPlace(ExprId id) {
    if (tree_[id].kind != ExprKind::kMember && tree_[id].kind != ExprKind::kIndex) return;
    const std::optional<OutputAccess> access = Trace(id);
    if (!access || !access->ends_at_path) return;
    const Transfers transfers(entry_.signature, tree_[id].loc);
    for (const Leaf& leaf : entry_.signature.LeavesOf(*access->port)) {
      if (!std::ranges::equal(leaf.path, access->path) || !transfers.IsDirect(leaf)) continue;
      sema::Builder b(context_, tree_[id].loc);
      const ExprId place = b.Index(b.Variable(leaf.variable), tree_[access->element].operands[1]);
      tree_.exprs[id] = tree_[place];
    }
  }

  // Anything else is written to the parameter, and then copied from it.
  void WriteThrough(ExprId writer, ExprId place) {
    const std::optional<OutputAccess> access = Trace(place);
    if (!access) return;
    const ast::Expr original = tree_[writer];
    if (access->element == ExprId::kNone || original.kind == ExprKind::kAddress)
      return context_.Report(original.loc, kWholeOutput);
    sema::Builder b(context_, original.loc);
    ExprId& vertex = tree_[access->element].operands[1];
    vertex = b.Bind(vertex);
    const ExprId result = b.Bind(tree_.exprs.Add(original));
    Transfers transfers(entry_.signature, original.loc);
    for (const Leaf& leaf : entry_.signature.LeavesOf(*access->port)) {
      if (std::ranges::mismatch(access->path, leaf.path).in1 == access->path.end())
        transfers.Store(leaf, b.Index(tree_[access->element].operands[0], vertex), vertex);
    }
    const ExprId copy = b.Statement(transfers.TakeStatement());
    const ExprId whole = b.Finish(original.type == ast::kVoidType ? copy : b.Comma({copy, result}));
    tree_.exprs[writer] = tree_[whole];
  }

  Entry& entry_;
  Context& context_;
  ast::Tree& tree_;
  View<Argument> arguments_;
  SideTable<ast::VariableId, bool> of_other_entry_points_;
};

}  // namespace

void RedirectMeshOutputs(Entry& entry, View<Argument> arguments) {
  Redirector(entry, arguments).Run();
}

}  // namespace shale::hlsl
