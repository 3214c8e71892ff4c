// flags: dxc -spirv -T ps_6_0 -O0
Texture2D source;
SamplerState nearest;

float Tap(float2 uv, int x) { return source.Sample(nearest, uv, int2(x, 0)).r; }

float main(float2 uv : TEXCOORD) : SV_Target {
  float sum = 0;
  for (int x = -1; x <= 1; x += 2) sum += Tap(uv, x);
  return sum;
}
