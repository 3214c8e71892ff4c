// `fmod` takes the dividend's sign, `sign` gives an int, and `ldexp` and `modf` take floats.
float4 main(float2 v : V, nointerpolation int i : I) : SV_Target {
  float2 whole;
  float2 part = modf(v, whole);
  return float4(fmod(v.x, -2), sign(v.y) + sign(i), ldexp(part.x, whole.y), saturate(i));
}
