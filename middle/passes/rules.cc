#include "middle/passes/rules.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "middle/base/store.h"

namespace shale::passes {
namespace {

using enum spv::Op;
using enum Domain;

constexpr Pattern Leaf(Term::Form form, int16_t code) { return {{Term{form, 0, code}}, 1}; }

// Lets a rule be written as the expression that it matches.
struct Operation {
  template <typename... Operands>
  constexpr Pattern operator()(const Operands&... operands) const {
    Pattern whole = Leaf(Term::Form::kOperation, static_cast<int16_t>(op));
    whole.terms[0].arity = sizeof...(operands);
    for (const Pattern& operand : {operands...}) {
      if (whole.size > 1 && whole.second == 0) whole.second = whole.size;
      for (size_t i = 0; i < operand.size; ++i) whole.terms[whole.size++] = operand.terms[i];
    }
    return whole;
  }

  spv::Op op;
};

// NOLINTBEGIN(readability-identifier-naming): these are the notation of the rules.
constexpr Pattern x = Leaf(Term::Form::kValue, 0), y = Leaf(Term::Form::kValue, 1);
constexpr Pattern p = Leaf(Term::Form::kCondition, 2), q = Leaf(Term::Form::kCondition, 3);
constexpr Pattern a = Leaf(Term::Form::kConstant, 4), b = Leaf(Term::Form::kConstant, 5);
constexpr Pattern zero = Leaf(Term::Form::kNumber, 0), one = Leaf(Term::Form::kNumber, 1);
constexpr Pattern minus_one = Leaf(Term::Form::kNumber, -1);
constexpr Pattern no = Leaf(Term::Form::kTruth, 0), yes = Leaf(Term::Form::kTruth, 1);

constexpr Operation SNegate{OpSNegate}, IAdd{OpIAdd}, ISub{OpISub}, IMul{OpIMul}, UDiv{OpUDiv},
    SDiv{OpSDiv}, UMod{OpUMod}, SRem{OpSRem}, SMod{OpSMod}, FNegate{OpFNegate}, FAdd{OpFAdd},
    FSub{OpFSub}, FMul{OpFMul}, FDiv{OpFDiv}, Scale{OpVectorTimesScalar}, Bitcast{OpBitcast},
    Select{OpSelect}, Not{OpLogicalNot}, And{OpLogicalAnd}, Or{OpLogicalOr}, Same{OpLogicalEqual},
    Differ{OpLogicalNotEqual}, BitNot{OpNot}, BitAnd{OpBitwiseAnd}, BitOr{OpBitwiseOr},
    BitXor{OpBitwiseXor}, ShiftLeft{OpShiftLeftLogical}, UShiftRight{OpShiftRightLogical},
    SShiftRight{OpShiftRightArithmetic}, IEqual{OpIEqual}, INotEqual{OpINotEqual},
    ULess{OpULessThan}, UAtLeast{OpUGreaterThanEqual};
// NOLINTEND(readability-identifier-naming)

constexpr Rule Negated(Domain domain, spv::Op comparison, spv::Op opposite) {
  return {domain, Not(Operation{comparison}(x, y)), Operation{opposite}(x, y)};
}

// In order of the first opcode.
constexpr Rule kRules[] = {
    {kInteger, Bitcast(x), x},
    {kInteger, Bitcast(Bitcast(x)), x},
    {kInteger, SNegate(SNegate(x)), x},
    {kInteger, SNegate(ISub(x, y)), ISub(y, x)},
    {kFloat, FNegate(FNegate(x)), x},
    {kFloat, FNegate(FMul(x, a)), FMul(x, FNegate(a))},
    {kFastFloat, FNegate(FSub(x, y)), FSub(y, x)},

    {kInteger, IAdd(x, zero), x},
    {kInteger, IAdd(IAdd(x, a), b), IAdd(x, IAdd(a, b))},
    {kInteger, IAdd(ISub(x, a), b), IAdd(x, ISub(b, a))},
    {kInteger, IAdd(ISub(a, x), b), ISub(IAdd(a, b), x)},
    {kInteger, IAdd(ISub(x, y), y), x},
    {kInteger, IAdd(x, SNegate(y)), ISub(x, y)},
    {kFloat, FAdd(x, FNegate(y)), FSub(x, y)},
    {kFastFloat, FAdd(x, zero), x},

    {kInteger, ISub(x, zero), x},
    {kInteger, ISub(x, x), zero},
    {kInteger, ISub(IAdd(x, y), y), x},
    {kInteger, ISub(IAdd(y, x), y), x},
    {kInteger, ISub(IAdd(x, a), b), IAdd(x, ISub(a, b))},
    {kInteger, ISub(ISub(x, a), b), ISub(x, IAdd(a, b))},
    {kInteger, ISub(x, SNegate(y)), IAdd(x, y)},
    {kFloat, FSub(x, zero), x},
    {kFloat, FSub(x, FNegate(y)), FAdd(x, y)},
    {kFastFloat, FSub(zero, x), FNegate(x)},

    {kInteger, IMul(x, zero), zero},
    {kInteger, IMul(x, one), x},
    {kInteger, IMul(x, minus_one), SNegate(x)},
    {kInteger, IMul(IMul(x, a), b), IMul(x, IMul(a, b))},
    {kInteger, IMul(SNegate(x), a), IMul(x, SNegate(a))},
    {kFloat, FMul(x, one), x},
    {kFloat, FMul(x, minus_one), FNegate(x)},
    {kFloat, FMul(FNegate(x), a), FMul(x, FNegate(a))},
    {kFloat, FMul(FNegate(x), FNegate(y)), FMul(x, y)},
    {kFastFloat, FMul(x, zero), zero},
    {kFastFloat, FMul(FMul(x, a), b), FMul(x, FMul(a, b))},

    {kInteger, UDiv(x, one), x},
    {kInteger, SDiv(x, one), x},
    {kFloat, FDiv(x, one), x},
    {kFloat, FDiv(FNegate(x), a), FDiv(x, FNegate(a))},
    {kFastFloat, FDiv(FMul(x, a), b), FMul(x, FDiv(a, b))},
    {kInteger, UMod(x, one), zero},
    {kInteger, SRem(x, one), zero},
    {kInteger, SMod(x, one), zero},
    {kFloat, Scale(x, one), x},
    {kFastFloat, Scale(x, zero), zero},
    {kFastFloat, Scale(Scale(x, a), b), Scale(x, FMul(a, b))},

    {kInteger, Same(p, yes), p},
    {kInteger, Same(p, no), Not(p)},
    {kInteger, Differ(p, no), p},
    {kInteger, Differ(p, yes), Not(p)},
    {kInteger, Or(p, no), p},
    {kInteger, Or(p, yes), yes},
    {kInteger, Or(p, p), p},
    {kInteger, And(p, yes), p},
    {kInteger, And(p, no), no},
    {kInteger, And(p, p), p},
    {kInteger, Not(Not(p)), p},
    Negated(kInteger, OpIEqual, OpINotEqual),
    Negated(kInteger, OpINotEqual, OpIEqual),
    Negated(kInteger, OpULessThan, OpUGreaterThanEqual),
    Negated(kInteger, OpUGreaterThanEqual, OpULessThan),
    Negated(kInteger, OpUGreaterThan, OpULessThanEqual),
    Negated(kInteger, OpULessThanEqual, OpUGreaterThan),
    Negated(kInteger, OpSLessThan, OpSGreaterThanEqual),
    Negated(kInteger, OpSGreaterThanEqual, OpSLessThan),
    Negated(kInteger, OpSGreaterThan, OpSLessThanEqual),
    Negated(kInteger, OpSLessThanEqual, OpSGreaterThan),
    Negated(kFloat, OpFOrdEqual, OpFUnordNotEqual),
    Negated(kFloat, OpFUnordNotEqual, OpFOrdEqual),
    Negated(kFloat, OpFOrdLessThan, OpFUnordGreaterThanEqual),
    Negated(kFloat, OpFOrdGreaterThan, OpFUnordLessThanEqual),
    Negated(kFloat, OpFOrdLessThanEqual, OpFUnordGreaterThan),
    Negated(kFloat, OpFOrdGreaterThanEqual, OpFUnordLessThan),

    {kInteger, Select(yes, x, y), x},
    {kInteger, Select(no, x, y), y},
    {kInteger, Select(p, x, x), x},
    {kInteger, Select(p, yes, no), p},
    {kInteger, Select(p, no, yes), Not(p)},
    {kInteger, Select(p, q, no), And(p, q)},
    {kInteger, Select(p, q, p), And(p, q)},
    {kInteger, Select(p, yes, q), Or(p, q)},
    {kInteger, Select(p, p, q), Or(p, q)},
    {kInteger, Select(Not(p), x, y), Select(p, y, x)},

    {kInteger, IEqual(x, x), yes},
    {kInteger, IEqual(Select(p, one, zero), zero), Not(p)},
    {kInteger, IEqual(Select(p, one, zero), one), p},
    {kInteger, INotEqual(x, x), no},
    {kInteger, INotEqual(Select(p, one, zero), zero), p},
    {kInteger, UAtLeast(x, zero), yes},
    {kInteger, ULess(x, zero), no},

    {kInteger, UShiftRight(x, zero), x},
    {kInteger, SShiftRight(x, zero), x},
    {kInteger, ShiftLeft(x, zero), x},
    {kInteger, BitOr(x, zero), x},
    {kInteger, BitOr(x, x), x},
    {kInteger, BitOr(x, minus_one), minus_one},
    {kInteger, BitOr(BitOr(x, a), b), BitOr(x, BitOr(a, b))},
    {kInteger, BitXor(x, zero), x},
    {kInteger, BitXor(x, x), zero},
    {kInteger, BitXor(BitXor(x, a), b), BitXor(x, BitXor(a, b))},
    {kInteger, BitAnd(x, zero), zero},
    {kInteger, BitAnd(x, x), x},
    {kInteger, BitAnd(x, minus_one), x},
    {kInteger, BitAnd(BitAnd(x, a), b), BitAnd(x, BitAnd(a, b))},
    {kInteger, BitNot(BitNot(x)), x},
};

constexpr int16_t OpcodeOf(const Rule& rule) { return rule.from.terms[0].code; }
static_assert(std::ranges::is_sorted(kRules, {}, OpcodeOf));

// For each opcode, the first rule with that or a higher one.
constexpr auto kFirstRule = [] {
  std::array<uint8_t, OpcodeOf(kRules[std::size(kRules) - 1]) + 2> first{};
  for (size_t op = 0; op < first.size(); ++op) {
    const Rule* rule = std::ranges::lower_bound(kRules, static_cast<int16_t>(op), {}, OpcodeOf);
    first[op] = static_cast<uint8_t>(rule - kRules);
  }
  return first;
}();
static_assert(std::size(kRules) <= UINT8_MAX);

}  // namespace

std::span<const Rule> AllRules() { return kRules; }

std::span<const Rule> RulesFor(spv::Op op) {
  if (Raw(op) + 1 >= kFirstRule.size()) return {};
  return {kRules + kFirstRule[Raw(op)], kRules + kFirstRule[Raw(op) + 1]};
}

bool Commutes(spv::Op op) {
  switch (op) {
    case OpIAdd:
    case OpFAdd:
    case OpIMul:
    case OpFMul:
    case OpDot:
    case OpLogicalEqual:
    case OpLogicalNotEqual:
    case OpLogicalOr:
    case OpLogicalAnd:
    case OpIEqual:
    case OpINotEqual:
    case OpBitwiseOr:
    case OpBitwiseXor:
    case OpBitwiseAnd:
      return true;
    default:
      return false;
  }
}

}  // namespace shale::passes
