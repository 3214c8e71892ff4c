// `%` takes the dividend's sign, and a compound assignment computes in the wider type.
float4 main(nointerpolation int i : I, float f : F) : SV_Target {
  int scaled = i;
  scaled *= f;
  return float4(i % 3, f % 3, scaled, -7 % 3);
}
