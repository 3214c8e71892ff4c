// flags: dxc -spirv -T ps_6_1
// Each call of a helper reads the input that it was given.
struct Inputs {
  nointerpolation float2 left : LEFT;
  nointerpolation float2 right : RIGHT;
  float2 uv : UV;
};

float Edge(nointerpolation float2 value) { return GetAttributeAtVertex(value.y, 2) - value.y; }

float2 main(Inputs inputs) : SV_Target {
  return float2(Edge(inputs.left), Edge(inputs.right)) + EvaluateAttributeAtSample(inputs.uv.yx, 1);
}
