#include "frontend/glsl/check/operations.h"

#include <cstdint>
#include <optional>
#include <ranges>
#include <string_view>

#include "frontend/glsl/builtins/builtins.h"
#include "frontend/glsl/check/appendix_limits.h"
#include "frontend/glsl/check/keywords.h"
#include "frontend/glsl/check/references.h"
#include "frontend/glsl/check/type_checks.h"
#include "frontend/glsl/features.h"
#include "frontend/glsl/leniency.h"
#include "frontend/sema/access.h"
#include "frontend/sema/builder.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/operators.h"
#include "middle/ast/queries.h"
#include "middle/fold/numbers.h"

namespace shale::glsl {
namespace {

using ast::ExprId;
using ast::ExprKind;
using ast::Operator;
using ast::Qualifier;
using ast::Storage;
using ast::Type;
using ast::TypeId;
using Text = std::string_view;

bool WorksOnBits(Operator op) {
  return op == Operator::kBitNot || (op >= Operator::kModulo && op <= Operator::kBitXor);
}

bool CheckOperatorVersion(Context& context, SourceLoc loc, Operator op) {
  return !WorksOnBits(op) || context.Require(feature::kGlsl130, loc, ast::Spelling(op));
}

// For `=`, `==`, `!=` and `?:`, on a type that is not a number.
bool CheckWholeValue(Context& context, SourceLoc loc, TypeId id, Text what) {
  constexpr Error<Text, TypeId> kBlock{"bad-operand",
                                       "{0} the block '{1}' as a whole is not possible"};
  constexpr Error<Text, TypeId> kUnknownSize{
      "specialized-size", "{0} a '{1}' is not possible, as its size is not known"};
  if (context.types.IsBlock(context.types.WithoutArrays(id))) {
    context.Report(loc, kBlock, what, id);
    return false;
  }
  if (context.tree[id].contents.Has(ast::Holds::kSpecSizedArray)) {
    context.Report(loc, kUnknownSize, what, id);
    return false;
  }
  if (!context.Has(feature::kArrayObjects) && HoldsArray(context, id))
    return context.Require(feature::kArrayObjects, loc, context.arena.Join({what, " an array"}));
  return RequireArithmetic(context, loc, id, what);
}

// GL_EXT_bfloat16 and GL_EXT_float8_e5m2_e4m3 only store and convert, as they do to meet an `other`
// operand that is a wider float.
bool CheckOperand(Context& context, SourceLoc loc, Operator op, ExprId operand,
                  ExprId other = ExprId::kNone) {
  constexpr Error<Text, TypeId> kStorageOnly{"bad-operand",
                                             "'{0}' cannot be applied to '{1}'; convert it first"};
  constexpr Error<Text, TypeId> kNotForMatrices{"bad-operand", "'{0}' cannot be applied to '{1}'"};
  const TypeId id = context.tree[operand].type;
  const Type& type = context.tree[id];
  if (type.is_numeric() && type.contents.empty()) return true;

  const Type& partner = context.tree.TypeOf(other);
  const bool is_widened = type.is_numeric() && partner.is_numeric() && IsFloat(partner.scalar) &&
                          !IsStorageOnlyFloat(partner);
  if (type.kind == ast::TypeKind::kCooperative && WorksOnBits(op) &&
      context.types.SpirvOf(id).opcode != spv::Op::OpTypeCooperativeVectorNV) {
    context.Report(loc, kNotForMatrices, ast::Spelling(op), id);
    return false;
  }
  if (IsStorageOnlyFloat(type) && !is_widened && !context.tree[operand].is_constant()) {
    context.Report(loc, kStorageOnly, ast::Spelling(op), id);
    return false;
  }
  return RequireArithmetic(context, loc, id, "arithmetic on");
}

ast::Qualifiers* QualifiersOfArray(Context& context, ExprId array) {
  const ast::Expr& expr = context.tree[array];
  if (expr.kind == ExprKind::kVariable) return &context.tree[expr.variable()].qualifiers;
  if (expr.kind != ExprKind::kMember) return nullptr;
  return &context.types.Members(context.tree[expr.operands[0]].type)[expr.member()].qualifiers;
}

// Whether the array is the last member of a buffer, whose size the buffer decides.
bool IsRuntimeSized(Context& context, ExprId array) {
  const ast::Qualifiers* qualifiers = QualifiersOfArray(context, array);
  return context.tree[array].kind == ExprKind::kMember &&
         !qualifiers->Has(Qualifier::kImplicitSize) && qualifiers->storage >= Storage::kUniform;
}

// GL_EXT_uniform_buffer_unsized_array.
bool IsOpenUniformArray(Context& context, ExprId array) {
  const ast::Expr& expr = context.tree[array];
  return context.Has(Extension::EXT_uniform_buffer_unsized_array) &&
         expr.kind == ExprKind::kMember &&
         QualifiersOfArray(context, array)->storage == Storage::kUniform &&
         expr.member() + 1 == context.types.Members(context.tree[expr.operands[0]].type).size();
}

// GL_EXT_mesh_shader: outputs can be written, but not read.
ExprId MarkMeshOutput(Context& context, ExprId place) {
  const ast::VariableId variable = ast::TraceAccess(context.tree, place).variable;
  if (variable != ast::VariableId::kNone && context.tree[variable].storage() == Storage::kOutput &&
      context.for_spirv() && context.Has(Extension::EXT_mesh_shader))
    context.tree.exprs[place].flags.Add(ast::ExprFlag::kWriteOnly);
  return place;
}

// A vector of a specialised size converts as others do (GL_EXT_long_vector), but the shared checker
// combines only equal ones.
void UnifyLongVectors(Context& context, SourceLoc loc, ExprId& from, ExprId to) {
  const TypeId type = context.tree[to].type;
  if (sema::ConversionCost(context, context.tree[from].type, type) != sema::kImpossible)
    from = sema::Coerce(context, loc, from, type, "for this operator");
}

// GLSL 4.60, 4.1.9, and GL_EXT_nonuniform_qualifier.
bool CheckUnsizedIndexing(Context& context, SourceLoc loc, ExprId array) {
  constexpr Error<> kNoSize{"unsized-array-index",
                            "this array needs a size before it is indexed by a variable"};
  constexpr Flags<Storage> kDescriptorStorage = {Storage::kUniform, Storage::kBuffer,
                                                 Storage::kOther};
  if (IsRuntimeSized(context, array)) return true;
  ast::Qualifiers* qualifiers = QualifiersOfArray(context, array);
  const TypeId element = context.types.WithoutArrays(context.tree[array].type);
  const bool is_descriptor =
      context.tree[array].kind == ExprKind::kVariable &&
      kDescriptorStorage.Has(qualifiers->storage) &&
      (context.types.IsBlock(element) || context.tree[element].contents.Has(ast::Holds::kOpaque));
  if (!is_descriptor) {
    if (IsOpenUniformArray(context, array)) {
      qualifiers->flags.Remove(Qualifier::kImplicitSize);
      return true;
    }
    // The size of gl_SampleMask follows from the limits.
    if (qualifiers != nullptr && qualifiers->builtin == spv::BuiltIn::SampleMask) return true;
    context.Report(loc, kNoSize);
    return false;
  }
  if (qualifiers->is_builtin()) return true;  // A view of a heap.
  qualifiers->flags.Remove(Qualifier::kImplicitSize);
  return context.Require(feature::With(Extension::EXT_nonuniform_qualifier), loc,
                         "a variable index into an unsized array of descriptors");
}

// GLSL 4.60, 4.1.7 and 4.3.9, and ESSL 3.20, 4.3.6.
void CheckVariableIndex(Context& context, SourceLoc loc, ExprId array) {
  const ast::Expr& expr = context.tree[array];
  const TypeId element = context.types.WithoutArrays(expr.type);
  const ast::TypeKind kind = context.tree[element].kind;
  if (kind >= ast::TypeKind::kImage && kind <= ast::TypeKind::kSampledImage &&
      context.dialect.version >= 130 && !context.Has(feature::kBindless)) {
    context.Require(feature::kGpuShader5.Or(Extension::EXT_nonuniform_qualifier), loc,
                    "a variable index into an array of samplers or images");
  }
  if (expr.kind != ExprKind::kVariable || (!context.dialect.es && IsLenient(context))) return;
  const ast::Qualifiers& qualifiers = context.tree[expr.variable()].qualifiers;
  if (qualifiers.storage == Storage::kBuffer) {
    context.Require(feature::kDesktop.Or(Extension::EXT_nonuniform_qualifier), loc,
                    "a variable index into an array of buffer blocks");
  } else if (qualifiers.storage == Storage::kUniform && context.types.IsBlock(element)) {
    context.Require(feature::kGpuShader5, loc, "a variable index into an array of uniform blocks");
  } else if (qualifiers.storage == Storage::kOutput && context.stage() == Stage::kFragment &&
             context.dialect.version >= 300 && !qualifiers.is_builtin()) {
    context.Require(feature::kDesktop, loc, "a variable index into an array of fragment outputs");
  }
}

ExprId ArrayLength(Context& context, SourceLoc loc, ExprId array, ScalarKind result) {
  constexpr Error<> kNoSize{"unsized-array-length", "this array has no size yet"};
  constexpr Error<Text> kUnknown{"unsized-array-length",
                                 "the length of an unsized array {0} is not known"};
  sema::Builder build(context, loc);
  const Type& type = context.tree.TypeOf(array);
  if (type.length() != ExprId::kNone) return build.Convert(type.length(), result);
  if (!type.is_unsized_array()) return build.Number(ast::ScalarType(result), type.count);
  if (!IsRuntimeSized(context, array)) return context.Fail(loc, kNoSize);
  const ast::Expr member = context.tree[array];
  if (context.tree[member.operands[0]].kind == ExprKind::kDereference)
    return context.Fail(loc, kUnknown, "behind a buffer reference");
  if (QualifiersOfArray(context, array)->storage != Storage::kBuffer)
    return context.Fail(loc, kUnknown, "outside a buffer block");
  const TypeId counted =
      ast::ScalarType(result == ScalarKind::kInt ? ScalarKind::kUint : ScalarKind::kUint64);
  return build.Convert(
      build.Op(spv::Op::OpArrayLength, counted,
               {build.Address(member.operands[0]), build.Literal(member.member())}, "array length"),
      result);
}

const Availability& AvailabilityOfLiteral(const pp::Number& number) {
  static constexpr Availability kFloatSuffix = feature::kGlsl120;
  switch (number.kind) {
    case ScalarKind::kUint:
      return feature::kGlsl130;
    case ScalarKind::kInt16:
    case ScalarKind::kUint16:
      return feature::kInt16Arithmetic;
    case ScalarKind::kInt64:
    case ScalarKind::kUint64:
      return feature::kInt64;
    case ScalarKind::kFloat16:
      return feature::kFloat16Arithmetic;
    case ScalarKind::kDouble:
      return feature::kDoubleLiterals;
    default:
      return kFloatSuffix;
  }
}

}  // namespace

ExprId CheckLiteral(Context& context, SourceLoc loc, const pp::Number& number) {
  if (number.has_suffix && !(context.options.relaxed_errors && number.kind == ScalarKind::kFloat))
    context.Require(AvailabilityOfLiteral(number), loc, "a number with this suffix");
  return context.tree.AddScalar(
      loc, number.kind,
      IsFloat(number.kind) ? fold::FromDouble(number.kind, number.real) : number.integer);
}

ExprId ReportUndeclared(Context& context, SourceLoc loc, Symbol name) {
  const KeywordRow* word = FindKeyword(context.compilation.names, name);
  if (word != nullptr && word->keyword != Keyword::kReserved &&
      !context.Require(word->availability, loc, word->name))
    return ExprId::kNone;
  NearestName nearest(context.Text(name));
  // A search costs as much as there are names, so only the first errors get one.
  constexpr uint32_t kMostSearches = 50;
  if (context.compilation.diagnostics.error_count() < kMostSearches) {
    SuggestBuiltins(context, nearest);
    // Types come last in the table, and are the likelier to be meant.
    for (const KeywordRow& row : std::views::reverse(AllKeywords())) {
      if (row.keyword != Keyword::kReserved && context.Has(row.availability))
        nearest.Consider(row.name);
    }
  }
  return sema::Undeclared(context, loc, name, nearest);
}

ExprId CheckReference(Context& context, SourceLoc loc, Symbol name, sema::Entity entity) {
  const std::optional<ExprId> value =
      entity ? sema::Reference(context, loc, name, entity) : UseBuiltinVariable(context, name, loc);
  if (!value) return ReportUndeclared(context, loc, name);
  return context.stage() == Stage::kMesh ? MarkMeshOutput(context, *value) : *value;
}

void RejectSamplerConstructor(Context& context, ExprId id) {
  constexpr Error<> kMisplaced{
      "misplaced-sampler-constructor",
      "a sampler can only be constructed as the argument of a built-in function"};
  const ast::Expr& expr = context.tree[id];
  if (expr.kind == ExprKind::kInstruction &&
      context.tree[expr.instruction()].opcode == Raw(spv::Op::OpSampledImage) &&
      !context.tree[expr.instruction()].user_written) {
    context.Report(expr.loc, kMisplaced);
  }
}

ExprId CheckUnary(Context& context, SourceLoc loc, Operator op, ExprId operand) {
  if (!CheckOperatorVersion(context, loc, op) || !CheckOperand(context, loc, op, operand))
    return ExprId::kNone;
  return sema::Unary(context, loc, op, operand);
}

ExprId CheckBinary(Context& context, SourceLoc loc, Operator op, ExprId left, ExprId right) {
  if (!CheckOperatorVersion(context, loc, op) || !CheckOperand(context, loc, op, left, right) ||
      !CheckOperand(context, loc, op, right, left))
    return ExprId::kNone;
  const Type& type = context.tree.TypeOf(left);
  if (type.is_buffer_reference() || context.tree.TypeOf(right).is_buffer_reference())
    return ReferenceArithmetic(context, loc, op, left, right);
  if (type.is_numeric()) return sema::Binary(context, loc, op, left, right);
  if (ast::IsComparison(op) && !CheckWholeValue(context, loc, context.tree[left].type, "comparing"))
    return ExprId::kNone;
  if (type.kind == ast::TypeKind::kCooperative && !ast::IsShift(op)) {
    UnifyLongVectors(context, loc, left, right);
    UnifyLongVectors(context, loc, right, left);
  }
  return sema::Binary(context, loc, op, left, right);
}

ExprId CheckAssign(Context& context, SourceLoc loc, Operator op, ExprId place, ExprId value) {
  const Type& type = context.tree.TypeOf(place);
  if (op == Operator::kNone) {
    if (!type.is_numeric() && !CheckWholeValue(context, loc, context.tree[place].type, "assigning"))
      return ExprId::kNone;
  } else if (type.is_buffer_reference()) {
    return AdvanceReference(context, loc, op, place, value);
  } else if (!CheckOperatorVersion(context, loc, op) || !CheckOperand(context, loc, op, place) ||
             !CheckOperand(context, loc, op, value, place)) {
    return ExprId::kNone;
  } else if (context.tree[place].flags.Has(ast::ExprFlag::kWriteOnly) &&
             ast::TraceAccess(context.tree, place).qualifiers.Has(Qualifier::kWriteOnly)) {
    ReportWriteOnlyUpdate(context, loc);
    context.tree.exprs[place].flags.Remove(ast::ExprFlag::kWriteOnly);
  }
  return sema::Assign(context, loc, op, place, value);
}

ExprId CheckConditional(Context& context, SourceLoc loc, ExprId condition, ExprId if_true,
                        ExprId if_false) {
  const TypeId type = context.tree[if_true].type;
  const bool allowed = context.tree[type].is_numeric()
                           ? RequireArithmetic(context, loc, type, "choosing")
                           : CheckWholeValue(context, loc, type, "choosing");
  // A choice between constant addresses is a constant too (GL_EXT_buffer_reference2).
  if (context.tree[type].is_buffer_reference() && type == context.tree[if_false].type &&
      context.tree[condition].is_constant() && context.tree[condition].type == ast::kBoolType)
    return sema::Read(context, context.tree.ScalarAt(condition) != 0 ? if_true : if_false);
  return allowed ? sema::Conditional(context, loc, condition, if_true, if_false) : ExprId::kNone;
}

ExprId CheckComma(Context& context, SourceLoc loc, ExprId left, ExprId right) {
  RejectSamplerConstructor(context, right);
  // Later versions took the sequence operator out of constant expressions.
  if (!context.Has(feature::kGlsl120) && context.tree[left].is_constant() &&
      context.tree[right].is_constant())
    return right;
  return sema::Comma(context, loc, left, right);
}

ExprId CheckField(Context& context, SourceLoc loc, ExprId base, Symbol name) {
  constexpr Error<TypeId> kLongVector{"no-such-component",
                                      "'{0}' cannot be swizzled; index it instead"};
  const TypeId type = context.tree[base].type;
  const ExprId field = sema::Field(context, loc, base, name);
  if (context.Failed(field)) return ExprId::kNone;
  if (context.tree[type].is_struct()) {
    if (context.tree[field].kind != ExprKind::kMember) return field;
    const ast::Member& member = context.types.Members(type)[context.tree[field].member()];
    if (member.qualifiers.is_builtin()) UseBuiltinMember(context, member, loc);
  } else if (context.tree[type].is_scalar()) {
    context.Require(feature::k420Pack, loc, "swizzling a scalar");
  } else if (context.tree[type].is_vector() && context.tree[type].count > 4) {
    return context.Fail(loc, kLongVector, type);
  } else if (context.tree[type].is_vector() && context.tree.TypeOf(field).is_vector()) {
    RequireArithmetic(context, loc, type, "swizzling");
  }
  return field;
}

ExprId CheckSubscript(Context& context, SourceLoc loc, ExprId base, ExprId index) {
  if (context.Failed(base) || context.Failed(index)) return ExprId::kNone;
  const Type& type = context.tree.TypeOf(base);
  if (type.is_buffer_reference())
    return ReferenceArithmetic(context, loc, Operator::kAdd, base, index);
  const Type& index_type = context.tree.TypeOf(index);
  if (index_type.is_scalar() && IsInteger(index_type.scalar) && BitsOf(index_type.scalar) == 64)
    context.Require(feature::With(Extension::EXT_shader_64bit_indexing), loc, "a 64-bit index");
  if (!context.tree[index].is_constant()) {
    if (type.is_unsized_array() && !CheckUnsizedIndexing(context, loc, base)) return ExprId::kNone;
    if (type.is_array()) CheckVariableIndex(context, loc, base);
    if (HasAppendixLimits(context)) CheckIndexLimits(context, loc, base, index);
  }
  sema::Builder build(context, loc);
  if (context.directives.pragmas.Has(Pragma::kPromoteIndices) && type.is_array() &&
      context.tree[index].type == ast::kUintType)
    index = build.Convert(index, ScalarKind::kUint64);
  // A buffer may have more elements than any declared array.
  if (context.tree[index].type == ast::ScalarType(ScalarKind::kUint64) && type.is_unsized_array() &&
      IsRuntimeSized(context, base))
    return build.Index(base, sema::Read(context, index));
  if (type.is_unsized_array() || (type.is_array() && context.stage() == Stage::kMesh))
    CheckBuiltinIndex(context, base, index, loc);
  return sema::Subscript(context, loc, base, index);
}

ExprId CheckMethod(Context& context, SourceLoc loc, ExprId base, Symbol name) {
  constexpr Error<TypeId, Symbol> kNoMethod{"no-such-method", "'{0}' has no method '{1}'"};
  if (context.Failed(base)) return ExprId::kNone;
  const TypeId id = context.tree[base].type;
  const Type& type = context.tree[id];
  if (type.is_array() && context.Text(name) == "length64") {
    context.Require(feature::With(Extension::EXT_shader_64bit_indexing), loc, "length64");
    return ArrayLength(context, loc, base, ScalarKind::kInt64);
  }
  if (context.Text(name) != "length") return context.Fail(loc, kNoMethod, id, name);
  if (type.is_array()) {
    context.Require(feature::kArrayObjects, loc, "the length of an array");
    return ArrayLength(context, loc, base, ScalarKind::kInt);
  }
  if (type.kind == ast::TypeKind::kCooperative) return CooperativeLength(context, base, loc);
  if (!type.is_vector() && !type.is_matrix()) return context.Fail(loc, kNoMethod, id, name);
  context.Require(feature::k420PackOrEs, loc, "the length of a vector or matrix");
  return sema::Builder(context, loc)
      .Int(static_cast<int32_t>(type.is_matrix() ? type.columns : type.count));
}

}  // namespace shale::glsl
