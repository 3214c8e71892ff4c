// Textures and samplers pass through structs, parameters and results, and end up as plain loads.
struct Material {
  Texture2D albedo;
  SamplerState filter;
  float4 Read(float2 uv) { return albedo.Sample(filter, uv); }
};

Texture2D bricks : register(t0);
Texture2D moss : register(t1);
SamplerState bilinear : register(s2);

Material Mossy(Material base) {
  base.albedo = moss;
  return base;
}

float4 main(float2 uv : UV) : SV_Target {
  Material wall = {bricks, bilinear};
  return wall.Read(uv) * Mossy(wall).Read(uv);
}
