// Copies values between the stage variables and the structs that the source declares.
#pragma once

#include <cstdint>

#include "frontend/hlsl/interface/signature.h"
#include "frontend/sema/builder.h"
#include "middle/base/list.h"

namespace shale::hlsl {

// Gathers assignments. The places and indices that it is given must have no effects.
class Transfers {
 public:
  Transfers(const Signature& signature, SourceLoc loc)
      : signature_(signature),
        context_(signature.context),
        b_(context_, loc),
        assignments_(context_.arena) {}

  // Fills `place`, which is an array if the port has vertices.
  void Load(const Port& port, ast::ExprId place);
  // Writes one vertex. `vertex` is none if the port has none.
  void Store(const Port& port, ast::ExprId value, ast::ExprId vertex = ast::ExprId::kNone);
  void Store(const Leaf& leaf, ast::ExprId value, ast::ExprId vertex);

  // Whether the leaf's value is the whole of its variable, or of one element, unchanged.
  bool IsDirect(const Leaf& leaf) const;

  // Each gives what was gathered, and starts again.
  View<ast::ExprId> TakeExpressions();
  ast::StmtId TakeStatement();

 private:
  void Load(const Leaf& leaf, ast::ExprId place, ast::ExprId vertex);
  void CorrectInput(const Leaf& leaf, ast::ExprId place);
  bool InvertsY(const Leaf& leaf) const;
  ast::ExprId Follow(ast::ExprId value, const Leaf& leaf);
  ast::ExprId StagePlace(const Leaf& leaf, ast::ExprId vertex);
  ast::ExprId ScalarOf(ast::ExprId value, uint32_t index);
  void Assign(ast::ExprId place, ast::ExprId value);

  const Signature& signature_;
  Context& context_;
  sema::Builder b_;
  List<ast::ExprId> assignments_;
};

}  // namespace shale::hlsl
