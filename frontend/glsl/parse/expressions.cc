#include <array>
#include <cstdint>
#include <ranges>

#include "frontend/glsl/check/calls.h"
#include "frontend/glsl/check/operations.h"
#include "frontend/glsl/check/type_checks.h"
#include "frontend/glsl/features.h"
#include "frontend/glsl/parse/grammar.h"
#include "frontend/preprocessor/literals.h"
#include "frontend/sema/constructors.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/operators.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::Operator;

// GLSL 4.60, 5.1.
enum class Precedence : uint8_t {
  kNone,
  kAssignment,
  kOr,
  kXor,
  kAnd,
  kBitOr,
  kBitXor,
  kBitAnd,
  kEquality,
  kRelation,
  kShift,
  kSum,
  kProduct,
};

struct Infix {
  Precedence precedence = Precedence::kNone;
  Operator op = Operator::kNone;
};

constexpr auto kInfixes = [] {
  using enum TokenKind;
  std::array<Infix, pp::kTokenKindCount> table{};
  const auto binary = [&](TokenKind token, Precedence precedence, Operator op,
                          TokenKind assignment = kEnd) {
    table[Raw(token)] = {precedence, op};
    if (assignment != kEnd) table[Raw(assignment)] = {Precedence::kAssignment, op};
  };
  binary(kEqual, Precedence::kAssignment, Operator::kNone);
  binary(kPipePipe, Precedence::kOr, Operator::kLogicalOr);
  binary(kCaretCaret, Precedence::kXor, Operator::kLogicalXor);
  binary(kAmpAmp, Precedence::kAnd, Operator::kLogicalAnd);
  binary(kPipe, Precedence::kBitOr, Operator::kBitOr, kPipeEqual);
  binary(kCaret, Precedence::kBitXor, Operator::kBitXor, kCaretEqual);
  binary(kAmp, Precedence::kBitAnd, Operator::kBitAnd, kAmpEqual);
  binary(kEqualEqual, Precedence::kEquality, Operator::kEqual);
  binary(kBangEqual, Precedence::kEquality, Operator::kNotEqual);
  binary(kLess, Precedence::kRelation, Operator::kLess);
  binary(kGreater, Precedence::kRelation, Operator::kGreater);
  binary(kLessEqual, Precedence::kRelation, Operator::kLessEqual);
  binary(kGreaterEqual, Precedence::kRelation, Operator::kGreaterEqual);
  binary(kLessLess, Precedence::kShift, Operator::kShiftLeft, kLessLessEqual);
  binary(kGreaterGreater, Precedence::kShift, Operator::kShiftRight, kGreaterGreaterEqual);
  binary(kPlus, Precedence::kSum, Operator::kAdd, kPlusEqual);
  binary(kMinus, Precedence::kSum, Operator::kSubtract, kMinusEqual);
  binary(kStar, Precedence::kProduct, Operator::kMultiply, kStarEqual);
  binary(kSlash, Precedence::kProduct, Operator::kDivide, kSlashEqual);
  binary(kPercent, Precedence::kProduct, Operator::kModulo, kPercentEqual);
  return table;
}();

Infix InfixAt(const Parser& parser) { return kInfixes[Raw(parser.token().kind)]; }

ExprId ParseUnary(Parser& parser);
ExprId FinishAssignment(Parser& parser, ExprId left);

// Some built-in functions take the name of a function.
ExprId ParseArgument(Parser& parser) {
  Context& context = parser.context;
  if (parser.AtName()) {
    const Symbol name = parser.token().symbol();
    if (context.scopes.Find(name).kind == sema::EntityKind::kFunction &&
        !parser.Peek().is(TokenKind::kLeftParen) &&
        context.Has(Extension::KHR_cooperative_matrix)) {
      const SourceLoc loc = parser.loc();
      const ast::FunctionId function = context.declarations.functions.Get(name);
      parser.Advance();
      context.function.calls.push_back({function, loc});
      return context.tree.AddExpr({.kind = ast::ExprKind::kFunctionName,
                                   .type = ast::kVoidType,
                                   .loc = loc,
                                   .payload = Raw(function)});
    }
  }
  return ParseAssignment(parser);
}

// `(a, b)`, `()` or `(void)`. Returns false after a syntax error.
bool ParseArguments(Parser& parser, Pending<ExprId>& arguments) {
  if (!parser.Expect(TokenKind::kLeftParen)) return false;
  if (parser.At(Keyword::kFixedType) && parser.keyword_row().as<ast::TypeId>() == ast::kVoidType &&
      parser.Peek().is(TokenKind::kRightParen)) {
    parser.Advance();
  }
  if (parser.Accept(TokenKind::kRightParen)) return true;
  do {
    arguments.Add(ParseArgument(parser));
  } while (parser.Accept(TokenKind::kComma));
  return parser.Expect(TokenKind::kRightParen);
}

ExprId ParseConstructor(Parser& parser, SourceLoc loc, ast::TypeId type) {
  Pending arguments(parser.expressions);
  if (!ParseArguments(parser, arguments)) return ExprId::kNone;
  return CheckConstructor(parser.context, loc, type, arguments.items());
}

ExprId ParseConstructor(Parser& parser) {
  const SourceLoc loc = parser.loc();
  return ParseConstructor(parser, loc, ParseType(parser));
}

ExprId ParseNameOrCall(Parser& parser) {
  const SourceLoc loc = parser.loc();
  const Symbol name = parser.token().symbol();
  const sema::Entity entity = parser.context.scopes.Find(name);
  if (entity.kind == sema::EntityKind::kType) return ParseConstructor(parser);
  const bool is_reserved = parser.At(Keyword::kReserved);
  parser.Advance();
  if (is_reserved && !entity) return ExprId::kNone;
  if (!parser.At(TokenKind::kLeftParen)) return CheckReference(parser.context, loc, name, entity);
  Pending arguments(parser.expressions);
  if (!ParseArguments(parser, arguments)) return ExprId::kNone;
  return CheckCall(parser.context, loc, name, arguments.items());
}

ExprId ParseParenthesized(Parser& parser) {
  parser.Advance();
  ExprId value = ExprId::kNone;
  if (AtType(parser)) {
    const SourceLoc loc = parser.loc();
    const ast::TypeId type = ParseType(parser);
    if (parser.Accept(TokenKind::kRightParen))
      return CheckCast(parser.context, loc, type, ParseUnary(parser));
    value = ParseExpressionAfterType(parser, loc, type);
  } else {
    value = ParseExpression(parser);
  }
  return parser.Expect(TokenKind::kRightParen) ? value : ExprId::kNone;
}

// `nonuniformEXT(x)`, `subgroupuniformEXT(x)` or `spirv_decorate(...)(x)`.
ExprId ParseQualifiedValue(Parser& parser) {
  DeclaredQualifiers qualifiers;
  ParseQualifiers(parser, qualifiers);
  parser.Expect(TokenKind::kLeftParen);
  const ExprId value = ParseAssignment(parser);
  if (!parser.Expect(TokenKind::kRightParen)) return ExprId::kNone;
  return CheckQualifiedValue(parser.context, qualifiers, value);
}

ExprId ParseLiteral(Parser& parser) {
  Context& context = parser.context;
  const pp::Token token = parser.token();
  if (parser.At(TokenKind::kNumber)) {
    parser.last_literal = CheckLiteral(
        context, token.loc, pp::ParseNumber(context.compilation, pp::Language::kGlsl, token));
  } else if (parser.At(TokenKind::kString)) {
    context.Require(feature::With(Extension::EXT_debug_printf, Extension::EXT_spirv_intrinsics),
                    token.loc, "a string");
    parser.last_literal =
        context.tree.AddString(token.loc, pp::ParseString(context.compilation, token));
  } else {
    parser.last_literal =
        context.tree.AddScalar(token.loc, ScalarKind::kBool, parser.keyword_row().value);
  }
  parser.Advance();
  return parser.last_literal;
}

ExprId ParsePrimary(Parser& parser) {
  if (parser.AtName()) return ParseNameOrCall(parser);
  if (parser.At(TokenKind::kNumber) || parser.At(TokenKind::kString) ||
      parser.At(Keyword::kBoolean))
    return ParseLiteral(parser);
  if (parser.At(TokenKind::kLeftParen)) return ParseParenthesized(parser);
  if (StartsType(parser.keyword())) return ParseConstructor(parser);
  if (parser.At(Keyword::kSpirvDecorate) || (IsQualifier(parser.keyword()) && !AtQualifier(parser)))
    return ParseQualifiedValue(parser);
  parser.Fail("an expression");
  return ExprId::kNone;
}

ExprId ParseSubscript(Parser& parser, ExprId base) {
  const SourceLoc loc = parser.loc();
  parser.Advance();
  const ExprId index = ParseExpression(parser);
  return parser.Expect(TokenKind::kRightBracket) ? CheckSubscript(parser.context, loc, base, index)
                                                 : ExprId::kNone;
}

ExprId ParseSelection(Parser& parser, ExprId base) {
  parser.Advance();
  const SourceLoc loc = parser.loc();
  const Symbol name = parser.ExpectName();
  if (name == Symbol::kNone) return ExprId::kNone;
  if (!parser.Accept(TokenKind::kLeftParen)) return CheckField(parser.context, loc, base, name);
  return parser.Expect(TokenKind::kRightParen) ? CheckMethod(parser.context, loc, base, name)
                                               : ExprId::kNone;
}

// `shades[i](normal)`
ExprId ParseSubroutineCall(Parser& parser, ExprId subroutine) {
  const SourceLoc loc = parser.loc();
  Pending arguments(parser.expressions);
  if (!ParseArguments(parser, arguments)) return ExprId::kNone;
  return CallSubroutine(parser.context, loc, subroutine, arguments.items());
}

ExprId FinishPostfix(Parser& parser, ExprId value) {
  for (;;) {
    if (parser.At(TokenKind::kDot)) {
      value = ParseSelection(parser, value);
    } else if (parser.At(TokenKind::kLeftBracket)) {
      value = ParseSubscript(parser, value);
      if (parser.At(TokenKind::kLeftParen) &&
          IsSubroutineType(parser.context, parser.context.tree[value].type))
        value = ParseSubroutineCall(parser, value);
    } else if (parser.At(TokenKind::kPlusPlus) || parser.At(TokenKind::kMinusMinus)) {
      const Operator op =
          parser.At(TokenKind::kPlusPlus) ? Operator::kPostIncrement : Operator::kPostDecrement;
      value = CheckUnary(parser.context, parser.loc(), op, value);
      parser.Advance();
    } else {
      return value;
    }
  }
}

ExprId ParsePrefixed(Parser& parser, Operator op) {
  const SourceLoc loc = parser.loc();
  parser.Advance();
  return CheckUnary(parser.context, loc, op, ParseUnary(parser));
}

ExprId ParseUnary(Parser& parser) {
  const Descent descent(parser);
  switch (parser.token().kind) {
    case TokenKind::kMinus:
      return ParsePrefixed(parser, Operator::kNegate);
    case TokenKind::kPlus:
      return ParsePrefixed(parser, Operator::kNone);
    case TokenKind::kBang:
      return ParsePrefixed(parser, Operator::kLogicalNot);
    case TokenKind::kTilde:
      return ParsePrefixed(parser, Operator::kBitNot);
    case TokenKind::kPlusPlus:
      return ParsePrefixed(parser, Operator::kPreIncrement);
    case TokenKind::kMinusMinus:
      return ParsePrefixed(parser, Operator::kPreDecrement);
    default:
      return FinishPostfix(parser, ParsePrimary(parser));
  }
}

// Takes the operators that bind more tightly than `floor`.
ExprId FinishBinary(Parser& parser, ExprId left, Precedence floor) {
  for (Infix infix = InfixAt(parser); infix.precedence > floor; infix = InfixAt(parser)) {
    const SourceLoc loc = parser.loc();
    parser.Advance();
    const ExprId right = FinishBinary(parser, ParseUnary(parser), infix.precedence);
    left = CheckBinary(parser.context, loc, infix.op, left, right);
  }
  return left;
}

// A chain of `a ? b : c ? d : ...` may be long, so it is read by a loop.
ExprId FinishConditional(Parser& parser, ExprId next) {
  struct Arm {
    SourceLoc loc;
    ExprId condition;
    ExprId value;
  };
  const Descent descent(parser);
  const InControlFlow in_control_flow(parser.context);
  List<Arm> arms(parser.context.arena);
  for (SourceLoc loc = parser.loc(); parser.Accept(TokenKind::kQuestion); loc = parser.loc()) {
    arms.push_back({loc, next, ParseExpression(parser)});
    parser.Expect(TokenKind::kColon);
    next = FinishBinary(parser, ParseUnary(parser), Precedence::kAssignment);
  }
  ExprId result = FinishAssignment(parser, next);
  for (const Arm& arm : std::views::reverse(arms))
    result = CheckConditional(parser.context, arm.loc, arm.condition, arm.value, result);
  return result;
}

// `left` is a unary expression.
ExprId FinishAssignment(Parser& parser, ExprId left) {
  left = FinishBinary(parser, left, Precedence::kAssignment);
  if (parser.At(TokenKind::kQuestion)) return FinishConditional(parser, left);
  const Infix infix = InfixAt(parser);
  if (infix.precedence != Precedence::kAssignment) return left;
  const SourceLoc loc = parser.loc();
  parser.Advance();
  const Descent descent(parser);
  return CheckAssign(parser.context, loc, infix.op, left, ParseAssignment(parser));
}

ExprId FinishSequence(Parser& parser, ExprId left) {
  for (SourceLoc loc = parser.loc(); parser.Accept(TokenKind::kComma); loc = parser.loc())
    left = CheckComma(parser.context, loc, left, ParseAssignment(parser));
  return left;
}

}  // namespace

ExprId ParseAssignment(Parser& parser) { return FinishAssignment(parser, ParseUnary(parser)); }

ExprId ParseExpression(Parser& parser) { return FinishSequence(parser, ParseAssignment(parser)); }

ExprId ParseArithmetic(Parser& parser) {
  return FinishBinary(parser, ParseUnary(parser), Precedence::kShift);
}

ExprId ParseExpressionAfterType(Parser& parser, SourceLoc loc, ast::TypeId type) {
  return FinishSequence(
      parser, FinishAssignment(parser, FinishPostfix(parser, ParseConstructor(parser, loc, type))));
}

ExprId ParseTypeOrValue(Parser& parser, ExprId (*parse)(Parser&)) {
  const Descent descent(parser);
  if (!AtType(parser) ||
      (!parser.At(Keyword::kSpirvType) && parser.Peek().is(TokenKind::kLeftParen)))
    return parse(parser);
  const SourceLoc loc = parser.loc();
  return parser.context.tree.AddExpr(
      {.kind = ast::ExprKind::kTypeName, .type = ParseType(parser), .loc = loc});
}

ExprId ParseInitializer(Parser& parser) {
  if (!parser.At(TokenKind::kLeftBrace)) return ParseAssignment(parser);
  const SourceLoc loc = parser.loc();
  parser.Advance();
  const Descent descent(parser);
  if (!parser.At(TokenKind::kRightBrace))
    parser.context.Require(feature::k420Pack, loc, "an initialiser list");
  Pending items(parser.expressions);
  while (!parser.At(TokenKind::kRightBrace)) {
    items.Add(ParseInitializer(parser));
    if (!parser.Accept(TokenKind::kComma)) break;
  }
  return parser.Expect(TokenKind::kRightBrace)
             ? sema::InitializerList(parser.context, loc, items.items())
             : ExprId::kNone;
}

}  // namespace shale::glsl
