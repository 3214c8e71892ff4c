// flags: dxc -spirv -T vs_6_0
Texture2D flat;
Texture2D<int> integers;
TextureCube cube;
SamplerState smooth;

float4 main(float2 uv : UV) : SV_Position {
  flat.Sample(smooth, uv);
  flat.SampleLevel(smooth, uv);
  flat.SampleCmpLevelZero(smooth, uv, 0);
  integers.SampleLevel(smooth, uv, 0);
  cube.Load(0);
  flat[uv] = 0;
  return flat.size;
}
