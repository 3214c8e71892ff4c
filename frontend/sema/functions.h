#pragma once

#include <string_view>

#include "frontend/sema/context.h"
#include "frontend/sema/overloads.h"
#include "middle/base/list.h"

namespace shale::sema {

// Returns the function, in the chain of overloads from `first`, that has these parameter types.
ast::FunctionId FindSameSignature(const ast::Tree& tree, ast::FunctionId first,
                                  View<ast::VariableId> parameters);

// Stops the compile if a name has too many overloads, as each call looks at all of them.
void CheckOverloadCount(Context& context, SourceLoc loc, Symbol name, uint32_t count);

// Adds a declaration to the chain of overloads from `first`, which it starts if that is kNone. If
// the chain has its signature, checks that the two agree and returns the earlier function; a
// definition then gives it its own parameters.
ast::FunctionId DeclareFunction(Context& context, ast::FunctionId& first,
                                const ast::Function& declaration, bool is_definition);

// Checks a function's body while it lives. It opens a scope with the parameters in it, and may be
// made in the middle of another function.
class FunctionBody {
 public:
  FunctionBody(Context& context, ast::FunctionId function);
  FunctionBody(const FunctionBody&) = delete;
  FunctionBody& operator=(const FunctionBody&) = delete;
  ~FunctionBody();

  // Sets the body and the calls, and adds the function to the unit.
  void Finish(ast::StmtId body);

 private:
  Context& context_;
  FunctionState outer_;
  Scopes::Nested scope_;
};

// Converts an `in` argument, or checks that an `out` one can be written.
ast::ExprId PassArgument(Context& context, ast::ExprId argument, Parameter parameter);
// Calls a function that the arguments are known to fit, adding its default arguments.
ast::ExprId Call(Context& context, SourceLoc loc, ast::FunctionId function,
                 View<ast::ExprId> arguments);
// Calls the best of the chain of overloads from `first`, or reports why none is.
ast::ExprId CallOverloaded(Context& context, SourceLoc loc, ast::FunctionId first,
                           View<ast::ExprId> arguments);

// Reports that no overload of `name` fits, or that several do, with notes on the chain from
// `first`.
ast::ExprId ReportFailedCall(Context& context, SourceLoc loc, std::string_view name,
                             OverloadSet::Outcome outcome, View<ast::ExprId> arguments,
                             ast::FunctionId first = ast::FunctionId::kNone);

bool AnyFailed(const ast::Tree& tree, View<ast::ExprId> exprs);

}  // namespace shale::sema
