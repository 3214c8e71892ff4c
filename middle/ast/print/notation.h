// How the tree dump writes types, signatures and values.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "middle/ast/declarations.h"
#include "middle/ast/ids.h"
#include "middle/ast/qualifiers.h"
#include "middle/ast/tree.h"
#include "middle/base/scalar.h"

namespace shale::ast {

// Such as "(layout( location=0) smooth in highp 4-component vector of float)".
std::string DescribeType(const Tree& tree, TypeId type, const Qualifiers& qualifiers);

// Such as "shade(vf3;i1;".
std::string Signature(const Tree& tree, const Function& function);

// Such as "float16_t".
std::string_view ScalarName(const Tree& tree, ScalarKind kind);

// Such as "0.500000" or "3 (const int)".
std::string DescribeScalar(const Tree& tree, ScalarKind kind, ScalarBits bits);

}  // namespace shale::ast
