// From a row and its arguments to a typed tree. Each language picks the row by its own rules.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/builtins/table.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/context.h"
#include "middle/ast/ids.h"
#include "middle/base/list.h"

namespace shale::builtins {

struct Call;
using Operands = View<ast::ExprId>;

// One language's rows.
struct Table {
  std::span<const Overload> OverloadsOf(const Function& function) const {
    return {overloads + function.first_overload, function.overload_count};
  }
  const Pattern& ResultOf(const Overload& overload) const { return patterns[overload.result]; }
  std::span<const Pattern> ParametersOf(const Overload& overload) const {
    return {patterns + overload.result + 1, overload.parameter_count};
  }

  const Overload* overloads;
  const Pattern* patterns;
  const Node* nodes;
  ast::ExprId (*expand)(uint32_t expansion, Call& call, Operands operands);
};

// The values of a signature's variables.
struct Binding {
  ScalarKind kind = ScalarKind::kFloat;
  ast::TypeId shape = ast::kFloatType;  // Any type of that shape.
};

// A call that is being built. Expansions, which the rows name with `@`, get it with their operands.
struct Call {
  Call(sema::Context& sema, const Table& table, std::string_view name, SourceLoc loc)
      : sema(sema), tree(sema.tree), table(table), name(name), loc(loc), b(sema, loc) {}

  // An instruction that the tree dump shows under the function's name.
  ast::ExprId Op(spv::Op op, ast::TypeId result, Operands operands) {
    return b.Op(op, result, operands, name);
  }

  sema::Context& sema;
  ast::Tree& tree;
  const Table& table;
  std::string_view name;
  SourceLoc loc;
  sema::Builder b;
  bool prefers_numbers = false;  // min, max and clamp pass over a NaN.

  const Overload* overload = nullptr;
  Binding binding;
  std::span<ast::ExprId> arguments;
  ast::TypeId type = ast::TypeId::kNone;  // What the row expects of the expansion that is running.
};

inline bool TakesCount(const Overload& overload, size_t count) {
  return count == overload.parameter_count ||
         (count > overload.parameter_count && overload.flags.Has(RowFlag::kVariadic));
}

// The type that a pattern stands for. The error type if it is not one type, as for Form::kAny.
ast::TypeId Instantiate(ast::Types& types, const Pattern& pattern, Binding binding);

// Whether a type has a shape that `form` can take.
bool HasForm(const ast::Types& types, ast::TypeId type, Form form);

// The kind of a class that arguments of some other kind are converted to.
ScalarKind NearestKind(ScalarKinds kinds, ScalarKind from);

// After a call has failed: adds a note with each of these rows as the first argument would have it.
void NoteCandidates(sema::Context& context, const Table& table, std::string_view name,
                    View<const Overload*> overloads, ast::TypeId first_argument);

// Converts the arguments to the parameters of `call.overload`, and lowers it. A scalar-or-vector
// row whose shape is bound to a matrix is applied column by column.
ast::ExprId Build(Call& call, Operands arguments);

// For an expansion that reorders its operands: a copy in which, if any has effects, each number is
// bound, so that they are still evaluated from left to right. Places at `written` stay places.
std::span<ast::ExprId> Sequenced(sema::Builder& b, Operands operands, size_t written = ~size_t{0});

// Stores member `stored` of an instruction's pair of results in `place`, and gives the other.
ast::ExprId SplitPair(sema::Builder& b, ast::ExprId pair, uint32_t stored, ast::ExprId place);

// Assigns to a place, converting to its scalar kind. Reports a shape that does not convert.
ast::ExprId Store(sema::Builder& b, ast::ExprId place, ast::ExprId value);

}  // namespace shale::builtins
