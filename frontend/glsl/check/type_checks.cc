#include "frontend/glsl/check/type_checks.h"

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/check/layout_qualifiers.h"
#include "frontend/glsl/check/resources.h"
#include "frontend/glsl/features.h"
#include "frontend/glsl/precision.h"
#include "frontend/sema/access.h"
#include "middle/base/hash.h"
#include "middle/base/store.h"

namespace shale::glsl {
namespace {

using ast::Qualifier;
using ast::Type;
using ast::TypeId;
using Text = std::string_view;

// Visits each struct once, however many paths lead to it.
class PartSearch {
 public:
  PartSearch(Context& context, bool (*matches)(const Type&))
      : context_(context), types_(context.types), matches_(matches), visited_(context.arena) {}

  TypeId In(TypeId id, bool is_outermost) {
    for (; types_[id].is_array(); id = types_[id].element) {
      if (matches_(types_[id])) return id;
    }
    if (matches_(types_[id])) return id;
    if (!types_[id].is_struct() || (!is_outermost && !IsFirstVisit(id))) return TypeId::kNone;
    context_.SpendOnSearch(types_.StructOf(id).loc, types_.Members(id).size());
    for (const ast::Member& member : types_.Members(id)) {
      if (const TypeId found = In(member.type, false); found != TypeId::kNone) return found;
    }
    return TypeId::kNone;
  }

 private:
  bool IsFirstVisit(TypeId id) {
    bool is_new = false;
    visited_.FindOrAdd(
        static_cast<uint32_t>(HashCombine(0, Raw(id))), [&](TypeId other) { return other == id; },
        [&] {
          is_new = true;
          return id;
        });
    return is_new;
  }

  Context& context_;
  const ast::Types& types_;
  bool (*matches_)(const Type&);
  HashIndex<TypeId> visited_;
};

template <uint32_t kBits>
bool IsIntegerOf(const Type& type) {
  return type.is_numeric() && IsInteger(type.scalar) && BitsOf(type.scalar) == kBits;
}
bool IsHalf(const Type& type) { return type.is_numeric() && type.scalar == ScalarKind::kFloat16; }

}  // namespace

TypeId FindPart(Context& context, TypeId type, bool (*matches)(const Type&)) {
  return PartSearch(context, matches).In(type, true);
}

TypeId WithElement(Context& context, TypeId arrays, TypeId element) {
  const Type type = context.tree[arrays];
  if (!type.is_array()) return element;
  return context.types.Array(WithElement(context, type.element, element), type.count,
                             type.length());
}

TypeId TypeNamed(Context& context, const KeywordRow& word) {
  if (word.keyword == Keyword::kFixedType) return word.as<TypeId>();
  const TypeId image = context.types.Image(ast::VectorType(word.texel, 4), word.shape);
  const bool combined = word.keyword == Keyword::kSampledImageType ||
                        (context.options.auto_sampled_textures && !word.shape.storage);
  return combined ? context.types.SampledImage(image) : image;
}

bool IsRayState(const Context& context, TypeId type) {
  if (context.tree[type].kind != ast::TypeKind::kSpirv) return false;
  const spv::Op opcode = context.types.SpirvOf(type).opcode;
  return opcode == spv::Op::OpTypeRayQueryKHR || opcode == spv::Op::OpTypeHitObjectNV ||
         opcode == spv::Op::OpTypeHitObjectEXT;
}

bool RequireSmallArithmetic(Context& context, SourceLoc loc, TypeId type, Text what) {
  const auto require = [&](const Availability& arithmetic, bool (*is_small)(const Type&)) {
    if (context.Has(arithmetic)) return true;
    const TypeId part = FindPart(context, type, is_small);
    return part == TypeId::kNone ||
           context.Require(arithmetic, loc,
                           context.arena.Join({what, " a '", context.TypeName(part), "'"}));
  };
  return require(feature::kFloat16Arithmetic, IsHalf) &&
         require(feature::kInt16Arithmetic, IsIntegerOf<16>) &&
         require(feature::kInt8Arithmetic, IsIntegerOf<8>);
}

void CheckName(Context& context, SourceLoc loc, Symbol name) {
  constexpr Error<Symbol> kPrefix{"reserved-name", "'{0}' is reserved, as it starts with 'gl_'"};
  constexpr Error<Symbol> kUnderscores{"reserved-name", "'{0}' is reserved, as it contains '__'"};
  const Text text = context.Text(name);
  if (ast::HasBuiltinPrefix(text) && !context.Has(feature::kSpirvIntrinsics))
    context.Report(loc, kPrefix, name);
  if (context.dialect.version == 100 && text.find("__") != Text::npos)
    context.Report(loc, kUnderscores, name);
}

void CheckHidesNoBuiltin(Context& context, SourceLoc loc, Symbol name) {
  constexpr Error<Symbol> kBuiltin{"redeclared", "'{0}' is the name of a built-in function"};
  if (context.dialect.es && context.dialect.version >= 300 && context.scopes.at_global() &&
      HasBuiltinFunction(context, name))
    context.Report(loc, kBuiltin, name);
}

void RejectVoid(Context& context, Declarator& declarator) {
  constexpr Error<> kVoidObject{"void-object", "only a function's result can be 'void'"};
  if (declarator.type != ast::kVoidType) return;
  context.Report(declarator.loc, kVoidObject);
  declarator.type = TypeId::kNone;
}

void RequireSizes(Context& context, const Declarator& declarator, bool outer_too) {
  constexpr Error<> kOuter{"array-needs-size", "this array needs a size"};
  constexpr Error<> kInner{"array-needs-size",
                           "only the outermost size of an array of arrays can be left out"};
  const Type& outer = context.tree[declarator.type];
  if (!outer.is_array()) return;
  if (outer_too && outer.is_unsized_array()) return context.Report(declarator.loc, kOuter);
  for (TypeId id = outer.element; context.tree[id].is_array(); id = context.tree[id].element) {
    if (context.tree[id].is_unsized_array()) return context.Report(declarator.loc, kInner);
  }
}

bool HoldsCooperative(Context& context, TypeId type) {
  const TypeId part = FindPart(
      context, type, [](const Type& part) { return part.kind == ast::TypeKind::kCooperative; });
  return part != TypeId::kNone && context.types.SpirvOf(part).name != "vector";
}

void RejectSubroutine(Context& context, const Declarator& declarator,
                      const DeclaredQualifiers& qualifiers, Text subject) {
  if (qualifiers.subroutine_types != nullptr ||
      IsSubroutineType(context, context.types.WithoutArrays(declarator.type)))
    context.Report(declarator.loc, kCannotQualify, "subroutine", subject);
}

ast::Member DeclareStructMember(Context& context, Declarator declarator,
                                const DeclaredQualifiers& qualifiers) {
  constexpr Text kSubject = "a member of a struct";

  const SourceLoc loc = declarator.loc;
  const bool holds_handles =
      context.Has(feature::kStructuredHeaps) || context.Has(feature::kBindless);
  RejectStorage(context, loc, qualifiers, kSubject);
  RejectSubroutine(context, declarator, qualifiers, kSubject);
  RejectLayouts(
      context, loc, qualifiers, kSubject,
      holds_handles ? LayoutIds{LayoutId::kFormat, LayoutId::kDescriptorSize} : LayoutIds());
  RejectFlags(
      context, loc, qualifiers,
      kInterfaceQualifiers | (holds_handles ? ast::QualifierSet() : ast::kMemoryQualifiers) |
          ast::QualifierSet{Qualifier::kConst, Qualifier::kInvariant, Qualifier::kNonUniform},
      kSubject);
  CheckName(context, loc, declarator.name);
  RejectVoid(context, declarator);
  RequireSizes(context, declarator, true);

  ast::Member member{declarator.name, ApplyImageFormat(context, declarator, qualifiers), loc};
  member.qualifiers.flags = qualifiers.flags & (ast::kMemoryQualifiers | Qualifier::kPrecise);
  member.qualifiers.decorations = qualifiers.decorations;
  member.qualifiers.precision =
      ResolvePrecision(context, loc, declarator.type, qualifiers.precision);
  DescribeDescriptor(context, qualifiers, member);
  return member;
}

void DescribeDescriptor(const Context& context, const DeclaredQualifiers& qualifiers,
                        ast::Member& member) {
  if (qualifiers.descriptor_size != 0) member.qualifiers.align = qualifiers.descriptor_size;
  if (const TypeId element = context.types.WithoutArrays(member.type);
      context.types.IsBlock(element))
    member.qualifiers.storage = context.types.Members(element).front().qualifiers.storage;
}

void CheckMemberNames(Context& context, std::span<const ast::Member> members) {
  constexpr Error<Symbol> kRepeated{"redeclared", "there is already a member named '{0}'"};
  HashIndex<Symbol> seen(context.arena);
  for (const ast::Member& member : members) {
    bool is_new = false;
    seen.FindOrAdd(
        context.compilation.names.Hash(member.name),
        [&](Symbol name) { return name == member.name; },
        [&] {
          is_new = true;
          return member.name;
        });
    if (!is_new) context.Report(member.loc, kRepeated, member.name);
  }
}

TypeId DeclareStruct(Context& context, SourceLoc loc, Symbol name, std::span<ast::Member> members) {
  CheckMemberNames(context, members);
  TypeId type = context.types.NewStruct({.name = name, .loc = loc});
  context.types.Define(type, members);
  if (context.types.Depth(type) > context.compilation.limits.nesting) {
    NestingGuard::ReportTooDeep(context.compilation, loc);
    type = TypeId::kNone;
  }
  if (name != Symbol::kNone) {
    CheckName(context, loc, name);
    CheckHidesNoBuiltin(context, loc, name);
    sema::Declare(context, name, {.kind = sema::EntityKind::kType, .id = Raw(type), .loc = loc});
  }
  return type;
}

}  // namespace shale::glsl
