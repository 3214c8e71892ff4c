#include "frontend/sema/folding.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "middle/fold/evaluate.h"
#include "middle/fold/numbers.h"

namespace shale::sema {
namespace {

using ast::Expr;
using ast::ExprId;
using ast::ExprKind;
using ast::Operator;
using ast::Type;
using ast::TypeId;
using ast::TypeKind;

// The scalars of a result, or nothing if it cannot be folded.
using Folded = std::optional<std::span<const ScalarBits>>;

class Folder {
 public:
  Folder(ast::Tree& tree, const Expr& expr, View<ExprId> operands)
      : tree_(tree), expr_(expr), type_(tree[expr.type]), operands_(operands) {}

  Folded Run() {
    switch (expr_.kind) {
      case ExprKind::kMember:
        return Member();
      case ExprKind::kIndex:
        return Element();
      case ExprKind::kSwizzle:
        return Swizzle();
      case ExprKind::kBitField:
        return BitField();
      case ExprKind::kRetype:
        return tree_.Scalars(operands_[0]);
      case ExprKind::kUnary:
        if (expr_.op == Operator::kNonUniform) return std::nullopt;
        return Evaluate(ast::OpcodeFor(expr_.op, type_.scalar));
      case ExprKind::kBinary:
        return Binary();
      case ExprKind::kSelect:
        return tree_.Scalars(operands_[tree_.ScalarAt(operands_[0]) != 0 ? 1 : 2]);
      case ExprKind::kConvert:
        return Convert();
      case ExprKind::kSplat:
        return Generate([&](uint32_t) { return tree_.ScalarAt(operands_[0]); });
      case ExprKind::kConstruct:
        return Construct();
      case ExprKind::kInstruction:
        return Instruction(tree_[expr_.instruction()]);
      default:
        return std::nullopt;
    }
  }

 private:
  const Type& OperandType(size_t index) const { return tree_.TypeOf(operands_[index]); }
  uint32_t Count(TypeId type) const { return tree_.types.ScalarCount(type); }
  std::span<ScalarBits> NewScalars(size_t count) const {
    return tree_.compilation.arena.NewArray<ScalarBits>(count);
  }

  Folded Generate(auto scalar_at) const {
    const std::span<ScalarBits> scalars = NewScalars(Count(expr_.type));
    for (uint32_t i = 0; i < scalars.size(); ++i) scalars[i] = scalar_at(i);
    return scalars;
  }

  Folded Slice(size_t first) const {
    const std::span<const ScalarBits> whole = tree_.Scalars(operands_[0]);
    return whole.empty() ? whole : whole.subspan(first, Count(expr_.type));
  }

  Folded Member() const {
    return Slice(tree_.types.Members(tree_[operands_[0]].type)[expr_.member()].first_scalar);
  }

  Folded Element() const {
    const Type& base = OperandType(0);
    if (base.kind == TypeKind::kCooperative) return Slice(0);
    const ScalarBits index = tree_.ScalarAt(operands_[1]);
    if (index >= (base.is_matrix() ? base.columns : base.count)) return std::nullopt;
    return Slice(index * Count(expr_.type));
  }

  Folded Swizzle() const {
    return Generate([&](uint32_t i) { return tree_.ScalarAt(operands_[0], expr_.swizzle()[i]); });
  }

  Folded BitField() const {
    const auto [offset, width] = expr_.bit_field();
    const ScalarBits high = tree_.ScalarAt(operands_[0]) << (64 - offset - width);
    return Generate([&, unused = 64 - width](uint32_t) {
      return IsSigned(type_.scalar) ? static_cast<ScalarBits>(static_cast<int64_t>(high) >> unused)
                                    : high >> unused;
    });
  }

  Folded Convert() const {
    if (!type_.is_numeric() || !OperandType(0).is_numeric()) return std::nullopt;
    const ScalarKind from = OperandType(0).scalar;
    return Generate([&](uint32_t i) {
      return fold::Convert(from, type_.scalar, tree_.ScalarAt(operands_[0], i));
    });
  }

  Folded Construct() const {
    if (type_.kind == TypeKind::kCooperative || type_.contents.Has(ast::Holds::kSpecSizedArray))
      return std::nullopt;
    if (type_.is_matrix() && operands_.size() == 1 && !OperandType(0).is_vector())
      return MatrixFromOne();
    const uint32_t count = Count(expr_.type);
    if (count > tree_.compilation.limits.value_scalars) return std::nullopt;
    const std::span<ScalarBits> scalars = NewScalars(count);
    uint32_t filled = 0;
    for (ExprId part : operands_) {
      const uint32_t taken = std::min(Count(tree_[part].type), count - filled);
      for (uint32_t i = 0; i < taken; ++i) scalars[filled++] = tree_.ScalarAt(part, i);
    }
    return scalars;
  }

  Folded MatrixFromOne() const {
    const Type& source = OperandType(0);
    const ScalarBits diagonal =
        source.is_scalar() ? tree_.ScalarAt(operands_[0]) : fold::FromInteger(type_.scalar, 1);
    return Generate([&](uint32_t i) {
      const uint32_t column = i / type_.count;
      const uint32_t row = i % type_.count;
      if (source.is_matrix() && column < source.columns && row < source.count) {
        return tree_.ScalarAt(operands_[0], column * source.count + row);
      }
      return row == column ? diagonal : 0;
    });
  }

  Folded Binary() const {
    switch (expr_.op) {
      case Operator::kMatrixProduct:
        if (!OperandType(0).is_matrix()) return Evaluate(spv::Op::OpVectorTimesMatrix);
        return Evaluate(OperandType(1).is_matrix() ? spv::Op::OpMatrixTimesMatrix
                                                   : spv::Op::OpMatrixTimesVector);
      case Operator::kAllEqual:
      case Operator::kAnyNotEqual: {
        if (tree_.Scalars(operands_[0]).empty() && tree_.Scalars(operands_[1]).empty())
          return Verdict(true);
        uint32_t next = 0;
        return Verdict(Equal(tree_[operands_[0]].type, next));
      }
      default:
        return Evaluate(ast::OpcodeFor(expr_.op, OperandType(0).scalar));
    }
  }

  Folded Verdict(bool equal) const {
    return Generate([&](uint32_t) { return equal == (expr_.op == Operator::kAllEqual) ? 1u : 0u; });
  }

  // Compares the parts of both operands that have this type and start at scalar `next`.
  bool Equal(TypeId id, uint32_t& next) const {
    const Type& type = tree_[tree_.types.Unwrapped(id)];
    if (type.is_struct()) {
      return std::ranges::all_of(
          tree_.types.Members(tree_.types.Unwrapped(id)),
          [&](const ast::Member& member) { return Equal(member.type, next); });
    }
    for (uint32_t i = 0; i < type.components(); ++i) {
      if (!(type.is_array() ? Equal(type.element, next) : ScalarsEqual(type.scalar, next++)))
        return false;
    }
    return true;
  }

  bool ScalarsEqual(ScalarKind kind, uint32_t index) const {
    const ScalarBits a = tree_.ScalarAt(operands_[0], index);
    const ScalarBits b = tree_.ScalarAt(operands_[1], index);
    return IsFloat(kind) ? fold::ToDouble(kind, a) == fold::ToDouble(kind, b) : a == b;
  }

  Folded Instruction(const ast::Instruction& instruction) const {
    if (instruction.user_written || instruction.decoration != spv::Decoration::Max ||
        instruction.set == ast::InstructionSet::kNamed)
      return std::nullopt;
    if (instruction.set == ast::InstructionSet::kCore)
      return Evaluate(static_cast<spv::Op>(instruction.opcode));
    return Evaluate(static_cast<GLSLstd450>(instruction.opcode));
  }

  Folded Evaluate(auto op) const {
    std::array<fold::Operand, 4> inputs;
    if (!type_.is_numeric() || operands_.size() > inputs.size()) return std::nullopt;
    for (size_t i = 0; i < operands_.size(); ++i) {
      const Type& type = OperandType(i);
      if (!type.is_numeric()) return std::nullopt;
      const std::span<const ScalarBits> scalars = tree_.Scalars(operands_[i]);
      inputs[i] = {type.scalar, type.columns,
                   scalars.empty() ? NewScalars(type.components()) : scalars};
    }
    const fold::Result result{type_.scalar, type_.columns, NewScalars(type_.components())};
    if (!fold::Evaluate(op, {inputs.data(), operands_.size()}, result)) return std::nullopt;
    return result.scalars;
  }

  ast::Tree& tree_;
  const Expr& expr_;
  const Type& type_;
  View<ExprId> operands_;
};

// OpSpecConstantOp has no floating-point arithmetic for shaders.
bool IsDiscrete(const Type& type) {
  return (type.is_scalar() || type.is_vector()) && !IsFloat(type.scalar);
}

}  // namespace

ExprId Fold(ast::Tree& tree, const Expr& expr, View<ExprId> operands) {
  const Folded scalars = Folder(tree, expr, operands).Run();
  return scalars ? tree.AddConstant(expr.loc, expr.type, *scalars) : ExprId::kNone;
}

uint32_t FoldingCost(const ast::Tree& tree, const Expr& expr, View<ExprId> operands) {
  const bool builds = expr.kind == ExprKind::kConstruct;
  const TypeId whole = builds ? expr.type : tree[operands[0]].type;
  if (tree[whole].is_numeric() || !(builds || expr.kind == ExprKind::kBinary)) return 0;
  return std::min(tree.types.ScalarCount(whole), tree.compilation.limits.value_scalars);
}

bool CanSpecialize(const ast::Tree& tree, const Expr& expr, View<ExprId> operands) {
  const Type& result = tree[expr.type];
  const Type& first = tree.TypeOf(operands[0]);
  switch (expr.kind) {
    case ExprKind::kMember:
    case ExprKind::kSwizzle:
    case ExprKind::kRetype:
    case ExprKind::kSplat:
    case ExprKind::kConstruct:
      return true;
    case ExprKind::kIndex:
      return tree[operands[1]].is_constant();
    case ExprKind::kUnary:
      return IsDiscrete(first) && expr.op != Operator::kNonUniform;
    case ExprKind::kBinary:
      return IsDiscrete(first);
    case ExprKind::kSelect:
      return result.is_scalar() || result.is_vector();
    case ExprKind::kConvert:
      if (!first.is_numeric() || !result.is_numeric() || result.is_matrix()) return false;
      return IsFloat(first.scalar) == IsFloat(result.scalar) || first.scalar == ScalarKind::kBool;
    default:
      return false;
  }
}

}  // namespace shale::sema
