// Expressions. Every conversion is a node, and operands are evaluated once, from left to right.
//
// An expression that names memory is a "place". Reading one is implicit. The type of an implicitly
// sized array may be completed after it is used, so the type of a place is what its variable and
// members say, not what `Expr::type` said at the time.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "middle/ast/ids.h"
#include "middle/ast/operator.h"
#include "middle/ast/qualifiers.h"
#include "middle/base/flags.h"
#include "middle/base/names.h"
#include "middle/base/source_loc.h"
#include "spirv/unified1/spirv.hpp11"

namespace shale::ast {

enum class ExprKind : uint8_t {
  kError,
  kConstant,  // constant()
  kString,    // string()

  // Places, or parts of values.
  kVariable,     // variable()
  kMember,       // [struct], member()
  kIndex,        // [array, vector, matrix or cooperative value; integer]
  kSwizzle,      // [numeric], swizzle()
  kBitField,     // [integer], bit_field()
  kDereference,  // [pointer]
  kTexel,        // [image, coordinate, sample?]: read, written, or under kAddress used for atomics.
  kRetype,       // [x]: x as a wrapper of its type, or as what its type wraps.

  kUnary,   // [x], op
  kBinary,  // [left, right], op
  // [place, value], and gives what it stores. With an `op`, the place is read, converted to
  // computed_in(), combined with the value and converted back.
  kAssign,
  kSelect,  // [scalar bool, if true, if false]: evaluates only the one that it gives.
  kComma,   // [effect..., value]
  // [x]: to another scalar kind, in the same shape; between shapes that lower alike, such as a
  // scalar and a vector of one; between a buffer reference and another, a uint64 or a uvec2; or
  // between opaque types that differ only in what SPIR-V ignores.
  kConvert,
  kSplat,  // [scalar of the result's kind]: in every component.
  // [part...]. An array or struct has one for each element. Numbers are filled from the scalars of
  // parts of the same kind, in order, and any left over are dropped; but a matrix made from one
  // scalar is diagonal, and one made from one matrix is its corner, extended as the identity.
  kConstruct,
  // [argument...], function(). The argument of an `out` or `inout` parameter is a place, and may
  // differ from it as far as kConvert can bridge.
  kCall,

  // [operand...], instruction(): any SPIR-V instruction. It has no result if its type is void.
  kInstruction,
  // [place]: its pointer. The type is void as an instruction's operand, and a pointer as a value.
  kAddress,
  kLiteral,       // word(): an operand that is not an id.
  kTypeName,      // An operand that is the id of `type`.
  kFunctionName,  // function(): an operand that is a function's id.

  // [bound..., body]: evaluates each in turn and gives the last. It lets a front end expand an
  // operation into others that use an operand more than once.
  kLet,
  // bound(): the value that an enclosing kLet computed for that operand. If the operand is a
  // kAddress, this is the place under it, which need not have a pointer.
  kBound,
  kStatement,  // statement(): runs it. The type is void.

  kInitializerList,  // [item...]. Its type is void, and none is left once its declaration is
                     // checked.
};

enum class ExprFlag : uint8_t {
  kSpecConstant,  // A constant expression that depends on a specialisation constant.
  kHasEffects,    // It or an operand writes memory, or calls something that may.
  kWriteOnly,     // A place that may not be read.
};

// Up to four components. Those of a matrix count column after column.
struct Swizzle {
  uint8_t size : 4 = 0;
  uint16_t lanes = 0;

  uint32_t operator[](uint32_t i) const { return (lanes >> (4 * i)) & 15u; }
  void Append(uint32_t lane) {
    lanes |= static_cast<uint16_t>(lane << (4 * size));
    ++size;
  }
  uint32_t Pack() const { return uint32_t{size} << 16 | lanes; }
};

struct BitField {
  uint32_t offset;
  uint32_t width;

  uint32_t Pack() const { return width << 16 | offset; }
};

enum class InstructionSet : uint8_t { kCore, kGlslStd450, kNamed };

struct Instruction {
  uint32_t opcode = 0;  // A spv::Op, or the number in an extended set.
  InstructionSet set = InstructionSet::kCore;
  bool user_written = false;        // Inline SPIR-V, of which nothing is known or promised.
  Symbol set_name = Symbol::kNone;  // For kNamed.
  std::string_view name;            // What the source called it, for the tree dump.
  spv::Decoration decoration = spv::Decoration::Max;  // For its result.
};

// Chains of kBinary, kComma, kMember and the like may be very long on their first operand, so walk
// that side by a loop. All other nesting is bounded by Limits::nesting.
struct Expr {
  ExprKind kind = ExprKind::kError;
  Operator op = Operator::kNone;
  Precision precision = Precision::kNone;  // At which it is computed.
  Flags<ExprFlag, uint8_t> flags;
  TypeId type = TypeId::kNone;
  SourceLoc loc = SourceLoc::kNone;
  uint32_t payload = 0;
  std::span<ExprId> operands;

  bool is_constant() const { return kind == ExprKind::kConstant; }
  bool is_spec_constant() const { return flags.Has(ExprFlag::kSpecConstant); }
  bool has_effects() const { return flags.Has(ExprFlag::kHasEffects); }

  ConstantId constant() const { return ConstantId{payload}; }
  Symbol string() const { return Symbol{payload}; }
  VariableId variable() const { return VariableId{payload}; }
  uint32_t member() const { return payload; }
  Swizzle swizzle() const {
    return {static_cast<uint8_t>(payload >> 16), static_cast<uint16_t>(payload)};
  }
  BitField bit_field() const { return {payload & 0xffff, payload >> 16}; }
  TypeId computed_in() const { return TypeId{payload}; }
  FunctionId function() const { return FunctionId{payload}; }
  InstructionId instruction() const { return InstructionId{payload}; }
  uint32_t word() const { return payload; }
  ExprId bound() const { return ExprId{payload}; }
  StmtId statement() const { return StmtId{payload}; }
};

}  // namespace shale::ast
