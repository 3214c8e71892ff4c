// A struct of resources becomes a variable for each, and an array of arrays becomes one array.
struct Layer {
  Texture2D color;
  SamplerState filter;
};
Layer ground : register(t4);
Texture2D tiles[2][3] : register(t8);

float4 main(float2 uv : UV, nointerpolation uint2 tile : TILE) : SV_Target {
  return ground.color.Sample(ground.filter, uv) + tiles[tile.y][tile.x].Sample(ground.filter, uv);
}
