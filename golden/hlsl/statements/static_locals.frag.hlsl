// A static local is initialised once, when its declaration is first reached.
float Accumulate(float x) {
  static float total = x * 2;
  static int calls;
  total += x;
  return total / ++calls;
}

float4 main(float x : X) : SV_Target { return Accumulate(x) + Accumulate(1); }
