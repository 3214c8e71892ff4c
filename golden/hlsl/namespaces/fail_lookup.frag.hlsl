namespace color {
static const float3 kWhite = 1;
}

float4 main() : SV_Target {
  float3 a = kWhite;
  float3 b = color::kWhit;
  float3 c = colour::kWhite;
  return float4(a + b + c, 1);
}
