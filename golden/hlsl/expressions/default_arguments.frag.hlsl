// flags: dxc -spirv -T ps_6_0 -O0
// A default argument is evaluated at each call that omits it.
static float seed = 0.5;

float Next() { return seed = frac(seed * 7); }
float Jitter(float x, float by = Next(), float scale = 2) { return x + by * scale; }

float4 main(float x : X) : SV_Target { return float4(Jitter(x), Jitter(x), Jitter(x, 1), 1); }
