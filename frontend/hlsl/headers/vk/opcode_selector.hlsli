// Chooses arithmetic and conversion instructions by a scalar type, for operands that are made of it
// (hlsl-specs, proposal 0021).
#pragma once

namespace vk {
namespace util {

template <class T>
struct ScalarTraits {
  static const bool isFloat = T(0.5) != T(0);
  static const bool isSigned = !isFloat && T(-1) < T(0);
};

template <uint opcode, class R, class A>
[[vk::ext_instruction(opcode)]] R Instruction(A a);

template <uint opcode, class R, class A, class B>
[[vk::ext_instruction(opcode)]] R Instruction(A a, B b);

template <class BaseType>
struct ArithmeticSelector {
  using Traits = ScalarTraits<BaseType>;
  static const uint negate = Traits::isFloat ? /* OpFNegate */ 127 : /* OpSNegate */ 126;
  static const uint add = Traits::isFloat ? /* OpFAdd */ 129 : /* OpIAdd */ 128;
  static const uint subtract = Traits::isFloat ? /* OpFSub */ 131 : /* OpISub */ 130;
  static const uint multiply = Traits::isFloat ? /* OpFMul */ 133 : /* OpIMul */ 132;
  static const uint divide = Traits::isFloat    ? /* OpFDiv */ 136
                             : Traits::isSigned ? /* OpSDiv */ 135
                                                : /* OpUDiv */ 134;

  template <class T> static T Negate(T a) { return Instruction<negate, T>(a); }
  template <class T> static T Add(T a, T b) { return Instruction<add, T>(a, b); }
  template <class T> static T Sub(T a, T b) { return Instruction<subtract, T>(a, b); }
  template <class T> static T Mul(T a, T b) { return Instruction<multiply, T>(a, b); }
  template <class T> static T Div(T a, T b) { return Instruction<divide, T>(a, b); }
};

template <class SourceType, class TargetType>
struct ConversionSelector {
  using From = ScalarTraits<SourceType>;
  using To = ScalarTraits<TargetType>;
  static const bool sameSize = sizeof(SourceType) == sizeof(TargetType);
  static const uint fromFloat = To::isFloat    ? (sameSize ? /* OpCopyObject */ 83 : /* OpFConvert */ 115)
                                : To::isSigned ? /* OpConvertFToS */ 110
                                               : /* OpConvertFToU */ 109;
  static const uint toFloat = From::isSigned ? /* OpConvertSToF */ 111 : /* OpConvertUToF */ 112;
  // OpUConvert cannot give a signed type, so an unsigned value that becomes one is sign-extended.
  static const uint betweenIntegers =
      sameSize ? (From::isSigned == To::isSigned ? /* OpCopyObject */ 83 : /* OpBitcast */ 124)
               : (From::isSigned || To::isSigned ? /* OpSConvert */ 114 : /* OpUConvert */ 113);
  static const uint convert = From::isFloat ? fromFloat : To::isFloat ? toFloat : betweenIntegers;

  template <class T, class S> static T Convert(S a) { return Instruction<convert, T>(a); }
};

}  // namespace util
}  // namespace vk
