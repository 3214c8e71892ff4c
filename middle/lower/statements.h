#pragma once

#include "middle/ast/ids.h"
#include "middle/lower/context.h"

namespace shale::lower {

void LowerStatement(Context& context, ast::StmtId statement);

}  // namespace shale::lower
