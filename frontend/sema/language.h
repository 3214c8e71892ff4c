// What differs between the languages, as far as the shared checker needs to know.
#pragma once

#include <cstdint>
#include <optional>

#include "middle/ast/ids.h"
#include "middle/base/scalar.h"
#include "middle/base/source_loc.h"

namespace shale::sema {

// How bad an implicit conversion is, for choosing between overloads. 0 is none at all.
using Cost = uint32_t;
inline constexpr Cost kImpossible = ~Cost{0};
inline constexpr Cost kDearestScalarCost = 255;

struct Rules {
  // A scalar fills a vector or matrix; a larger one is cut down to a smaller; a vector and a matrix
  // with the same number of components are interchangeable.
  bool converts_shapes = false;
  // `*`, comparisons, logical operators and `?:` work component by component; any number serves as
  // a bool and a bool as an int; `%` takes floats and the dividend's sign.
  bool componentwise_operators = false;
  // `&&`, `||` and `?:` take scalar conditions, and evaluate only what they need.
  bool short_circuits = true;
  // An initialiser list is a flat row of scalars, whatever its braces say.
  bool flattens_initializers = false;
  // A constructor takes exactly as many components as its type has, or one.
  bool exact_constructors = false;
  // The overload with the least total cost wins, not only one that is best in every argument.
  bool ranks_by_total_cost = false;
  // `==` and `!=` compare arrays and structs.
  bool compares_aggregates = true;
  bool assigns_opaque_values = false;
  // `return f();` is allowed where both functions are void.
  bool returns_void_expressions = false;
  bool swizzles_with_stpq = true;
  // A shift uses only as many low bits of its count as it can need.
  bool masks_shift_counts = false;
  // Operations take their precision from their operands.
  bool has_precision = false;
  // If not, a constant index out of range gets a warning, and is clamped.
  bool rejects_index_out_of_range = true;
};

class Language {
 public:
  // Of converting between two different kinds implicitly: up to kDearestScalarCost, or kImpossible.
  virtual Cost ScalarCost(ScalarKind from, ScalarKind to) const = 0;
  // The kind in which an operator combines two different kinds.
  virtual std::optional<ScalarKind> CommonKind(ScalarKind a, ScalarKind b) const = 0;

  // Implicit conversions that involve other types than numbers, such as to a base class.
  // ConvertOther is called only where OtherCost allows it.
  virtual Cost OtherCost(ast::TypeId /*from*/, ast::TypeId /*to*/) { return kImpossible; }
  virtual ast::ExprId ConvertOther(ast::ExprId value, ast::TypeId /*to*/) { return value; }

  // Applies the language's own rules to a place that is about to be written. Reports and returns
  // false if it may not be.
  virtual bool CheckWrite(SourceLoc /*loc*/, ast::ExprId /*place*/) { return true; }

 protected:
  ~Language() = default;
};

}  // namespace shale::sema
