struct Pair { float a, b; };

float main(float3 v : V) : SV_Target {
  Pair pair;
  sincos(v.x, 1.0, pair.a);
  return sin(pair) + determinant(v) + lerp(v.x, v.y);
}
