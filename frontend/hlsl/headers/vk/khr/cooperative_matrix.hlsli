// SPV_KHR_cooperative_matrix, with the interface of hlsl-specs' proposal 0021.
#pragma once

#if __SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ < 3
#error "cooperative matrices need Vulkan 1.1 or later"
#endif

#include <vk/opcode_selector.h>
#include <vk/spirv.h>

namespace vk {
namespace khr {
namespace detail {

template <class M, class T>
[[vk::ext_instruction(/* OpCooperativeMatrixLoadKHR */ 4457)]]
M Load([[vk::ext_reference]] T first, uint layout, uint stride, [[vk::ext_literal]] uint access);

template <class M, class T>
[[vk::ext_instruction(/* OpCooperativeMatrixLoadKHR */ 4457)]]
M Load([[vk::ext_reference]] T first, uint layout, uint stride, [[vk::ext_literal]] uint access,
       uint scope);

template <class M, class P>
[[vk::ext_instruction(/* OpCooperativeMatrixLoadKHR */ 4457)]]
M LoadThrough(P pointer, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);

template <class M, class T>
[[vk::ext_instruction(/* OpCooperativeMatrixStoreKHR */ 4458)]]
void Store([[vk::ext_reference]] T first, M value, uint layout, uint stride,
           [[vk::ext_literal]] uint access);

template <class M, class T>
[[vk::ext_instruction(/* OpCooperativeMatrixStoreKHR */ 4458)]]
void Store([[vk::ext_reference]] T first, M value, uint layout, uint stride,
           [[vk::ext_literal]] uint access, uint scope);

template <class M, class P>
[[vk::ext_instruction(/* OpCooperativeMatrixStoreKHR */ 4458)]]
void StoreThrough(P pointer, M value, uint layout, uint stride, [[vk::ext_literal]] uint access,
                  uint scope);

template <class A, class B, class C>
[[vk::ext_instruction(/* OpCooperativeMatrixMulAddKHR */ 4459)]]
C MultiplyAdd(A a, B b, C c, [[vk::ext_literal]] uint operands);

// As a literal operand, a value of a SPIR-V type stands for that type.
template <class M>
[[vk::ext_instruction(/* OpCooperativeMatrixLengthKHR */ 4460)]]
uint Length([[vk::ext_literal]] M type);

template <class T>
using LocalPointer = SpirvOpaqueType</* OpTypePointer */ 32,
                                     Literal<integral_constant<uint, StorageClassFunction> >, T>;

template <class T, class M>
[[vk::ext_instruction(/* OpAccessChain */ 65)]]
LocalPointer<T> Element([[vk::ext_reference]] M whole, uint index);

static const uint kVisible = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
static const uint kAvailable =
    MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;

}  // namespace detail

template <typename ComponentType, Scope scope, uint rows, uint columns, CooperativeMatrixUse use>
class CooperativeMatrix {
  using SpirvMatrixType =
      SpirvOpaqueType</* OpTypeCooperativeMatrixKHR */ 4456, ComponentType,
                      integral_constant<uint, scope>, integral_constant<uint, rows>,
                      integral_constant<uint, columns>, integral_constant<uint, use> >;
  using Arithmetic = util::ArithmeticSelector<ComponentType>;

  static const bool hasSignedIntegerComponentType = util::ScalarTraits<ComponentType>::isSigned;

  [[vk::ext_extension("SPV_KHR_cooperative_matrix")]]
  [[vk::ext_capability(/* CooperativeMatrixKHR */ 6022)]]
  [[vk::ext_capability(/* VulkanMemoryModel */ 5345)]]
  SpirvMatrixType _matrix;

  static CooperativeMatrix Wrap(SpirvMatrixType value) {
    CooperativeMatrix wrapped = {value};
    return wrapped;
  }

  // Every invocation in the scope must give the same value.
  static CooperativeMatrix Splat(ComponentType value) {
    return Wrap(util::Instruction</* OpCompositeConstruct */ 80, SpirvMatrixType>(value));
  }

  template <class NewComponentType>
  CooperativeMatrix<NewComponentType, scope, rows, columns, use> cast() {
    using Result = CooperativeMatrix<NewComponentType, scope, rows, columns, use>;
    using Selector = util::ConversionSelector<ComponentType, NewComponentType>;
    return Result::Wrap(Selector::template Convert<typename Result::SpirvMatrixType>(_matrix));
  }

  // These work element by element.
  CooperativeMatrix negate() { return Wrap(Arithmetic::Negate(_matrix)); }
  CooperativeMatrix operator+(CooperativeMatrix m) { return Wrap(Arithmetic::Add(_matrix, m._matrix)); }
  CooperativeMatrix operator-(CooperativeMatrix m) { return Wrap(Arithmetic::Sub(_matrix, m._matrix)); }
  CooperativeMatrix operator*(CooperativeMatrix m) { return Wrap(Arithmetic::Mul(_matrix, m._matrix)); }
  CooperativeMatrix operator/(CooperativeMatrix m) { return Wrap(Arithmetic::Div(_matrix, m._matrix)); }
  CooperativeMatrix operator*(ComponentType scalar) {
    return Wrap(util::Instruction</* OpMatrixTimesScalar */ 143, SpirvMatrixType>(_matrix, scalar));
  }

  // The elements that this invocation holds.
  static uint GetLength() {
    SpirvMatrixType any;
    return detail::Length(any);
  }
  ComponentType Get(uint index) {
    SpirvMatrixType copy = _matrix;
    return util::Instruction</* OpLoad */ 61, ComponentType>(
        detail::Element<ComponentType>(copy, index));
  }
  void Set(ComponentType value, uint index) {
    SpirvMatrixType copy = _matrix;
    util::Instruction</* OpStore */ 62, void>(detail::Element<ComponentType>(copy, index), value);
    _matrix = copy;
  }

  template <uint access, CooperativeMatrixLayout layout, class T>
  static CooperativeMatrix Load(StructuredBuffer<T> data, uint index, uint stride) {
    return Wrap(detail::Load<SpirvMatrixType>(data[index], layout, stride, access));
  }
  template <uint access, CooperativeMatrixLayout layout, class T>
  static CooperativeMatrix Load(RWStructuredBuffer<T> data, uint index, uint stride) {
    return Wrap(detail::Load<SpirvMatrixType>(data[index], layout, stride, access));
  }
  template <uint access, CooperativeMatrixLayout layout, class T>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<T> data, uint stride) {
    return Wrap(detail::LoadThrough<SpirvMatrixType>(data, layout, stride,
                                                     access | detail::kVisible, ScopeWorkgroup));
  }
  template <uint access, CooperativeMatrixLayout layout, class T>
  static CooperativeMatrix CoherentLoad(RWStructuredBuffer<T> data, uint index, uint stride) {
    return Wrap(detail::Load<SpirvMatrixType>(data[index], layout, stride,
                                              access | detail::kVisible, ScopeQueueFamily));
  }

  template <uint access, CooperativeMatrixLayout layout, class T>
  void Store(RWStructuredBuffer<T> data, uint index, uint stride) {
    detail::Store(data[index], _matrix, layout, stride, access);
  }
  template <uint access, CooperativeMatrixLayout layout, class T>
  void Store(WorkgroupSpirvPointer<T> data, uint stride) {
    detail::StoreThrough(data, _matrix, layout, stride, access | detail::kAvailable, ScopeWorkgroup);
  }
  template <uint access, CooperativeMatrixLayout layout, class T>
  void CoherentStore(RWStructuredBuffer<T> data, uint index, uint stride) {
    detail::Store(data[index], _matrix, layout, stride, access | detail::kAvailable,
                  ScopeQueueFamily);
  }

  // The same, without memory operands.
  template <CooperativeMatrixLayout layout, class Buffer>
  static CooperativeMatrix Load(Buffer data, uint index, uint stride) {
    return Load<MemoryAccessMaskNone, layout>(data, index, stride);
  }
  template <CooperativeMatrixLayout layout, class T>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<T> data, uint stride) {
    return Load<MemoryAccessMaskNone, layout>(data, stride);
  }
  template <CooperativeMatrixLayout layout, class T>
  static CooperativeMatrix CoherentLoad(RWStructuredBuffer<T> data, uint index, uint stride) {
    return CoherentLoad<MemoryAccessMaskNone, layout>(data, index, stride);
  }
  template <CooperativeMatrixLayout layout, class T>
  void Store(RWStructuredBuffer<T> data, uint index, uint stride) {
    Store<MemoryAccessMaskNone, layout>(data, index, stride);
  }
  template <CooperativeMatrixLayout layout, class T>
  void Store(WorkgroupSpirvPointer<T> data, uint stride) {
    Store<MemoryAccessMaskNone, layout>(data, stride);
  }
  template <CooperativeMatrixLayout layout, class T>
  void CoherentStore(RWStructuredBuffer<T> data, uint index, uint stride) {
    CoherentStore<MemoryAccessMaskNone, layout>(data, index, stride);
  }
};

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixA = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAKHR>;

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixB = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixBKHR>;

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixAccumulator =
    CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

namespace detail {

template <uint extraOperands, class A, class B, class C>
C MultiplyAddWith(A a, B b, C c) {
  const uint allSigned = CooperativeMatrixOperandsMatrixASignedComponentsKHRMask |
                         CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask |
                         CooperativeMatrixOperandsMatrixCSignedComponentsKHRMask |
                         CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask;
  const uint operands = (C::hasSignedIntegerComponentType ? allSigned : 0) | extraOperands;
  return C::Wrap(MultiplyAdd(a._matrix, b._matrix, c._matrix, operands));
}

}  // namespace detail

// a * b + c
template <typename T, Scope scope, uint rows, uint columns, uint K>
CooperativeMatrixAccumulator<T, scope, rows, columns> cooperativeMatrixMultiplyAdd(
    CooperativeMatrixA<T, scope, rows, K> a, CooperativeMatrixB<T, scope, K, columns> b,
    CooperativeMatrixAccumulator<T, scope, rows, columns> c) {
  return detail::MultiplyAddWith<CooperativeMatrixOperandsMaskNone>(a, b, c);
}

template <typename T, Scope scope, uint rows, uint columns, uint K>
CooperativeMatrixAccumulator<T, scope, rows, columns> cooperativeMatrixSaturatingMultiplyAdd(
    CooperativeMatrixA<T, scope, rows, K> a, CooperativeMatrixB<T, scope, K, columns> b,
    CooperativeMatrixAccumulator<T, scope, rows, columns> c) {
  return detail::MultiplyAddWith<CooperativeMatrixOperandsSaturatingAccumulationKHRMask>(a, b, c);
}

}  // namespace khr
}  // namespace vk
