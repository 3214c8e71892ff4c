float4 main(float3x2 m : M) : SV_Position {
  m._m00_m21 = m._12_31;
  m._22 += 1;
  return float4(m[1], (float2)m._m20_m00);
}
