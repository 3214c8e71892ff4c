#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "frontend/hlsl/context.h"
#include "frontend/sema/builder.h"
#include "middle/base/list.h"

namespace shale::hlsl {

// A call of a built-in method or function that is being checked and built. Take the arguments from
// left to right, and pass the result to Finish.
class Call {
 public:
  Call(Context& context, SourceLoc loc, std::string_view name,
       View<TemplateArgument> template_arguments, View<ast::ExprId> arguments);

  // Reports any other number of arguments.
  bool Takes(size_t least, size_t most);
  bool Takes(size_t count) { return Takes(count, count); }

  size_t remaining() const { return arguments_.size() - next_; }
  // The next argument as it was written, or kNone.
  ast::ExprId Peek() const { return remaining() != 0 ? arguments_[next_] : ast::ExprId::kNone; }

  // Each takes the next argument, and gives kNone if there is none or it does not fit.
  ast::ExprId Take(ast::TypeId type);
  ast::ExprId Take(ScalarKind kind, uint32_t size) {
    return Take(ast::ScalarOrVectorType(kind, size));
  }
  ast::ExprId TakeAsIs();
  ast::ExprId TakePlace();  // For a number that the call writes.

  // Keeps `value` from being evaluated later than the arguments.
  ast::ExprId InOrder(ast::ExprId value) { return has_effects ? b.Bind(value) : value; }
  // Writes an output that TakePlace gave.
  void Write(ast::ExprId place, ast::ExprId value);

  ast::ExprId Op(spv::Op op, ast::TypeId type, View<ast::ExprId> operands) {
    return b.Op(op, type, operands, name);
  }
  // Reports "'name' `reason`".
  ast::ExprId Refuse(std::string_view reason);

  // Without `result`, the call gives nothing.
  ast::ExprId Finish(ast::ExprId result);
  ast::ExprId Finish() { return Finish(b.Statement(ast::StmtId::kNone)); }

  Context& context;
  SourceLoc loc;
  std::string_view name;
  View<TemplateArgument> template_arguments;
  sema::Builder b;
  bool has_effects = false;  // Some argument has.

 private:
  ast::ExprId Checked(ast::ExprId value);

  View<ast::ExprId> arguments_;
  size_t next_ = 0;
  bool failed_ = false;
};

}  // namespace shale::hlsl
