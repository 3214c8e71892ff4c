// The values of number and string tokens.
#pragma once

#include <cstdint>

#include "frontend/preprocessor/token.h"
#include "middle/base/compilation.h"
#include "middle/base/scalar.h"

namespace shale::pp {

struct Number {
  // What the suffix says. The front end checks that its version has the type.
  //
  //   GLSL  none: kInt or kFloat    u s us l ul: the integer kinds   f lf hf: the float kinds
  //   HLSL  none: kLiteralInt or kLiteralFloat    u: kUint, or kUint64 if it needs that
  //         l ll: kInt64    ul ull: kUint64    f: kFloat    h: kFloat16    l lf: kDouble
  //         'c': kInt
  ScalarKind kind = ScalarKind::kInt;
  bool has_suffix = false;
  bool is_decimal = true;
  ScalarBits integer = 0;  // Of an integer kind, so 0xffffffff as a kInt is extended to -1.
  double real = 0;  // Of a float kind: correctly rounded to a float for kFloat, else a double.
};

// Reports a malformed or oversized literal, and still gives a usable value.
Number ParseNumber(Compilation& compilation, Language language, Token token);

// The text between the quotes, with its escape sequences replaced.
Symbol ParseString(Compilation& compilation, Token token);

}  // namespace shale::pp
