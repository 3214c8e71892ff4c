// flags: dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.1
RWStructuredBuffer<uint> data;

[numthreads(32, 1, 1)]
void main() {
  uint lane = WaveGetLaneIndex();
  data[lane] = WavePrefixSum(data[lane]) + WaveActiveCountBits(lane > 3) + firstbithigh(uint64_t(lane) << 40);
  GroupMemoryBarrierWithGroupSync();
}
