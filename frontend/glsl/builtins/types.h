// The parameterised types, for the functions that make or inspect them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/glsl/context.h"
#include "middle/ast/ids.h"
#include "middle/base/list.h"

namespace shale::glsl {

// The positions of a cooperative matrix type's operands.
enum MatrixOperand : uint8_t { kMatrixScope = 1, kMatrixRows, kMatrixColumns, kMatrixUse };

// As if the source had written `name<arguments>`.
ast::TypeId MakeNamedType(Context& context, std::string_view name, SourceLoc loc,
                          View<ast::ExprId> arguments);

// Whether this is a kSpirv or kCooperative type that `opcode` declares.
bool IsSpirvType(const ast::Types& types, ast::TypeId type, spv::Op opcode);

// Whether one cooperative matrix type converts to another. Reports if not.
bool CheckMatrixConversion(Context& context, SourceLoc loc, ast::TypeId from, ast::TypeId to);

// An operand of such a type. Nothing if a specialisation constant gives it.
std::optional<int64_t> TypeOperand(const ast::Tree& tree, ast::TypeId type, uint32_t index);

// Whether an operand of one type differs from one of another, whatever is specialised later.
bool OperandsDiffer(const ast::Tree& tree, ast::TypeId a, uint32_t a_index, ast::TypeId b,
                    uint32_t b_index);

}  // namespace shale::glsl
