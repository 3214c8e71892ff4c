#include "middle/linker/calls.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "middle/ast/declarations.h"
#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/diagnostics.h"
#include "middle/base/list.h"
#include "middle/base/names.h"
#include "middle/base/store.h"
#include "middle/base/target.h"
#include "middle/linker/interface.h"
#include "middle/linker/options.h"
#include "middle/linker/walk.h"

namespace shale::linker {
namespace {

using ast::FunctionId;

constexpr Error<Symbol> kRecursion{"recursion",
                                   "this call of '{0}' is recursive, which shaders cannot be"};
constexpr Error<Symbol> kUndefinedFunction{"undefined-function",
                                           "'{0}' is called but never defined"};

// A depth-first search of the call graph.
class CallSearch {
 public:
  explicit CallSearch(const ast::Tree& tree)
      : tree_(tree),
        states_(tree.compilation.arena, tree.functions.bound()),
        path_(tree.compilation.arena, 8) {}

  bool Reached(FunctionId function) const { return states_.Get(function) != State::kUnseen; }

  void From(ast::CallSite root, bool needs_bodies) {
    Follow(root, needs_bodies);
    while (!path_.empty()) {
      Step& step = path_.back();
      const ast::Function& function = tree_[step.function];
      if (step.next_call < function.calls.size()) {
        Follow(function.calls[step.next_call++], needs_bodies);
      } else {
        states_[step.function] = State::kDone;
        path_.pop_back();
      }
    }
  }

 private:
  enum class State : uint8_t { kUnseen, kOnPath, kDone };
  struct Step {
    FunctionId function;
    uint32_t next_call;
  };

  void Follow(ast::CallSite call, bool needs_bodies) {
    const ast::Function& callee = tree_[call.callee];
    Diagnostics& diagnostics = tree_.compilation.diagnostics;
    State& state = states_[call.callee];
    if (state == State::kOnPath) diagnostics.Report(call.loc, kRecursion, callee.name);
    if (state != State::kUnseen) return;
    if (needs_bodies && callee.body == ast::StmtId::kNone &&
        callee.instruction == ast::InstructionId::kNone) {
      diagnostics.Report(call.loc, kUndefinedFunction, callee.name);
      diagnostics.Report(callee.loc, kDeclaredHere, callee.name);
    }
    state = State::kOnPath;
    path_.push_back({call.callee, 0});
  }

  const ast::Tree& tree_;
  SideTable<FunctionId, State> states_;
  List<Step> path_;
};

}  // namespace

void ResolveCalls(ast::Tree& tree, ast::Unit& unit, const Options& options) {
  CallSearch search(tree);
  const bool needs_bodies = !options.is_library;
  WalkStatements(tree, unit.initializers.span(), [&](const ast::Expr& expr) {
    if (expr.kind == ast::ExprKind::kCall) search.From({expr.function(), expr.loc}, needs_bodies);
    return true;
  });
  for (const ast::EntryPoint& entry_point : unit.entry_points) {
    if (entry_point.function != FunctionId::kNone)
      search.From({entry_point.function}, needs_bodies);
  }
  const bool makes_code = tree.compilation.target.client != Client::kNone;
  for (const FunctionId function : unit.functions) {
    if (options.keep_uncalled || tree[function].exported)
      search.From({function}, needs_bodies && makes_code);
  }

  List<FunctionId> uncalled(tree.compilation.arena);
  const auto* end =
      std::remove_if(unit.functions.begin(), unit.functions.end(), [&](FunctionId function) {
        if (!search.Reached(function)) uncalled.push_back(function);
        return !search.Reached(function);
      });
  unit.functions.resize(static_cast<size_t>(end - unit.functions.begin()));
  // GLSL 4.60, 6.1.2: recursion is an error even where it cannot run.
  if (!IsGlsl(unit)) return;
  for (const FunctionId function : uncalled) search.From({function}, /*needs_bodies=*/false);
}

}  // namespace shale::linker
