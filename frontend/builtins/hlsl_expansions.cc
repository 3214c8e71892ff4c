#include "frontend/builtins/hlsl_expansions.h"

#include <algorithm>
#include <cfloat>
#include <cstdint>
#include <optional>
#include <span>

#include "frontend/builtins/call.h"
#include "frontend/builtins/expansions.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/functions.h"
#include "frontend/sema/operators.h"

namespace shale::builtins {
namespace {

using ast::ExprId;
using ast::Operator;
using ast::TypeId;

ExprId NoOverload(Call& call, Operands operands) {
  return sema::ReportFailedCall(call.sema, call.loc, call.name,
                                sema::OverloadSet::Outcome::kNoneFits, operands);
}

// Whether SPIR-V has a matrix type for it, with instructions to match.
bool IsNative(const ast::Type& matrix) {
  return IsFloat(matrix.scalar) && matrix.columns > 1 && matrix.count > 1;
}

// The product of a row vector and a matrix, as the sum of the matrix's rows, each scaled. Both are
// bound.
ExprId CombineRows(sema::Builder& b, ExprId weights, ExprId matrix) {
  ExprId sum = ExprId::kNone;
  for (uint32_t row = 0; row < b.context().tree.TypeOf(matrix).columns; ++row) {
    const ExprId term = b.Binary(Operator::kMultiply, b.Part(matrix, row), b.Part(weights, row));
    sum = row == 0 ? term : b.Binary(Operator::kAdd, sum, term);
  }
  return sum;
}

// For integers, and matrices with one row or column.
ExprId MultiplyByParts(Call& call, ExprId left, ExprId right) {
  sema::Builder& b = call.b;
  left = b.Bind(left);
  right = b.Bind(right);
  const ast::Type a = call.tree.TypeOf(left);
  const ast::Type m = call.tree.TypeOf(right);
  if (a.is_vector()) return CombineRows(b, left, right);
  const std::span<ExprId> rows = call.sema.arena.NewArray<ExprId>(a.columns);
  for (uint32_t row = 0; row < a.columns; ++row)
    rows[row] = m.is_vector() ? Dot(call, {b.Part(left, row), right})
                              : CombineRows(b, b.Part(left, row), right);
  return b.Construct(m.is_vector() ? ast::VectorType(a.scalar, a.columns)
                                   : ast::MatrixType(a.scalar, a.columns, m.count),
                     rows);
}

ScalarKind ArithmeticKind(Call& call, ScalarKind a, ScalarKind b) {
  const ScalarKind kind = a == b ? a : call.sema.language.CommonKind(a, b).value_or(a);
  if (kind == ScalarKind::kLiteralFloat) return ScalarKind::kFloat;
  return kind == ScalarKind::kBool || kind == ScalarKind::kLiteralInt ? ScalarKind::kInt : kind;
}

// Applies `apply` to each row of a bound number, and joins the results with `op`.
ExprId JoinRows(Call& call, ExprId value, Operator op, auto apply) {
  const ast::Type type = call.tree.TypeOf(value);
  if (!type.is_matrix()) return apply(value);
  value = call.b.Bind(value);
  ExprId result = apply(call.b.Part(value, 0));
  for (uint32_t row = 1; row < type.columns; ++row)
    result = call.b.Binary(op, result, apply(call.b.Part(value, row)));
  return result;
}

}  // namespace

// An HLSL row is a SPIR-V column, so the operands change places. Inner sizes that differ are cut to
// the smaller.
ExprId Multiply(Call& call, Operands operands) {
  const ast::Type a = call.tree.TypeOf(operands[0]);
  const ast::Type m = call.tree.TypeOf(operands[1]);
  if (!a.is_numeric() || !m.is_numeric()) return NoOverload(call, operands);
  if (a.is_scalar() || m.is_scalar())
    return sema::Binary(call.sema, call.loc, Operator::kMultiply, operands[0], operands[1]);

  const ScalarKind kind = ArithmeticKind(call, a.scalar, m.scalar);
  const uint32_t inner = std::min<uint32_t>(a.count, m.is_matrix() ? m.columns : m.count);
  const TypeId vector = call.tree.types.Vector(kind, inner);
  const TypeId left_type = a.is_matrix() ? ast::MatrixType(kind, a.columns, inner) : vector;
  const TypeId right_type = m.is_matrix() ? ast::MatrixType(kind, inner, m.count) : vector;
  const std::span<ExprId> factors =
      Sequenced(call.b, {sema::PassArgument(call.sema, operands[0], {left_type}),
                         sema::PassArgument(call.sema, operands[1], {right_type})});
  if (sema::AnyFailed(call.tree, factors)) return ExprId::kNone;
  if (a.is_vector() && m.is_vector()) return Dot(call, factors);
  const bool native = (a.is_vector() || IsNative(call.tree[left_type])) &&
                      (m.is_vector() || IsNative(call.tree[right_type]));
  return native ? call.b.Binary(Operator::kMatrixProduct, factors[1], factors[0])
                : MultiplyByParts(call, factors[0], factors[1]);
}

ExprId Reduce(Call& call, Operands operands, spv::Op op) {
  if (!call.tree.TypeOf(operands[0]).is_numeric()) return NoOverload(call, operands);
  const ExprId bools = call.b.Convert(sema::Read(call.sema, operands[0]), ScalarKind::kBool);
  return JoinRows(call, bools, op == spv::Op::OpAll ? Operator::kLogicalAnd : Operator::kLogicalOr,
                  [&](ExprId row) { return Join(call, {row}, op); });
}

ExprId Select(Call& call, Operands operands) {
  return sema::SelectComponents(call.sema, call.loc, operands[0], operands[1], operands[2]);
}

ExprId Match(Call& call, Operands operands) {
  if (!call.tree.TypeOf(operands[0]).is_numeric()) return NoOverload(call, operands);
  constexpr Error<> kTooOld{"needs-spirv-version",
                            "'WaveMatch' needs SPIR-V 1.3, as in Vulkan 1.1"};
  if (call.sema.compilation.target.spirv < SpirvVersion::k1_3)
    return call.sema.Fail(call.loc, kTooOld);
  const TypeId mask = call.type;
  return JoinRows(
      call, sema::Materialize(call.sema, operands[0]), Operator::kBitAnd,
      [&](ExprId row) { return call.Op(spv::Op::OpGroupNonUniformPartitionNV, mask, {row}); });
}

ExprId Clip(IntrinsicCall& call, Operands operands) {
  const ExprId negative =
      call.b.Binary(Operator::kLess, operands[0], call.b.Zero(call.tree[operands[0]].type));
  const ExprId condition = Reduce(call, {negative}, spv::Op::OpAny);
  const bool has_terminate = call.sema.compilation.target.spirv >= SpirvVersion::k1_6;
  ast::Stmt discard{
      .kind = ast::StmtKind::kTerminate,
      .loc = call.loc,
      .payload = Raw(has_terminate ? spv::Op::OpTerminateInvocation : spv::Op::OpKill)};
  if (call.options.clip_demotes)
    discard = {.kind = ast::StmtKind::kExpression,
               .loc = call.loc,
               .expr = call.Op(spv::Op::OpDemoteToHelperInvocation, ast::kVoidType, {})};
  return call.b.Statement(
      call.tree.AddStmt({.kind = ast::StmtKind::kIf, .loc = call.loc, .expr = condition},
                        {call.tree.AddStmt(discard), ast::StmtId::kNone}));
}

// Without the extension, each lane joins the values of the other three to its own.
ExprId QuadVote(IntrinsicCall& call, Operands operands, spv::Op op) {
  if (call.options.has_quad_control && call.sema.compilation.target.spirv >= SpirvVersion::k1_3)
    return call.Op(op, ast::kBoolType, operands);
  sema::Builder& b = call.b;
  const ExprId own = b.Bind(operands[0]);
  ExprId vote = own;
  for (uint32_t direction = 0; direction < 3; ++direction) {
    const ExprId other = call.Op(spv::Op::OpGroupNonUniformQuadSwap, ast::kBoolType,
                                 {b.Uint(Raw(spv::Scope::Subgroup)), own, b.Uint(direction)});
    vote = b.Binary(
        op == spv::Op::OpGroupNonUniformQuadAllKHR ? Operator::kLogicalAnd : Operator::kLogicalOr,
        vote, other);
  }
  return vote;
}

// Before SPIR-V 1.5 the lane must be a constant, so all four are read and one is chosen.
ExprId QuadRead(Call& call, Operands operands) {
  sema::Builder& b = call.b;
  const auto read = [&](ExprId value, ExprId lane) {
    return call.Op(spv::Op::OpGroupNonUniformQuadBroadcast, call.type,
                   {b.Uint(Raw(spv::Scope::Subgroup)), value, lane});
  };
  if (call.tree[operands[1]].is_constant() ||
      call.sema.compilation.target.spirv >= SpirvVersion::k1_5)
    return read(operands[0], operands[1]);
  const ExprId value = b.Bind(operands[0]);
  const ExprId wanted = b.Bind(operands[1]);
  ExprId chosen = b.Bind(read(value, b.Uint(0)));
  for (uint32_t lane = 1; lane < 4; ++lane) {
    chosen = b.Select(b.Binary(Operator::kEqual, wanted, b.Uint(lane)),
                      b.Bind(read(value, b.Uint(lane))), chosen);
  }
  return chosen;
}

ExprId Transpose(Call& call, Operands operands) {
  const ast::Type type = call.tree.TypeOf(operands[0]);
  if (IsNative(type)) return call.Op(spv::Op::OpTranspose, call.type, operands);
  const ExprId matrix = call.b.Bind(operands[0]);
  List<ExprId> scalars(call.sema.arena, type.components());
  for (uint32_t column = 0; column < type.count; ++column) {
    for (uint32_t row = 0; row < type.columns; ++row)
      scalars.push_back(call.b.Part(call.b.Part(matrix, row), column));
  }
  return call.b.Construct(call.type, scalars.span());
}

// Tests the exponent's bits, as a comparison of floats may flush a subnormal first.
ExprId IsNormal(Call& call, Operands operands) {
  sema::Builder& b = call.b;
  const uint32_t width = BitsOf(call.binding.kind);
  const uint32_t fraction = width == 16 ? 10 : width == 32 ? FLT_MANT_DIG - 1 : DBL_MANT_DIG - 1;
  const ScalarKind kind = width == 16   ? ScalarKind::kUint16
                          : width == 32 ? ScalarKind::kUint
                                        : ScalarKind::kUint64;
  const TypeId type = call.tree.types.WithScalar(call.type, kind);
  const ExprId all_ones = b.Number(type, (1u << (width - fraction - 1)) - 1);
  const ExprId shifted = b.Binary(Operator::kShiftRight, b.Op(spv::Op::OpBitcast, type, operands),
                                  b.Number(type, fraction));
  const ExprId exponent = b.Bind(b.Binary(Operator::kBitAnd, shifted, all_ones));
  return b.Binary(Operator::kLogicalAnd, b.Binary(Operator::kNotEqual, exponent, b.Zero(type)),
                  b.Binary(Operator::kNotEqual, exponent, all_ones));
}

ExprId Reinterpret(Call& call, Operands operands) {
  const ScalarKind to = call.tree[call.type].scalar;
  if (IsFloat(call.binding.kind) == IsFloat(to)) return call.b.Convert(operands[0], to);
  return call.Op(spv::Op::OpBitcast, call.type, operands);
}

// Component i compares the reference's four bytes with bytes i to i + 3 of the source, passing over
// those of the reference that are 0.
ExprId MaskedSumsOfDifferences(Call& call, Operands operands) {
  sema::Builder& b = call.b;
  const ExprId reference = b.Bind(operands[0]);
  const ExprId source = b.Bind(operands[1]);
  ExprId sums = b.Bind(operands[2]);
  const auto byte = [&](ExprId word, uint32_t index) {
    return b.Binary(Operator::kBitAnd, b.Binary(Operator::kShiftRight, word, b.Uint(8 * index)),
                    b.Uint(0xff));
  };
  for (uint32_t i = 0; i < 4; ++i) {
    ExprId window[4];
    for (uint32_t j = 0; j < 4; ++j) window[j] = byte(b.Part(source, (i + j) / 4), (i + j) % 4);
    const ExprId wanted = b.Bind(byte(reference, i));
    const ExprId difference = b.Binary(Operator::kSubtract, b.Construct(call.type, window), wanted);
    const ExprId counts = b.Op(GLSLstd450UMin, ast::kUintType, {wanted, b.Uint(1)});
    sums = b.Binary(
        Operator::kAdd, sums,
        b.Binary(Operator::kMultiply, b.Op(GLSLstd450SAbs, call.type, {difference}), counts));
  }
  return sums;
}

// Each pair of components is one 64-bit number, low word first.
ExprId AddWithCarries(Call& call, Operands operands) {
  sema::Builder& b = call.b;
  const uint32_t count = call.tree[call.type].count;
  if (count % 2 != 0) return NoOverload(call, operands);
  const ExprId left = b.Bind(operands[0]);
  const ExprId sum = b.Bind(b.Binary(Operator::kAdd, left, operands[1]));
  List<ExprId> words(call.sema.arena, count);
  for (uint32_t i = 0; i < count; i += 2) {
    const ExprId carry =
        b.Convert(b.Binary(Operator::kLess, b.Part(sum, i), b.Part(left, i)), ScalarKind::kUint);
    words.append({b.Part(sum, i), b.Binary(Operator::kAdd, b.Part(sum, i + 1), carry)});
  }
  return b.Construct(call.type, words.span());
}

ExprId ReadInput(Call& call, Operands /*operands*/, spv::BuiltIn builtin) {
  List<ast::VariableId>& globals = call.sema.unit.globals;
  call.sema.SpendOnSearch(call.loc, globals.size());
  for (ast::VariableId id : globals) {
    if (call.tree[id].qualifiers.builtin == builtin) return call.b.Variable(id);
  }
  const ast::QualifierSet flags = {ast::Qualifier::kPredeclared, ast::Qualifier::kCompilerMade};
  globals.push_back(call.tree.variables.Add(
      {.type = call.type,
       .loc = call.loc,
       .qualifiers = {.storage = ast::Storage::kInput, .builtin = builtin, .flags = flags}}));
  return call.b.Variable(globals.back());
}

}  // namespace shale::builtins
