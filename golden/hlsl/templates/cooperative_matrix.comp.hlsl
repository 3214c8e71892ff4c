// flags: dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.3
#include <vk/khr/cooperative_matrix.h>

using A = vk::khr::CooperativeMatrixA<int, vk::ScopeSubgroup, 16, 8>;
using B = vk::khr::CooperativeMatrixB<int, vk::ScopeSubgroup, 8, 16>;
using C = vk::khr::CooperativeMatrixAccumulator<int, vk::ScopeSubgroup, 16, 16>;

StructuredBuffer<int> factors;
RWStructuredBuffer<float> product;

[numthreads(32, 1, 1)] void main() {
  const vk::CooperativeMatrixLayout kRows = vk::CooperativeMatrixLayoutRowMajorKHR;
  A a = A::Load<kRows>(factors, 0, 8);
  C c = vk::khr::cooperativeMatrixMultiplyAdd(a * 2 - a, B::Splat(3).negate(), C::Splat(0));
  for (uint i = 0; i < C::GetLength(); ++i) c.Set(max(c.Get(i), 0), i);
  c.cast<float>().Store<kRows>(product, 0, 16);
}
