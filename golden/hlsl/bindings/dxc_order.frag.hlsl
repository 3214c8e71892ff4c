// flags: dxc -spirv -T ps_6_6 -fvk-t-shift 10 0 -fvk-s-shift 20 all
// What names its place is bound first, the rest fill the gaps in order, and the heap comes last.
float exposure;                                 // 1, in $Globals
Texture2D scene : register(t2);                 // 12
SamplerState nearest : register(s0, space1);    // 20 of set 1
[[vk::binding(0)]] cbuffer Frame { uint lut; }  // 0
AppendStructuredBuffer<float> bright;           // 2, and its counter 3

float4 main(float2 uv : UV) : SV_Target {
  Texture1D grade = ResourceDescriptorHeap[lut];  // 4
  float level = scene.Sample(nearest, uv).g * exposure;
  bright.Append(level);
  return grade.Sample(nearest, level);
}
