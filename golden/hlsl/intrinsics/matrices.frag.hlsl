// Generic functions go row by row, and `mul` has forms for which SPIR-V has no instruction.
cbuffer Data { float2x3 m; int2x2 n; };

float3 main(float2 v : V) : SV_Target {
  return mul(v, max(m, 0)) + mul(n, int2(v)).x + any(m);
}
