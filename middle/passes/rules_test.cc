// Evaluates both sides of every rule on every combination of edge values.
#include "middle/passes/rules.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "gtest/gtest.h"
#include "middle/fold/evaluate.h"
#include "middle/fold/numbers.h"

namespace shale::passes {
namespace {

using Form = Term::Form;
using Values = std::array<ScalarBits, kTermNames>;

std::vector<ScalarBits> EdgeValues(Domain domain, ScalarKind kind) {
  std::vector<ScalarBits> values;
  if (domain == Domain::kInteger) {
    const int64_t top = INT64_MIN >> (64 - BitsOf(kind));
    for (int64_t value : {int64_t{0}, int64_t{1}, int64_t{-1}, int64_t{7}, top, ~top}) {
      values.push_back(fold::FromInteger(kind, value));
    }
    return values;
  }
  using Limits = std::numeric_limits<float>;
  std::vector<double> floats = {1, -1, 0.5, -8, 4};
  if (domain == Domain::kFloat) {
    floats.insert(floats.end(), {0.0, -0.0, 0.1, Limits::max(), Limits::denorm_min(),
                                 Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()});
  }
  for (double value : floats) values.push_back(fold::FromDouble(kind, value));
  return values;
}

struct Scalar {
  ScalarKind kind;
  ScalarBits bits;
};

Scalar Evaluate(const Term*& term, ScalarKind kind, const Values& values) {
  const Term& own = *term++;
  if (own.form == Form::kCondition || own.form == Form::kTruth) kind = ScalarKind::kBool;
  if (own.form == Form::kNumber || own.form == Form::kTruth) {
    return {kind, fold::FromInteger(kind, own.code)};
  }
  if (own.form != Form::kOperation) return {kind, values[own.code]};

  std::array<Scalar, 3> scalars{};
  std::vector<fold::Operand> operands;
  for (size_t i = 0; i < own.arity; ++i) {
    scalars[i] = Evaluate(term, kind, values);
    operands.push_back({scalars[i].kind, 1, {&scalars[i].bits, 1}});
  }
  const auto op = static_cast<spv::Op>(own.code);
  const bool compares = op >= spv::Op::OpIEqual && op <= spv::Op::OpFUnordGreaterThanEqual;
  Scalar result{compares ? ScalarKind::kBool : operands.back().kind, 0};
  EXPECT_TRUE(fold::Evaluate(op, operands, {result.kind, 1, {&result.bits, 1}}));
  return result;
}

bool Agree(Domain domain, Scalar a, Scalar b) {
  if (a.kind != b.kind || a.bits == b.bits || !IsFloat(a.kind)) {
    return a.kind == b.kind && a.bits == b.bits;
  }
  const double first = fold::ToDouble(a.kind, a.bits);
  const double second = fold::ToDouble(b.kind, b.bits);
  return domain == Domain::kFastFloat ? first == second : std::isnan(first) && std::isnan(second);
}

// Tries every value for the names from `name` on.
bool Holds(const Rule& rule, ScalarKind kind, Values values = {}, int name = 0) {
  if (name == kTermNames) {
    const Term* from = rule.from.terms.data();
    const Term* to = rule.to.terms.data();
    return Agree(rule.domain, Evaluate(from, kind, values), Evaluate(to, kind, values));
  }
  std::vector<ScalarBits> choices = {0};
  for (const Term& term : std::span(rule.from.terms).first(rule.from.size)) {
    if (term.code != name) continue;
    if (term.form == Form::kCondition) choices = {0, 1};
    if (term.form == Form::kValue || term.form == Form::kConstant) {
      choices = EdgeValues(rule.domain, kind);
    }
  }
  return std::ranges::all_of(choices, [&](ScalarBits choice) {
    values[name] = choice;
    return Holds(rule, kind, values, name + 1);
  });
}

TEST(Rules, BothSidesAgreeOnEdgeValues) {
  using enum ScalarKind;
  for (const Rule& rule : AllRules()) {
    const std::array kinds = rule.domain == Domain::kInteger
                                 ? std::array{kInt, kUint8, kInt64}
                                 : std::array{kFloat, kFloat16, kDouble};
    for (ScalarKind kind : kinds) {
      EXPECT_TRUE(Holds(rule, kind)) << "rule " << &rule - AllRules().data();
    }
  }
}

// This also shows that the test can fail.
TEST(Rules, NoFastRuleIsExact) {
  for (Rule rule : AllRules()) {
    if (rule.domain != Domain::kFastFloat) continue;
    rule.domain = Domain::kFloat;
    EXPECT_FALSE(Holds(rule, ScalarKind::kFloat)) << "opcode " << rule.from.terms[0].code;
  }
}

TEST(Rules, AreFoundByTheirFirstOpcode) {
  size_t found = 0;
  for (int op = 0; op < 1000; ++op) {
    for (const Rule& rule : RulesFor(static_cast<spv::Op>(op))) {
      EXPECT_EQ(rule.from.terms[0].code, op);
      ++found;
    }
  }
  EXPECT_EQ(found, AllRules().size());
}

}  // namespace
}  // namespace shale::passes
