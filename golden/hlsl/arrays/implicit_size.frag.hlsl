// An array without a size takes it from the scalars of its initialiser.
struct Stop {
  float position;
  float3 color;
};

static float weights[] = {0.25, 0.5, 0.25};
static const Stop ramp[] = {{0, 1, 0, 0}, 1, float3(0, 0, 1)};

float4 main(nointerpolation int tap : TAP) : SV_Target {
  float2 corners[] = {0, 0, 1, 0, 1, 1};
  return float4(ramp[tap].color * weights[tap], corners[tap].x);
}
