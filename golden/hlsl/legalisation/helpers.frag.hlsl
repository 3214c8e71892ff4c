// flags: dxc -spirv -T ps_6_0 -O0
RWTexture2D<uint> counts[2];

struct Varyings {
  float4 position : SV_Position;
  float4 uv : TEXCOORD;
};

void Count(RWTexture2D<uint> image, int2 at) { InterlockedAdd(image[at], 1); }
float2 Centered(Varyings varyings) { return EvaluateAttributeCentroid(varyings.uv.zx); }

float2 main(Varyings varyings) : SV_Target {
  RWTexture2D<uint> image = counts[1];
  Count(image, int2(varyings.position.xy));
  return Centered(varyings);
}
