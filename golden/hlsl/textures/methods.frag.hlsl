// flags: dxc -spirv -T ps_6_8
Texture2DArray<float2> layers;
TextureCube<float> shadows;
vk::SampledTexture2D<float4> combined;
SamplerState smooth;
SamplerComparisonState nearer;

float4 main(float3 at : AT, nointerpolation int2 step : STEP) : SV_Target {
  uint status, width, height, count, levels;
  layers.GetDimensions(1, width, height, count, levels);
  float2 sum = layers.SampleBias(smooth, at, 1, int2(1, 0), 2, status);
  sum += layers.Load(int4(at, 0), step) + layers.mips[2][uint3(at)];
  sum.x += shadows.SampleCmpLevelZero(nearer, at, 0.5) + levels;
  return CheckAccessFullyMapped(status) ? sum.xyxy : combined.GatherBlue(at.xy, step);
}
