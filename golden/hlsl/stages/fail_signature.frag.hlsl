// flags: dxc -spirv -T ps_6_0
struct Inputs {
  float bare;
  centroid int count : COUNT;
  float again : COUNT;
  float primitive : SV_PrimitiveID;
  [[vk::builtin("Colour")]] float colour : COLOUR;
};

void main(Inputs inputs,
          out float4 first : SV_Target,
          out float4 second : SV_Target0) {}
