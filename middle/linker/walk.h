#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "middle/ast/ids.h"
#include "middle/ast/tree.h"
#include "middle/ast/unit.h"
#include "middle/base/list.h"

namespace shale::linker {

// Returns whether to go on to the operands.
using Visit = absl::FunctionRef<bool(const ast::Expr&)>;

// Visits the expressions of `statements`, each before its operands.
void WalkStatements(const ast::Tree& tree, View<ast::StmtId> statements, Visit visit);

// Visits the expressions that may run: those of the initializers, the entry points and the
// functions that they call, but not those behind a condition that is constantly false.
void WalkLiveCode(const ast::Tree& tree, const ast::Unit& unit, Visit visit);

}  // namespace shale::linker
