// flags: dxc -spirv -T vs_6_0 -fvk-invert-y
// Distances share one array, in the order of their semantics' indices.
struct Varyings {
  float4 position : SV_Position;
  float far : SV_ClipDistance1;
  float2 sides : SV_ClipDistance0;
  noperspective float2 uv : TEXCOORD;
};

Varyings main(float4 position : POSITION) {
  Varyings result = {position, position.z, position.xy, position.zw};
  return result;
}
