#include "middle/passes/algebra.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "middle/fold/numbers.h"
#include "middle/passes/fold_constants.h"
#include "middle/passes/queries.h"
#include "middle/passes/rules.h"

namespace shale::passes {
namespace {

using Form = Term::Form;

// One attempt to apply a rule. `term` is advanced past what each function reads.
class Match {
 public:
  Match(Context& context, Id root) : context_(context), module_(context.module), root_(root) {}

  // Returns Id::kNone if the rule does not apply.
  Id Apply(const Rule& rule) {
    const Term* term = rule.from.terms.data();
    if (!Matches(term, root_)) return Id::kNone;
    term = rule.to.terms.data();
    if (term->form == Form::kOperation) return Rebuild(term);
    const Id value = Build(term);
    return module_[value].type == module_[root_].type ? value : Id::kNone;
  }

 private:
  bool Matches(const Term*& term, Id value) {
    const Term& own = *term++;
    if (own.form == Form::kOperation) return MatchesOperation(own, term, module_[value]);
    if (own.form == Form::kNumber || own.form == Form::kTruth) return IsNumber(own, value);
    if (own.form == Form::kConstant && !module_[value].is_constant()) return false;
    if (own.form == Form::kCondition && KindOf(value) != ScalarKind::kBool) return false;
    Id& bound = bound_[own.code];
    if (bound == Id::kNone) bound = value;
    return bound == value;
  }

  bool MatchesOperation(const Term& own, const Term*& term, const Inst& inst) {
    if (inst.opcode != own.code || inst.size != own.arity || inst.kind != Kind::kOperation ||
        inst.flags.Has({Flag::kPrecise, Flag::kUserWritten, Flag::kNonUniform}) ||
        inst.last_annotation != ir::AnnotationId::kNone) {
      return false;
    }
    const Term* const first = term;
    const std::array<Id, kTermNames> before = bound_;
    uint32_t matched = 0;
    while (matched < inst.size && Matches(term, inst.id(matched))) ++matched;
    if (matched == inst.size) return true;
    if (!Commutes(inst.op())) return false;
    term = first;
    bound_ = before;
    return Matches(term, inst.id(1)) && Matches(term, inst.id(0));
  }

  std::optional<ScalarKind> KindOf(Id value) const {
    return module_.ScalarKindOf(module_[value].type);
  }

  bool IsNumber(const Term& term, Id value) {
    if (!module_[value].is_constant()) return false;
    const std::optional<ScalarBits> bits = UniformValue(module_, value);
    if (!bits) return false;
    const std::optional<ScalarKind> kind = KindOf(value);
    return kind && (*kind == ScalarKind::kBool) == (term.form == Form::kTruth) &&
           *bits == fold::FromInteger(*kind, term.code);
  }

  // A value that exists, or a constant.
  Id Build(const Term*& term) {
    const Term& own = *term++;
    if (own.form == Form::kNumber || own.form == Form::kTruth) {
      return UniformConstant(module_, module_[root_].type, own.code);
    }
    if (own.form != Form::kOperation) return bound_[own.code];
    std::array<Operand, 2> operands;
    for (uint32_t i = 0; i < own.arity; ++i) operands[i] = Build(term);
    const Id folded = FoldConstants(context_, static_cast<spv::Op>(own.code),
                                    module_[operands[0].id()].type, {operands.data(), own.arity});
    return folded != Id::kNone && IsSafe(folded) ? folded : Id::kNone;
  }

  // Combining two float constants may leave the range in which the original steps stayed.
  bool IsSafe(Id constant) {
    const ScalarKind kind = KindOf(constant).value_or(ScalarKind::kBool);
    if (!IsFloat(kind)) return true;
    const std::optional<ScalarBits> bits = UniformValue(module_, constant);
    const double largest = BitsOf(kind) < 32 ? 0x1p8 : 0x1p64;
    const double size = std::abs(fold::ToDouble(kind, bits.value_or(0)));
    return size >= 1 / largest && size <= largest;
  }

  Id Rebuild(const Term* term) {
    const Term& own = *term++;
    const auto op = static_cast<spv::Op>(own.code);
    const bool mixes_shapes = op == spv::Op::OpSelect || op == spv::Op::OpVectorTimesScalar;
    std::array<Operand, 3> operands;
    for (uint32_t i = 0; i < own.arity; ++i) {
      const Id operand = Build(term);
      if (operand == Id::kNone) return Id::kNone;
      if (!mixes_shapes && module_.TypeOf(operand).op() != module_.TypeOf(root_).op())
        return Id::kNone;
      operands[i] = operand;
    }
    module_[root_].opcode = static_cast<uint16_t>(op);
    module_.SetOperands(root_, {operands.data(), own.arity});
    return root_;
  }

  Context& context_;
  Module& module_;
  Id root_;
  std::array<Id, kTermNames> bound_{};
};

bool Allows(FloatRules floats, Domain domain) {
  return domain == Domain::kInteger ||
         floats >= (domain == Domain::kFloat ? FloatRules::kExact : FloatRules::kFast);
}

// Whether an operand is of the right sort for a term. This alone rules out nearly every rule.
bool Resembles(const Term& term, const Inst& operand) {
  if (term.form == Form::kOperation) return operand.opcode == term.code;
  if (term.form < Form::kConstant) return true;
  if (operand.op() != spv::Op::OpConstant || term.form != Form::kNumber)
    return operand.is_constant();
  return operand.size > 1 || (operand.word(0) == 0) == (term.code == 0);
}

Id ApplyOne(Context& context, Id id) {
  const Inst& inst = context.module[id];
  const std::span<const Rule> rules = RulesFor(inst.op());
  if (rules.empty()) return Id::kNone;
  const Inst& left = context.module[inst.id(0)];
  const Inst& right = context.module[inst.id(inst.size > 1 ? 1 : 0)];
  const bool commutes = Commutes(inst.op());
  for (const Rule& rule : rules) {
    const Term& first = rule.from.terms[1];
    const Term& second = rule.from.terms[std::max<size_t>(rule.from.second, 1)];
    const bool likely = (Resembles(first, left) && Resembles(second, right)) ||
                        (commutes && Resembles(first, right) && Resembles(second, left));
    if (!likely || !Allows(context.floats, rule.domain)) continue;
    if (const Id result = Match(context, id).Apply(rule); result != Id::kNone) return result;
  }
  return Id::kNone;
}

}  // namespace

Id ApplyRules(Context& context, Id id) {
  constexpr int kMostRewrites = 4;
  for (int i = 0; i < kMostRewrites; ++i) {
    const Id result = ApplyOne(context, id);
    if (result != id) return result == Id::kNone ? id : result;
  }
  return id;
}

}  // namespace shale::passes
