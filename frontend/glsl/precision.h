// Precision qualifiers and their defaults (ESSL 3.20, 4.7).
#pragma once

#include "frontend/glsl/context.h"
#include "frontend/sema/scopes.h"

namespace shale::glsl {

// The precision that a declaration of this type gets here, if it has no qualifier.
ast::Precision DefaultPrecisionOf(const Context& context, ast::TypeId type);

// Checks the qualifier of a declaration, which may be kNone, and returns the precision it has.
ast::Precision ResolvePrecision(Context& context, SourceLoc loc, ast::TypeId type,
                                ast::Precision written);

// `precision mediump float;`
void SetDefaultPrecision(Context& context, SourceLoc loc, ast::TypeId type,
                         ast::Precision precision);

// Forgets the defaults that are set while it lives.
class PrecisionScope {
 public:
  explicit PrecisionScope(Context& context)
      : defaults_(context.default_precisions), size_(defaults_.size()) {}
  PrecisionScope(const PrecisionScope&) = delete;
  PrecisionScope& operator=(const PrecisionScope&) = delete;
  ~PrecisionScope() { defaults_.resize(size_); }

 private:
  List<DefaultPrecision>& defaults_;
  uint32_t size_;
};

// A local scope, for names and default precisions.
class Scope {
 public:
  explicit Scope(Context& context) : names_(context.scopes), precisions_(context) {}

 private:
  sema::Scopes::Nested names_;
  PrecisionScope precisions_;
};

}  // namespace shale::glsl
