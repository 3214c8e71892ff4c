#include "middle/ast/print/operations.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "middle/ast/expr.h"
#include "middle/ast/ids.h"
#include "middle/ast/operator.h"
#include "middle/ast/print/notation.h"
#include "middle/ast/queries.h"
#include "middle/ast/tree.h"
#include "middle/ast/type.h"
#include "middle/base/store.h"
#include "middle/grammar/grammar.h"
#include "middle/grammar/names.h"
#include "spirv/unified1/GLSL.std.450.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::ast {
namespace {

struct OperatorName {
  Operator op;
  char name[32];
  char assigning[16];  // Before " second child into first child".
};
constexpr OperatorName kOperatorNames[] = {
    {Operator::kNegate, "Negate value", ""},
    {Operator::kBitNot, "Bitwise not", ""},
    {Operator::kLogicalNot, "Negate conditional", ""},
    {Operator::kNonUniform, "copy object", ""},
    {Operator::kPreIncrement, "Pre-Increment", ""},
    {Operator::kPreDecrement, "Pre-Decrement", ""},
    {Operator::kPostIncrement, "Post-Increment", ""},
    {Operator::kPostDecrement, "Post-Decrement", ""},
    {Operator::kAdd, "add", "add"},
    {Operator::kSubtract, "subtract", "subtract"},
    {Operator::kMultiply, "component-wise multiply", "multiply"},
    {Operator::kDivide, "divide", "divide"},
    {Operator::kModulo, "mod", "mod"},
    {Operator::kRemainder, "mod", "mod"},
    {Operator::kShiftLeft, "left-shift", "left shift"},
    {Operator::kShiftRight, "right-shift", "right shift"},
    {Operator::kBitAnd, "bitwise and", "and"},
    {Operator::kBitOr, "inclusive-or", "or"},
    {Operator::kBitXor, "exclusive-or", "exclusive or"},
    {Operator::kEqual, "Equal", ""},
    {Operator::kNotEqual, "NotEqual", ""},
    {Operator::kLess, "Compare Less Than", ""},
    {Operator::kGreater, "Compare Greater Than", ""},
    {Operator::kLessEqual, "Compare Less Than or Equal", ""},
    {Operator::kGreaterEqual, "Compare Greater Than or Equal", ""},
    {Operator::kLogicalAnd, "logical-and", "and"},
    {Operator::kLogicalOr, "logical-or", "or"},
    {Operator::kLogicalXor, "logical-xor", "exclusive or"},
    {Operator::kMatrixProduct, "matrix-multiply", "matrix mult"},
    {Operator::kAllEqual, "Compare Equal", ""},
    {Operator::kAnyNotEqual, "Compare Not Equal", ""},
    {Operator::kAndThen, "logical-and", ""},
    {Operator::kOrElse, "logical-or", ""},
};

// Instructions that the dump does not call by their names in the source.
struct InstructionName {
  uint32_t opcode;
  char name[36];
};
constexpr InstructionName kCoreNames[] = {
    {Raw(spv::Op::OpSampledImage), "Construct combined texture-sampler"},
    {Raw(spv::Op::OpArrayLength), "array length"},
    {Raw(spv::Op::OpDot), "dot-product"},
    {Raw(spv::Op::OpOuterProduct), "outer product"},
    {Raw(spv::Op::OpDPdx), "dPdx"},
    {Raw(spv::Op::OpDPdy), "dPdy"},
    {Raw(spv::Op::OpDPdxFine), "dPdxFine"},
    {Raw(spv::Op::OpDPdyFine), "dPdyFine"},
    {Raw(spv::Op::OpDPdxCoarse), "dPdxCoarse"},
    {Raw(spv::Op::OpDPdyCoarse), "dPdyCoarse"},
    {Raw(spv::Op::OpImageSampleImplicitLod), "texture"},
    {Raw(spv::Op::OpImageFetch), "textureFetch"},
};
constexpr InstructionName kStd450Names[] = {
    {GLSLstd450Sin, "sine"},
    {GLSLstd450Cos, "cosine"},
    {GLSLstd450Tan, "tangent"},
    {GLSLstd450Asin, "arc sine"},
    {GLSLstd450Acos, "arc cosine"},
    {GLSLstd450Atan, "arc tangent"},
    {GLSLstd450Atan2, "arc tangent"},
    {GLSLstd450Sinh, "hyp. sine"},
    {GLSLstd450Cosh, "hyp. cosine"},
    {GLSLstd450Tanh, "hyp. tangent"},
    {GLSLstd450Asinh, "arc hyp. sine"},
    {GLSLstd450Acosh, "arc hyp. cosine"},
    {GLSLstd450Atanh, "arc hyp. tangent"},
    {GLSLstd450InverseSqrt, "inverse sqrt"},
    {GLSLstd450FAbs, "Absolute value"},
    {GLSLstd450SAbs, "Absolute value"},
    {GLSLstd450FSign, "Sign"},
    {GLSLstd450SSign, "Sign"},
    {GLSLstd450Floor, "Floor"},
    {GLSLstd450Ceil, "Ceiling"},
    {GLSLstd450Fract, "Fraction"},
    {GLSLstd450FaceForward, "face-forward"},
    {GLSLstd450Cross, "cross-product"},
};

const OperatorName& NamesOf(Operator op) {
  return *std::ranges::find(kOperatorNames, op, &OperatorName::op);
}

std::string_view NameOf(const Instruction& instruction) {
  std::span<const InstructionName> names;
  if (instruction.set == InstructionSet::kCore) names = kCoreNames;
  if (instruction.set == InstructionSet::kGlslStd450) names = kStd450Names;
  const auto found = std::ranges::find(names, instruction.opcode, &InstructionName::opcode);
  if (found != names.end() && !instruction.user_written) return found->name;
  if (!instruction.name.empty()) return instruction.name;
  if (instruction.set == InstructionSet::kCore)
    return grammar::NameOf(static_cast<spv::Op>(instruction.opcode));
  return instruction.set == InstructionSet::kGlslStd450
             ? grammar::NameOf(grammar::ExtendedSet::kGlslStd450, instruction.opcode)
             : "extended instruction";
}

// "vector" or "matrix" if the node multiplies one by a scalar.
std::string_view ScaledShape(const Tree& tree, const Expr& expr) {
  const bool has_scalar =
      tree.TypeOf(expr.operands[0]).is_scalar() || tree.TypeOf(expr.operands[1]).is_scalar();
  if (expr.op != Operator::kMultiply || !has_scalar || tree[expr.type].is_scalar()) return {};
  return tree[expr.type].is_matrix() ? "matrix" : "vector";
}

std::string BinaryName(const Tree& tree, const Expr& expr) {
  if (const std::string_view shape = ScaledShape(tree, expr); !shape.empty())
    return absl::StrCat(shape, "-scale");
  if (expr.op == Operator::kMatrixProduct) {
    if (tree.TypeOf(expr.operands[0]).is_vector()) return "vector-times-matrix";
    if (tree.TypeOf(expr.operands[1]).is_vector()) return "matrix-times-vector";
  }
  if (tree[expr.type].is_scalar()) {
    if (expr.op == Operator::kEqual) return NamesOf(Operator::kAllEqual).name;
    if (expr.op == Operator::kNotEqual) return NamesOf(Operator::kAnyNotEqual).name;
  }
  return NamesOf(expr.op).name;
}

std::string AssignmentName(const Tree& tree, const Expr& expr) {
  if (expr.op == Operator::kNone) return "move second child to first child";
  const std::string_view shape = ScaledShape(tree, expr);
  return absl::StrCat(shape.empty() ? NamesOf(expr.op).assigning : absl::StrCat(shape, " scale"),
                      " second child into first child");
}

std::string ConstructorName(const Tree& tree, const Expr& expr) {
  const bool is_aggregate = tree[tree.types.WithoutArrays(expr.type)].is_struct();
  return absl::StrCat("Construct ", is_aggregate
                                        ? "structure"
                                        : TypeName(tree, tree.types.WithoutArrays(expr.type),
                                                   spv::SourceLanguage::GLSL));
}

std::string ConversionName(const Tree& tree, const Expr& expr) {
  const Type& from = tree.TypeOf(expr.operands.front());
  const Type& to = tree[expr.type];
  if (!from.is_numeric() || !to.is_numeric() || from.scalar == to.scalar)
    return ConstructorName(tree, expr);
  return absl::StrCat("Convert ", ScalarName(tree, from.scalar), " to ",
                      ScalarName(tree, to.scalar));
}

std::string MemberName(const Tree& tree, const Expr& expr) {
  const TypeId type = tree.types.Unwrapped(tree[expr.operands.front()].type);
  return absl::StrCat(tree.Text(tree.types.Members(type)[expr.member()].name),
                      ": direct index for structure");
}

std::string SwizzleName(const Tree& tree, const Expr& expr) {
  if (tree.TypeOf(expr.operands.front()).is_matrix()) return "matrix swizzle";
  return expr.swizzle().size == 1 ? "direct index" : "vector swizzle";
}

}  // namespace

std::string OperationName(const Tree& tree, const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::kMember:
      return MemberName(tree, expr);
    case ExprKind::kIndex:
      return tree[expr.operands[1]].is_constant() ? "direct index" : "indirect index";
    case ExprKind::kSwizzle:
      return SwizzleName(tree, expr);
    case ExprKind::kBitField:
      return absl::StrCat("bit field of ", expr.bit_field().width, " from ",
                          expr.bit_field().offset);
    case ExprKind::kDereference:
      return "dereference";
    case ExprKind::kTexel:
      return "texel";
    case ExprKind::kUnary:
      return NamesOf(expr.op).name;
    case ExprKind::kBinary:
      return BinaryName(tree, expr);
    case ExprKind::kAssign:
      return AssignmentName(tree, expr);
    case ExprKind::kSelect:
      return "Test condition and select";
    case ExprKind::kComma:
      return "Comma";
    case ExprKind::kConvert:
      return ConversionName(tree, expr);
    case ExprKind::kSplat:
    case ExprKind::kConstruct:
      return ConstructorName(tree, expr);
    case ExprKind::kCall:
      return absl::StrCat("Function Call: ", Signature(tree, tree[expr.function()]));
    case ExprKind::kFunctionName:
      return absl::StrCat("Function: ", Signature(tree, tree[expr.function()]));
    case ExprKind::kInstruction:
      return std::string(NameOf(tree[expr.instruction()]));
    case ExprKind::kAddress:
      return "address";
    case ExprKind::kTypeName:
      return "type";
    case ExprKind::kLet:
      return "Let";
    default:
      return "error";
  }
}

}  // namespace shale::ast
