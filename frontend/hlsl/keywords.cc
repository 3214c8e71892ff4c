#include "frontend/hlsl/keywords.h"

#include <cstdint>
#include <string_view>

#include "middle/ast/type.h"
#include "middle/base/name_table.h"
#include "middle/base/scalar.h"

namespace shale::hlsl {
namespace {

struct KeywordRow {
  std::string_view name;
  Keyword keyword;
  bool modern = false;  // glslang's users may have it as a name.
};

constexpr KeywordRow kKeywords[] = {
    {"_Static_assert", Keyword::kStaticAssert},
    {"__decltype", Keyword::kDecltype},
    {"auto", Keyword::kAuto},
    {"break", Keyword::kBreak},
    {"case", Keyword::kCase},
    {"cbuffer", Keyword::kCbuffer},
    {"center", Keyword::kCenter},
    {"centroid", Keyword::kCentroid},
    {"class", Keyword::kClass},
    {"column_major", Keyword::kColumnMajor},
    {"const", Keyword::kConst},
    {"constexpr", Keyword::kConstexpr},
    {"continue", Keyword::kContinue},
    {"decltype", Keyword::kDecltype, true},
    {"default", Keyword::kDefault},
    {"discard", Keyword::kDiscard},
    {"do", Keyword::kDo},
    {"else", Keyword::kElse},
    {"enum", Keyword::kEnum},
    {"export", Keyword::kExport},
    {"extern", Keyword::kExtern},
    {"false", Keyword::kFalse},
    {"for", Keyword::kFor},
    {"globallycoherent", Keyword::kGloballyCoherent},
    {"groupshared", Keyword::kGroupShared},
    {"if", Keyword::kIf},
    {"in", Keyword::kIn},
    {"indices", Keyword::kIndices},
    {"inline", Keyword::kInline},
    {"inout", Keyword::kInOut},
    {"interface", Keyword::kInterface, true},
    {"line", Keyword::kLine},
    {"lineadj", Keyword::kLineAdjacency},
    {"linear", Keyword::kLinear},
    {"namespace", Keyword::kNamespace},
    {"nointerpolation", Keyword::kNoInterpolation},
    {"noperspective", Keyword::kNoPerspective},
    {"operator", Keyword::kOperator},
    {"out", Keyword::kOut},
    {"payload", Keyword::kPayload},
    {"point", Keyword::kPoint},
    {"precise", Keyword::kPrecise},
    {"primitives", Keyword::kPrimitives},
    {"reordercoherent", Keyword::kReorderCoherent},
    {"return", Keyword::kReturn},
    {"row_major", Keyword::kRowMajor},
    {"sample", Keyword::kSample},
    {"shared", Keyword::kShared},
    {"signed", Keyword::kSigned},
    {"sizeof", Keyword::kSizeof},
    {"snorm", Keyword::kSnorm},
    {"static", Keyword::kStatic},
    {"static_assert", Keyword::kStaticAssert, true},
    {"struct", Keyword::kStruct},
    {"switch", Keyword::kSwitch},
    {"tbuffer", Keyword::kTbuffer},
    {"template", Keyword::kTemplate},
    {"this", Keyword::kThis},
    {"triangle", Keyword::kTriangle},
    {"triangleadj", Keyword::kTriangleAdjacency},
    {"true", Keyword::kTrue},
    {"typedef", Keyword::kTypedef},
    {"typename", Keyword::kTypename},
    {"uniform", Keyword::kUniform},
    {"unorm", Keyword::kUnorm},
    {"unsigned", Keyword::kUnsigned},
    {"using", Keyword::kUsing},
    {"vertices", Keyword::kVertices},
    {"volatile", Keyword::kVolatile},
    {"while", Keyword::kWhile},
};
constexpr NameTable kKeywordTable(kKeywords);

struct ScalarRow {
  std::string_view name;
  ScalarKind kind;
  ScalarKind with_16bit_types = kind;
};

constexpr ScalarRow kScalars[] = {
    {"bool", ScalarKind::kBool},
    {"double", ScalarKind::kDouble},
    {"dword", ScalarKind::kUint},
    {"float", ScalarKind::kFloat},
    {"float16_t", ScalarKind::kFloat16},
    {"float32_t", ScalarKind::kFloat},
    {"float64_t", ScalarKind::kDouble},
    {"half", ScalarKind::kFloat, ScalarKind::kFloat16},
    {"int", ScalarKind::kInt},
    {"int16_t", ScalarKind::kInt16},
    {"int32_t", ScalarKind::kInt},
    {"int64_t", ScalarKind::kInt64},
    {"int8_t4_packed", ScalarKind::kUint},
    {"min10float", ScalarKind::kMinFloat, ScalarKind::kFloat16},
    {"min12int", ScalarKind::kMinInt, ScalarKind::kInt16},
    {"min16float", ScalarKind::kMinFloat, ScalarKind::kFloat16},
    {"min16int", ScalarKind::kMinInt, ScalarKind::kInt16},
    {"min16uint", ScalarKind::kMinUint, ScalarKind::kUint16},
    {"uint", ScalarKind::kUint},
    {"uint16_t", ScalarKind::kUint16},
    {"uint32_t", ScalarKind::kUint},
    {"uint64_t", ScalarKind::kUint64},
    {"uint8_t4_packed", ScalarKind::kUint},
};
constexpr NameTable kScalarTable(kScalars);

// Takes a dimension off the end of `name`. Returns 0 if it ends in none.
uint32_t TakeDimension(std::string_view& name) {
  if (name.empty() || name.back() < '1' || name.back() > '4') return 0;
  const auto dimension = static_cast<uint32_t>(name.back() - '0');
  name.remove_suffix(1);
  return dimension;
}

}  // namespace

Keyword FindKeyword(const Names& names, Symbol name, const Options& options) {
  const KeywordRow* row = kKeywordTable.Find(names, name);
  if (row == nullptr || (row->modern && options.conventions == Conventions::kGlslang)) {
    return Keyword::kNone;
  }
  return row->keyword;
}

ast::TypeId FindBasicType(std::string_view name, const Options& options) {
  if (name == "void") return ast::kVoidType;
  if (name == "string") return ast::kStringType;

  const uint32_t columns = TakeDimension(name);
  uint32_t rows = 0;
  if (columns != 0 && name.ends_with('x')) {
    name.remove_suffix(1);
    rows = TakeDimension(name);
    if (rows == 0) return ast::TypeId::kNone;
  }
  const ScalarRow* row = kScalarTable.Find(name);
  if (row == nullptr) return ast::TypeId::kNone;
  if (BitsOf(row->kind) == 16 && !options.enable_16bit_types) return ast::TypeId::kNone;

  const ScalarKind kind = options.enable_16bit_types ? row->with_16bit_types : row->kind;
  // An HLSL row is a column of the tree's matrix.
  if (rows != 0) return ast::MatrixType(kind, rows, columns);
  return columns != 0 ? ast::VectorType(kind, columns) : ast::ScalarType(kind);
}

void SuggestBasicTypes(NearestName& nearest) {
  constexpr std::string_view kCommonShapes[] = {
      "float2", "float3", "float4", "float2x2", "float3x3", "float3x4", "float4x4", "half2",
      "half3",  "half4",  "int2",   "int3",     "int4",     "uint2",    "uint3",    "uint4"};
  for (const ScalarRow& row : kScalars) nearest.Consider(row.name);
  for (const std::string_view name : kCommonShapes) nearest.Consider(name);
}

}  // namespace shale::hlsl
