#pragma once

#include <cstdint>
#include <string_view>

#include "frontend/sema/context.h"
#include "middle/ast/tree.h"
#include "middle/base/list.h"
#include "spirv/unified1/GLSL.std.450.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::sema {

// Makes nodes at one location from operands that already fit, as middle/ast/expr.h describes them.
// It checks nothing, but it folds constants, tracks specialisation constants and precision, and
// gives kNone if an operand is kNone. It costs nothing to make one.
class Builder {
 public:
  using ExprId = ast::ExprId;
  using TypeId = ast::TypeId;

  Builder(Context& context, SourceLoc loc)
      : context_(context), tree_(context.tree), loc_(loc), bound_(context.arena) {}

  ExprId Bool(bool value) { return tree_.AddScalar(loc_, ScalarKind::kBool, value ? 1 : 0); }
  ExprId Int(int32_t value) {
    return tree_.AddScalar(loc_, ScalarKind::kInt, static_cast<ScalarBits>(int64_t{value}));
  }
  ExprId Uint(uint32_t value) { return tree_.AddScalar(loc_, ScalarKind::kUint, value); }
  // `value` in every component of a numeric type.
  ExprId Number(TypeId type, double value);
  ExprId Zero(TypeId type) { return tree_.AddConstant(loc_, type, {}); }
  ExprId Literal(uint32_t word) { return tree_.AddLiteral(word); }

  // A constant variable gives its value. Marks the variable as used.
  ExprId Variable(ast::VariableId variable);
  // A new local variable without a name.
  ExprId Temporary(TypeId type);
  ExprId Member(ExprId base, uint32_t index);
  ExprId Index(ExprId base, ExprId index);
  // The member, element, column or component with this index.
  ExprId Part(ExprId base, uint32_t index);
  ExprId Swizzle(ExprId base, ast::Swizzle swizzle);
  // `count` components of a scalar or vector, from `first`.
  ExprId Components(ExprId base, uint32_t first, uint32_t count);
  ExprId Dereference(ExprId pointer);
  ExprId Retype(ExprId value, TypeId type);
  ExprId Address(ExprId place, TypeId pointer_type = ast::kVoidType);

  ExprId Unary(ast::Operator op, ExprId operand);
  ExprId Binary(ast::Operator op, ExprId left, ExprId right);
  ExprId Assign(ExprId place, ExprId value);
  ExprId Select(ExprId condition, ExprId if_true, ExprId if_false);
  ExprId Comma(View<ExprId> operands);
  // Each gives `value` itself if it has that kind or type.
  ExprId Convert(ExprId value, ScalarKind kind);
  ExprId Convert(ExprId value, TypeId type);
  ExprId Splat(ExprId scalar, TypeId type);
  ExprId Construct(TypeId type, View<ExprId> parts);
  ExprId Statement(ast::StmtId statement);

  // `name` is for the tree dump. An instruction counts as having effects if it gives nothing or
  // takes an address.
  ExprId Op(spv::Op op, TypeId type, View<ExprId> operands, std::string_view name = {});
  ExprId Op(GLSLstd450 op, TypeId type, View<ExprId> operands, std::string_view name = {});
  ExprId Op(const ast::Instruction& instruction, TypeId type, View<ExprId> operands);

  // Any node. The others end here.
  ExprId Make(const ast::Expr& expr, View<ExprId> operands = {});

  // To use an operand more than once, or out of order, bind it; then pass the whole to Finish:
  //
  //   ExprId x = b.Bind(argument);
  //   return b.Finish(b.Binary(kMultiply, x, x));
  //
  // What is bound is evaluated once, in the order of the calls, before the body.
  ExprId Bind(ExprId value);
  ExprId BindPlace(ExprId place);
  ExprId Finish(ExprId body);

  Context& context() const { return context_; }
  SourceLoc loc() const { return loc_; }

 private:
  Context& context_;
  ast::Tree& tree_;
  SourceLoc loc_;
  List<ExprId> bound_;
};

}  // namespace shale::sema
