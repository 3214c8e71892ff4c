// Casts, constructors and initialisers: what HLSL adds to the shared checker's.
#pragma once

#include <span>

#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

ExprId ApplyCast(Parser& p, SourceLoc loc, TypeId type, ExprId value);
ExprId ApplyConstructor(Parser& p, SourceLoc loc, TypeId type, std::span<ExprId> arguments);
// As sema::Initialize.
ExprId ApplyInitializer(Parser& p, SourceLoc loc, TypeId type, ExprId initializer);

}  // namespace shale::hlsl
