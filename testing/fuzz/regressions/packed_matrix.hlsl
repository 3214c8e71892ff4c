float main(float2 uv : UV, nointerpolation float2x2 basis : BASIS) : SV_Target {
  return uv.x + GetAttributeAtVertex(basis, 1)._11;
}
// le@
