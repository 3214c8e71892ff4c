// Each fault is reported once, and checking goes on after it.
struct Light {
  flaot3 direction;
  float power
};

float Shade(Light light, float3 normal) {
  float facing = dot(light.direction, normal);
  if (facing > ) return ligth.power;
  return saturat(facing) * light.powr;
}

float4 main() : SV_Target {
  Light light;
  return Shade(light);
}
