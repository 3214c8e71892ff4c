// The checker that both languages share is a set of free functions over a Context.
//
// A function that finds an error reports it and returns ExprId::kNone, whose type is the error
// type. Given such an expression or type, it returns kNone in silence, so callers need not check.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "frontend/sema/language.h"
#include "frontend/sema/scopes.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/compilation.h"
#include "middle/base/diagnostics.h"
#include "middle/base/list.h"
#include "middle/layout/layout.h"

namespace shale::sema {

// The function whose body is being checked.
struct FunctionState {
  explicit FunctionState(Arena& arena) : calls(arena) {}

  ast::FunctionId id = ast::FunctionId::kNone;
  List<ast::CallSite> calls;  // Outside any function, those of the global initialisers.
  uint32_t loop_depth = 0;
  uint32_t switch_depth = 0;
  bool returns_value = false;  // Some `return` has had one.
};

class Context {
 public:
  // Messages write types as `unit.language` does.
  Context(ast::Tree& tree, ast::Unit& unit, Language& language, Rules rules);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // As Diagnostics::Report, and an argument may also be a type.
  template <Severity kSeverity, typename... Args>
  void Report(SourceLoc loc, Message<kSeverity, Args...> message,
              std::type_identity_t<Args>... args) {
    compilation.diagnostics.Add(kSeverity, loc, message.name, message.format, {Describe(args)...});
  }
  template <typename... Args>
  ast::ExprId Fail(SourceLoc loc, Error<Args...> message, std::type_identity_t<Args>... args) {
    Report(loc, message, args...);
    return ast::ExprId::kNone;
  }

  bool Failed(ast::ExprId expr) const { return tree[expr].type == ast::TypeId::kNone; }

  // Counts work that is out of proportion to the source text, such as reading a template again or
  // taking a large value apart. Returns false, having stopped the compile, once there is too much.
  bool Spend(SourceLoc loc, uint64_t steps) {
    spent_ += steps;
    return spent_ <= compilation.limits.instructions || CanAffordMore(loc);
  }
  // The same, for a look through a list that is short in any real shader.
  bool SpendOnSearch(SourceLoc loc, uint64_t items) { return Spend(loc, items / 4); }

  [[gnu::cold]] std::string_view TypeName(ast::TypeId type) const;

  Compilation& compilation;
  Arena& arena;
  ast::Tree& tree;
  ast::Types& types;
  ast::Unit& unit;
  Language& language;
  Rules rules;
  Scopes scopes;
  layout::Layouts layouts;
  FunctionState function;
  SideTable<ast::ExprId, ast::ExprId> default_values;  // Of specialisation constant expressions.
  SideTable<ast::StructId, std::span<uint32_t>> members_by_name;  // Of large structs.

 private:
  MessageArgument Describe(ast::TypeId type) const { return TypeName(type); }
  static MessageArgument Describe(auto value) { return value; }

  [[gnu::cold]] bool CanAffordMore(SourceLoc loc);

  uint64_t spent_ = 0;
};

}  // namespace shale::sema
