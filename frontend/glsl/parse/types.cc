#include <ranges>
#include <span>

#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/check/blocks.h"
#include "frontend/glsl/check/operations.h"
#include "frontend/glsl/features.h"
#include "frontend/glsl/parse/grammar.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/constants.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::TypeId;

TypeId ParseStruct(Parser& parser) {
  const SourceLoc loc = parser.loc();
  parser.Advance();
  const Symbol name = parser.At(TokenKind::kLeftBrace) ? Symbol::kNone : parser.ExpectName();
  const std::span<ast::Member> members = ParseMembers(parser, nullptr);
  return members.empty() ? TypeId::kNone : DeclareStruct(parser.context, loc, name, members);
}

TypeId ParseExtensionType(Parser& parser) {
  const SourceLoc loc = parser.loc();
  const ExtensionType& type = *FindExtensionType(parser.context, parser.token().symbol());
  parser.Advance();
  Pending arguments(parser.expressions);
  if (TakesArguments(type) && parser.Accept(TokenKind::kLess)) {
    do {
      arguments.Add(ParseTypeOrValue(parser, ParseArithmetic));
    } while (parser.Accept(TokenKind::kComma));
    if (!parser.Expect(TokenKind::kGreater)) return TypeId::kNone;
  }
  return MakeExtensionType(parser.context, type, loc, arguments.items());
}

// After an error, a type that some version or extension has still stands for itself.
TypeId ParseTypeName(Parser& parser) {
  constexpr Error<Symbol> kNotType{"not-a-type", "'{0}' is not a type"};
  Context& context = parser.context;
  const SourceLoc loc = parser.loc();
  const bool is_reserved = parser.At(Keyword::kReserved);
  if (!parser.AtName()) parser.Fail("a type");
  const Symbol name = parser.ExpectName();
  const sema::Entity entity = context.scopes.Find(name);
  if (entity.kind == sema::EntityKind::kType) return entity.type();
  if (name == Symbol::kNone || is_reserved || entity.kind == sema::EntityKind::kPoisoned)
    return TypeId::kNone;
  if (entity) {
    context.Report(loc, kNotType, name);
    return TypeId::kNone;
  }
  if (const TypeId builtin = FindBuiltinStruct(context, name); builtin != TypeId::kNone)
    return builtin;
  ReportUndeclared(context, loc, name);
  const KeywordRow* word = FindKeyword(context.compilation.names, name);
  return word != nullptr && StartsType(word->keyword) && word->keyword < Keyword::kExtensionType
             ? TypeNamed(context, *word)
             : TypeId::kNone;
}

TypeId ParseElementType(Parser& parser) {
  switch (parser.keyword()) {
    case Keyword::kFixedType:
    case Keyword::kImageType:
    case Keyword::kSampledImageType: {
      const KeywordRow& word = parser.keyword_row();
      parser.Advance();
      return TypeNamed(parser.context, word);
    }
    case Keyword::kStruct:
      return ParseStruct(parser);
    case Keyword::kExtensionType:
      return ParseExtensionType(parser);
    case Keyword::kSpirvType:
      return ParseSpirvType(parser);
    default:
      return ParseTypeName(parser);
  }
}

// Gives none for `[]`.
ExprId ParseArraySize(Parser& parser) {
  const SourceLoc loc = parser.loc();
  if (parser.Accept(TokenKind::kRightBracket)) return ExprId::kNone;
  const ExprId size = ParseAssignment(parser);
  parser.Expect(TokenKind::kRightBracket);
  return parser.context.Failed(size) ? sema::Builder(parser.context, loc).Int(1) : size;
}

// `layout(buffer_reference) buffer { ... }` as the type of a member. It takes the qualifiers.
TypeId ParseInlineReference(Parser& parser, DeclaredQualifiers& qualifiers) {
  Context& context = parser.context;
  context.Require(feature::kStructuredHeaps, parser.loc(),
                  "a buffer reference type without a name");
  BlockDeclaration block(context, parser.loc(), Symbol::kNone, qualifiers);
  block.Define(ParseMembers(parser, &block));
  qualifiers = {};
  return context.types.Pointer(block.type(), spv::StorageClass::PhysicalStorageBuffer);
}

void ParseMemberDeclaration(Parser& parser, BlockDeclaration* block,
                            Pending<ast::Member>& members) {
  Context& context = parser.context;
  DeclaredQualifiers qualifiers;
  ParseQualifiers(parser, qualifiers);
  if (parser.At(Keyword::kStruct) && (block != nullptr || context.dialect.version != 110))
    context.Require(feature::With(), parser.loc(), "defining a struct inside a struct or block");
  const bool defines_reference =
      qualifiers.layouts.Has(LayoutId::kBufferReference) && parser.At(TokenKind::kLeftBrace);
  const TypeId type =
      defines_reference ? ParseInlineReference(parser, qualifiers) : ParseDeclaredType(parser);
  do {
    const Declarator declarator = ParseDeclarator(parser, type);
    if (declarator.name == Symbol::kNone) return;
    members.AddFrom([&] {
      return block != nullptr ? block->DeclareMember(declarator, qualifiers)
                              : DeclareStructMember(context, declarator, qualifiers);
    });
  } while (parser.Accept(TokenKind::kComma));
  parser.Expect(TokenKind::kSemicolon);
}

}  // namespace

bool AtType(Parser& parser) {
  return StartsType(parser.keyword()) ||
         (parser.AtName() &&
          parser.context.scopes.Find(parser.token().symbol()).kind == sema::EntityKind::kType);
}

TypeId ParseType(Parser& parser) { return ParseArraySizes(parser, ParseElementType(parser)); }

TypeId ParseDeclaredType(Parser& parser) {
  const SourceLoc loc = parser.loc();
  const TypeId type = ParseType(parser);
  CheckSizesOnType(parser.context, loc, type);
  return type;
}

TypeId ParseArraySizes(Parser& parser, TypeId element) {
  if (!parser.At(TokenKind::kLeftBracket)) return element;
  Context& context = parser.context;
  const SourceLoc loc = parser.loc();
  Pending sizes(parser.expressions);
  while (parser.Accept(TokenKind::kLeftBracket)) sizes.Add(ParseArraySize(parser));
  if (sizes.items().size() > 1 || context.tree[element].is_array())
    context.Require(feature::kArraysOfArrays, loc, "an array of arrays");
  for (ExprId size : std::views::reverse(sizes.items())) {
    const bool is_unsized = size == ExprId::kNone;
    element = sema::SizedArray(context, loc, element,
                               is_unsized ? sema::Builder(context, loc).Int(1) : size);
    if (is_unsized) element = context.types.Array(context.tree[element].element, 0);
  }
  return element;
}

Declarator ParseDeclarator(Parser& parser, TypeId type) {
  const SourceLoc loc = parser.loc();
  const Symbol name = parser.ExpectName();
  return {loc, name, ParseArraySizes(parser, type)};
}

std::span<ast::Member> ParseMembers(Parser& parser, BlockDeclaration* block) {
  const Descent descent(parser);
  if (!parser.Expect(TokenKind::kLeftBrace)) return {};
  Pending members(parser.members);
  do {
    ParseMemberDeclaration(parser, block, members);
    parser.Recover();
  } while (!parser.At(TokenKind::kRightBrace) && !parser.AtEnd());
  parser.Expect(TokenKind::kRightBrace);
  return parser.context.arena.Copy(members.items());
}

}  // namespace shale::glsl
