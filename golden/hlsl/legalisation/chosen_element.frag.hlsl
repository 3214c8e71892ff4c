// flags: dxc -spirv -T ps_6_0 -O0
Texture2D layers[4];

float4 main(int3 at : TEXEL) : SV_Target {
  Texture2D layer = layers[0];
  if (at.x > 8) layer = layers[at.z];
  return layer.Load(at);
}
