cbuffer Camera : register(b1) {
  float4 eye : packoffset(c2);
  float zoom : packoffset(c0.z);
  row_major float2x4 lens : packoffset(c4);
}
struct Draw {
  [[vk::offset(16)]] float2 shift;
};
[[vk::push_constant]] Draw draw;
[[vk::constant_id(7)]] const float kScale = 2;

float4 main() : SV_Position { return float4(mul(lens, eye) + draw.shift, zoom, kScale); }
