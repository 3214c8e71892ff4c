#include "middle/ast/operator.h"

#include <iterator>

#include "middle/base/store.h"

namespace shale::ast {
namespace {

using enum spv::Op;

struct OperatorInfo {
  char spelling[3];
  spv::Op by_class[4];  // In the order of ScalarClass.
};

constexpr OperatorInfo kOperators[] = {
    {"", {}},
    {"-", {OpNop, OpSNegate, OpSNegate, OpFNegate}},
    {"~", {OpNop, OpNot, OpNot, OpNop}},
    {"!", {OpLogicalNot, OpNop, OpNop, OpNop}},
    {"", {OpCopyObject, OpCopyObject, OpCopyObject, OpCopyObject}},
    {"++", {OpNop, OpIAdd, OpIAdd, OpFAdd}},
    {"--", {OpNop, OpISub, OpISub, OpFSub}},
    {"++", {OpNop, OpIAdd, OpIAdd, OpFAdd}},
    {"--", {OpNop, OpISub, OpISub, OpFSub}},
    {"+", {OpNop, OpIAdd, OpIAdd, OpFAdd}},
    {"-", {OpNop, OpISub, OpISub, OpFSub}},
    {"*", {OpNop, OpIMul, OpIMul, OpFMul}},
    {"/", {OpNop, OpSDiv, OpUDiv, OpFDiv}},
    {"%", {OpNop, OpSMod, OpUMod, OpFMod}},
    {"%", {OpNop, OpSRem, OpUMod, OpFRem}},
    {"<<", {OpNop, OpShiftLeftLogical, OpShiftLeftLogical, OpNop}},
    {">>", {OpNop, OpShiftRightArithmetic, OpShiftRightLogical, OpNop}},
    {"&", {OpNop, OpBitwiseAnd, OpBitwiseAnd, OpNop}},
    {"|", {OpNop, OpBitwiseOr, OpBitwiseOr, OpNop}},
    {"^", {OpNop, OpBitwiseXor, OpBitwiseXor, OpNop}},
    {"==", {OpLogicalEqual, OpIEqual, OpIEqual, OpFOrdEqual}},
    {"!=", {OpLogicalNotEqual, OpINotEqual, OpINotEqual, OpFUnordNotEqual}},
    {"<", {OpNop, OpSLessThan, OpULessThan, OpFOrdLessThan}},
    {">", {OpNop, OpSGreaterThan, OpUGreaterThan, OpFOrdGreaterThan}},
    {"<=", {OpNop, OpSLessThanEqual, OpULessThanEqual, OpFOrdLessThanEqual}},
    {">=", {OpNop, OpSGreaterThanEqual, OpUGreaterThanEqual, OpFOrdGreaterThanEqual}},
    {"&&", {OpLogicalAnd, OpNop, OpNop, OpNop}},
    {"||", {OpLogicalOr, OpNop, OpNop, OpNop}},
    {"^^", {OpLogicalNotEqual, OpNop, OpNop, OpNop}},
    {"*", {}},
    {"==", {OpLogicalEqual, OpIEqual, OpIEqual, OpFOrdEqual}},
    {"!=", {OpLogicalNotEqual, OpINotEqual, OpINotEqual, OpFUnordNotEqual}},
    {"&&", {OpLogicalAnd, OpNop, OpNop, OpNop}},
    {"||", {OpLogicalOr, OpNop, OpNop, OpNop}},
};
static_assert(std::size(kOperators) == Raw(Operator::kOrElse) + 1);

}  // namespace

std::string_view Spelling(Operator op) { return kOperators[Raw(op)].spelling; }

spv::Op OpcodeFor(Operator op, ScalarKind kind) {
  return kOperators[Raw(op)].by_class[Raw(ClassOf(kind))];
}

}  // namespace shale::ast
