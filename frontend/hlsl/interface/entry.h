#pragma once

#include <cstdint>
#include <span>

#include "frontend/hlsl/context.h"
#include "frontend/hlsl/interface/signature.h"
#include "middle/ast/unit.h"
#include "middle/base/list.h"

namespace shale::hlsl {

// An entry point that is being wrapped.
struct Entry {
  Entry(Context& context, ast::FunctionId function, Stage stage)
      : context(context),
        function(function),
        stage(stage),
        loc(context.tree[function].loc),
        details(context.DetailsOf(function)),
        point(context.arena),
        signature(context, stage) {
    point.stage = stage;
  }

  // The operands are literals. A mode that it has already is left as it is.
  void AddMode(spv::ExecutionMode mode, View<uint32_t> operands = {});
  bool HasMode(spv::ExecutionMode mode) const;

  Context& context;
  ast::FunctionId function;  // The source's.
  Stage stage;
  SourceLoc loc;
  const Details& details;
  ast::EntryPoint point;
  Signature signature;
};

// How the wrapper fills one parameter, and what it does with it afterwards.
struct Argument {
  ast::VariableId parameter = ast::VariableId::kNone;
  ast::ExprId value = ast::ExprId::kNone;  // If it needs no temporary.
  Port input;
  Port output;
  bool writes_through = false;  // The function writes the outputs itself, as it goes.
};

}  // namespace shale::hlsl
