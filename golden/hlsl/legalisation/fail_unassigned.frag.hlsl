float4 main(int3 at : TEXEL) : SV_Target {
  Texture2D sky;
  return sky.Load(at);
}
