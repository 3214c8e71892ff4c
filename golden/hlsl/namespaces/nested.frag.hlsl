namespace light {
static float gain = 2;
float Falloff(float distance) { return gain / distance; }

namespace spot {
float Falloff(float distance) { return light::Falloff(distance * distance); }
}
}

namespace light {
struct Ambient {
  static float Level() { return gain / 8; }
};
}

float4 main(float distance : DISTANCE) : SV_Target {
  return light::spot::Falloff(distance) + light::Ambient::Level();
}
