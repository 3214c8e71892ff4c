// flags: dxc -spirv -T ps_6_0
cbuffer Overlapping {
  float4 first : packoffset(c0);
  float second : packoffset(c0.w);
}
[[vk::binding(3)]] float loose;
[[vk::counter_binding(1)]] Texture2D uncounted;
[[vk::location(0)]] SamplerState placed;
[[vk::push_constant]] float4 not_a_struct;
[[vk::constant_id(0)]] const float2 not_a_scalar = 0;
[[vk::image_format("r32ui")]] RWTexture2D<float> mismatched;
[[vk::image_format("rgb9")]] RWTexture2D<float> unknown;
Texture2D<float4x4> matrices;

void main() {}
