// flags: dxc -spirv -T ps_6_0 -fspv-target-env=vulkan1.1
// SPIR-V 1.3 broadcasts only from a constant lane.
float main(float shade : SHADE, uint lane : LANE) : SV_Target {
  return QuadReadLaneAt(shade, lane) + QuadReadLaneAt(shade, 2);
}
