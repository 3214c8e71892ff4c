#include "frontend/glsl/precision.h"

#include <cstdint>
#include <ranges>

#include "frontend/glsl/context.h"
#include "frontend/glsl/leniency.h"
#include "middle/base/diagnostics.h"
#include "middle/base/scalar.h"

namespace shale::glsl {
namespace {

using ast::Precision;
using ast::TypeId;
using ast::TypeKind;

// The type whose `precision` statement governs this one, or kNone if it has no precision.
TypeId GoverningType(const ast::Types& types, TypeId id) {
  if (types[id].is_array()) id = types.WithoutArrays(id);
  const ast::Type& type = types[id];
  switch (type.kind) {
    case TypeKind::kScalar:
    case TypeKind::kVector:
    case TypeKind::kMatrix:
      if (type.scalar == ScalarKind::kFloat) return ast::kFloatType;
      return IsInteger(type.scalar) && BitsOf(type.scalar) == 32 ? ast::kIntType : TypeId::kNone;
    case TypeKind::kImage:
    case TypeKind::kSampler:
    case TypeKind::kSampledImage:
    case TypeKind::kAtomicCounter:
      return id;
    default:
      return TypeId::kNone;
  }
}

// ESSL 3.20, 4.7.4.
Precision PredeclaredPrecision(const Context& context, TypeId governing) {
  if (!context.dialect.es || governing == ast::kAtomicCounterType) return Precision::kHigh;
  const bool fragment = context.stage() == Stage::kFragment;
  if (governing == ast::kIntType) return fragment ? Precision::kMedium : Precision::kHigh;
  if (governing == ast::kFloatType) return fragment ? Precision::kNone : Precision::kHigh;
  const ast::Type& type = context.tree[governing];
  if (type.kind == TypeKind::kSampler || type.scalar != ScalarKind::kFloat) return Precision::kNone;
  const ast::ImageShape shape = type.image();
  const bool plain = !shape.storage && !shape.arrayed && !shape.depth && !shape.multisampled;
  const bool low = shape.dim == ast::ImageDim::k2D || shape.dim == ast::ImageDim::kCube ||
                   shape.dim >= ast::ImageDim::kExternal;
  return plain && low ? Precision::kLow : Precision::kNone;
}

Precision DefaultFor(const Context& context, TypeId governing) {
  for (const DefaultPrecision& entry : std::views::reverse(context.default_precisions)) {
    if (entry.type == governing) return entry.precision;
  }
  return PredeclaredPrecision(context, governing);
}

// One statement would mend every `float`, so only the first is reported.
Precision ReportMissingDefault(Context& context, SourceLoc loc, TypeId governing) {
  constexpr Error<TypeId> kMissing{"missing-precision",
                                   "'{0}' needs a precision qualifier, or a 'precision' statement"};
  ReportUnless(context.options.relaxed_errors, context, loc, kMissing, governing);
  if (governing == ast::kFloatType)
    context.default_precisions.push_back({governing, Precision::kMedium});
  return Precision::kMedium;
}

void CheckAtomicCounter(Context& context, SourceLoc loc, TypeId governing, Precision precision) {
  constexpr Error<> kNotHigh{"atomic-counter-precision", "an atomic counter can only be 'highp'"};
  if (governing == ast::kAtomicCounterType && precision != Precision::kHigh)
    context.Report(loc, kNotHigh);
}

}  // namespace

Precision DefaultPrecisionOf(const Context& context, TypeId type) {
  const TypeId governing = GoverningType(context.types, type);
  if (governing == TypeId::kNone || !context.rules.has_precision) return Precision::kNone;
  return DefaultFor(context, governing);
}

Precision ResolvePrecision(Context& context, SourceLoc loc, TypeId type, Precision written) {
  constexpr Error<TypeId> kHasNone{"type-has-no-precision", "'{0}' cannot have a precision"};
  const TypeId governing = GoverningType(context.types, type);
  if (governing == TypeId::kNone) {
    if (written == Precision::kNone || type == TypeId::kNone) return Precision::kNone;
    const ast::Type& element = context.tree[context.types.WithoutArrays(type)];
    const bool is_number = element.is_numeric() && element.scalar != ScalarKind::kBool;
    const bool tolerated = is_number || element.kind == TypeKind::kCooperative;
    if (!tolerated || context.dialect.es) context.Report(loc, kHasNone, type);
    return Precision::kNone;
  }
  if (!context.rules.has_precision) return Precision::kNone;
  if (written != Precision::kNone) {
    CheckAtomicCounter(context, loc, governing, written);
    return written;
  }
  const Precision precision = DefaultFor(context, governing);
  return precision != Precision::kNone ? precision : ReportMissingDefault(context, loc, governing);
}

void SetDefaultPrecision(Context& context, SourceLoc loc, TypeId type, Precision precision) {
  constexpr Error<TypeId> kWrongType{
      "precision-statement-type",
      "a 'precision' statement takes 'float', 'int' or an opaque type, not '{0}'"};
  if (type == TypeId::kNone) return;
  if (GoverningType(context.types, type) != type) return context.Report(loc, kWrongType, type);
  CheckAtomicCounter(context, loc, type, precision);
  context.default_precisions.push_back({type, precision});
}

}  // namespace shale::glsl
