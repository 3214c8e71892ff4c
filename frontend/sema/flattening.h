#pragma once

#include <cstdint>

#include "frontend/sema/builder.h"
#include "frontend/sema/context.h"
#include "middle/base/list.h"

namespace shale::sema {

// Reads values as one row of scalars and opaque objects, and builds other types from that row.
// A value is taken apart only where it does not fit whole.
class Flattener {
 public:
  // `values` may hold initialiser lists.
  Flattener(Context& context, SourceLoc loc, View<ast::ExprId> values);

  // How many scalars the values have in all.
  uint64_t size() const { return size_; }
  // Builds a value from the first scalars, of which there must be enough.
  ast::ExprId Build(ast::TypeId type) { return build_.Finish(Take(type)); }
  // Builds a value with the first scalar in every place.
  ast::ExprId Fill(ast::TypeId type);

 private:
  void Gather(ast::ExprId value);
  void SplitNext();
  ast::ExprId Pop();
  ast::ExprId Take(ast::TypeId type);
  ast::ExprId TakeNumber(ast::TypeId type);
  ast::ExprId TakeOne(ast::TypeId type);
  ast::ExprId Repeat(ast::ExprId scalar, ast::TypeId type);

  Context& context_;
  Builder build_;
  List<ast::ExprId> pending_;  // The next is last.
  uint64_t size_ = 0;
};

// How many members, elements, columns or components a type has, and the type of one.
uint32_t PartCount(const ast::Types& types, ast::TypeId type);
ast::TypeId PartType(const ast::Types& types, ast::TypeId type, uint32_t index);

}  // namespace shale::sema
