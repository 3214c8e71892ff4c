// GL_EXT_spirv_intrinsics.
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/glsl/parse/grammar.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/requirements.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using Text = std::string_view;

// What comes before the operands: requirements, and `set = "..."` and `id = 1`.
struct Header {
  Symbol set = Symbol::kNone;
  std::optional<uint32_t> id;
};

enum class Operands : uint8_t { kLiterals, kIds, kStrings, kTypeOperands };

std::optional<uint32_t> ParseEnumerant(Parser& parser) {
  constexpr Error<int64_t> kOutOfRange{"spirv-enumerant", "SPIR-V has no enumerant {0}"};
  const SourceLoc loc = parser.loc();
  const std::optional<int64_t> value =
      sema::RequireInteger(parser.context, ParseAssignment(parser), "a SPIR-V enumerant");
  if (!value) return std::nullopt;
  if (*value >= 0 && *value <= 0xffff) return static_cast<uint32_t>(*value);
  parser.context.Report(loc, kOutOfRange, *value);
  return std::nullopt;
}

Symbol ParseString(Parser& parser) {
  if (!parser.At(TokenKind::kString)) parser.Fail("a string");
  const ast::Expr& string = parser.context.tree[ParseAssignment(parser)];
  return string.kind == ast::ExprKind::kString ? string.string() : Symbol::kNone;
}

void ParseRequirements(Parser& parser, bool extensions) {
  Context& context = parser.context;
  parser.Expect(TokenKind::kLeftBracket);
  do {
    if (extensions) {
      sema::AddSpirvExtension(context, context.Text(ParseString(parser)));
    } else if (const std::optional<uint32_t> capability = ParseEnumerant(parser)) {
      sema::AddCapability(context, static_cast<spv::Capability>(*capability));
    }
  } while (parser.Accept(TokenKind::kComma));
  parser.Expect(TokenKind::kRightBracket);
}

// From the keyword up to the first operand or the `)`.
Header ParseHeader(Parser& parser) {
  Context& context = parser.context;
  context.unit.flags.Add(ast::UnitFlag::kHasInlineSpirv);
  parser.Advance();
  parser.Expect(TokenKind::kLeftParen);
  Header header;
  while (parser.AtName() && parser.Peek().is(TokenKind::kEqual)) {
    const Text name = context.Text(parser.token().symbol());
    if (name != "extensions" && name != "capabilities" && name != "set" && name != "id") {
      parser.Fail("'extensions', 'capabilities', 'set' or 'id'");
      break;
    }
    parser.Advance();
    parser.Advance();
    if (name == "set") {
      header.set = ParseString(parser);
    } else if (name == "id") {
      header.id = ParseEnumerant(parser).value_or(0);
    } else {
      ParseRequirements(parser, name == "extensions");
    }
    if (!parser.At(TokenKind::kRightParen)) parser.Expect(TokenKind::kComma);
  }
  return header;
}

void AddLiteralWords(Context& context, ExprId value, Pending<ExprId>& operands) {
  const ScalarBits bits = context.tree.ScalarAt(value);
  const bool is_wide = BitsOf(context.tree.TypeOf(value).scalar) == 64;
  operands.Add(context.tree.AddLiteral(static_cast<uint32_t>(bits)));
  if (is_wide) operands.Add(context.tree.AddLiteral(static_cast<uint32_t>(bits >> 32)));
}

void ParseOperand(Parser& parser, Operands kind, Pending<ExprId>& operands) {
  constexpr Error<Text> kWrongOperand{"spirv-operand", "this operand must be {0}"};
  Context& context = parser.context;
  const SourceLoc loc = parser.loc();
  if (kind == Operands::kTypeOperands && parser.AtName() &&
      context.Text(parser.token().symbol()) == "spirv_id") {
    parser.Advance();
    kind = Operands::kIds;
  }
  const ExprId value = kind == Operands::kTypeOperands ? ParseTypeOrValue(parser, ParseAssignment)
                                                       : ParseAssignment(parser);
  if (context.Failed(value)) return;
  const ast::Expr expr = context.tree[value];
  const bool is_id = expr.is_constant() || expr.is_spec_constant() ||
                     expr.kind == ast::ExprKind::kTypeName ||
                     (kind == Operands::kIds && expr.kind == ast::ExprKind::kVariable);
  if (expr.kind == ast::ExprKind::kString && kind != Operands::kIds) return operands.Add(value);
  if (kind == Operands::kStrings) return context.Report(loc, kWrongOperand, "a string");
  if (kind != Operands::kIds && expr.is_constant() && context.tree[expr.type].is_scalar())
    return AddLiteralWords(context, value, operands);
  if (kind == Operands::kLiterals || !is_id)
    return context.Report(loc, kWrongOperand, "a constant");
  operands.Add(value);
}

// The rest, with the `)`.
std::span<const ExprId> ParseOperands(Parser& parser, Operands kind) {
  Pending operands(parser.expressions);
  if (!parser.At(TokenKind::kRightParen)) {
    do {
      ParseOperand(parser, kind, operands);
    } while (parser.Accept(TokenKind::kComma));
  }
  parser.Expect(TokenKind::kRightParen);
  return parser.context.arena.Copy(operands.items());
}

struct Enumerated {
  std::optional<uint32_t> enumerant;
  std::span<const ExprId> operands;
};

// `keyword(requirements, enumerant, operands)`
Enumerated ParseEnumerated(Parser& parser) {
  const auto op = parser.keyword_row().as<spv::Op>();
  const Operands kind = op == spv::Op::OpDecorateId || op == spv::Op::OpExecutionModeId
                            ? Operands::kIds
                        : op == spv::Op::OpDecorateString ? Operands::kStrings
                                                          : Operands::kLiterals;
  ParseHeader(parser);
  const std::optional<uint32_t> enumerant = ParseEnumerant(parser);
  if (!parser.At(TokenKind::kRightParen)) parser.Expect(TokenKind::kComma);
  return {enumerant, ParseOperands(parser, kind)};
}

uint32_t RequireId(Parser& parser, const Header& header) {
  if (!header.id) parser.Fail("'id = ...'");
  return header.id.value_or(0);
}

void ParseInstruction(Parser& parser, DeclaredQualifiers& qualifiers) {
  Context& context = parser.context;
  const Header header = ParseHeader(parser);
  const Text set = context.Text(header.set);
  qualifiers.instruction = context.tree.instructions.Add(
      {.opcode = RequireId(parser, header),
       .set = set.empty()             ? ast::InstructionSet::kCore
              : set == "GLSL.std.450" ? ast::InstructionSet::kGlslStd450
                                      : ast::InstructionSet::kNamed,
       .user_written = true,
       .set_name = header.set,
       .name = "spirv_instruction"});
  parser.Expect(TokenKind::kRightParen);
}

// The linker must know the decorations that place a variable.
void ParseDecoration(Parser& parser, DeclaredQualifiers& qualifiers) {
  ast::Tree& tree = parser.context.tree;
  const auto [enumerant, operands] = ParseEnumerated(parser);
  if (!enumerant) return;
  const auto decoration = static_cast<spv::Decoration>(*enumerant);
  const bool has_word = operands.size() == 1 && tree[operands[0]].kind == ast::ExprKind::kLiteral;
  const uint32_t word = has_word ? tree[operands[0]].word() : 0;
  if (has_word && decoration == spv::Decoration::BuiltIn) {
    qualifiers.builtin = static_cast<spv::BuiltIn>(word);
  } else if (has_word && decoration == spv::Decoration::Location) {
    qualifiers.location = word;
  } else if (has_word && decoration == spv::Decoration::Binding) {
    qualifiers.binding = word;
  } else if (has_word && decoration == spv::Decoration::DescriptorSet) {
    qualifiers.set = word;
  } else {
    parser.context.Spend(parser.loc(), qualifiers.decorations.size());
    tree.Decorate(qualifiers.decorations, decoration, operands);
  }
}

void ParseStorageClass(Parser& parser, DeclaredQualifiers& qualifiers) {
  const SourceLoc loc = parser.loc();
  ParseHeader(parser);
  if (const std::optional<uint32_t> storage_class = ParseEnumerant(parser))
    AddStorageClass(parser.context, loc, static_cast<spv::StorageClass>(*storage_class),
                    qualifiers);
  parser.Expect(TokenKind::kRightParen);
}

}  // namespace

void ParseSpirvQualifier(Parser& parser, DeclaredQualifiers& qualifiers) {
  switch (parser.keyword()) {
    case Keyword::kSpirvInstruction:
      return ParseInstruction(parser, qualifiers);
    case Keyword::kSpirvDecorate:
      return ParseDecoration(parser, qualifiers);
    case Keyword::kSpirvStorageClass:
      return ParseStorageClass(parser, qualifiers);
    default:
      qualifiers.by_reference = true;
      parser.Advance();
  }
}

ast::TypeId ParseSpirvType(Parser& parser) {
  constexpr Error<> kExtended{
      "unsupported", "SPIR-V declares types only with core instructions, so 'set' must be empty"};
  Context& context = parser.context;
  const SourceLoc loc = parser.loc();
  const Header header = ParseHeader(parser);
  if (!context.Text(header.set).empty()) context.Report(loc, kExtended);
  const auto opcode = static_cast<spv::Op>(RequireId(parser, header));
  const std::span<const ExprId> operands = ParseOperands(parser, Operands::kTypeOperands);
  if (parser.halted()) return ast::TypeId::kNone;
  return context.types.Spirv(
      {.opcode = opcode, .name = "spirv_type", .operands = operands, .opaque = false});
}

void ParseSpirvExecutionMode(Parser& parser) {
  const SourceLoc loc = parser.loc();
  const auto [mode, operands] = ParseEnumerated(parser);
  if (mode)
    parser.context.entry_point().modes.push_back(
        {static_cast<spv::ExecutionMode>(*mode), loc, operands});
}

}  // namespace shale::glsl
