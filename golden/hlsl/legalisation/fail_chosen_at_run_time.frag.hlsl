Texture2D day;
Texture2D night;

float4 main(int3 at : TEXEL) : SV_Target {
  Texture2D sky = day;
  if (at.x > 8) sky = night;
  return sky.Load(at);
}
