float4 main(float2 uv : UV) : SV_Target {
  int steps = 0;
  while (dot(uv, uv) < 4) {
    uv = uv * uv + 0.3;
    if (++steps == 16) break;
  }
  [unroll] while (steps < 2) steps++;
  [loop] while (int left = 20 - steps) steps += left;
  while (false)
    ;
  return steps;
}
