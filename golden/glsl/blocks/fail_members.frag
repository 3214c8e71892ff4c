#version 450

layout(binding = 0) uniform Material {
  sampler2D albedo;
  flat vec4 tint;
  out vec4 glow;
  layout(offset = 50) vec2 scale;
  float tint;
};

layout(push_constant, binding = 1) uniform Draw { int id; };
layout(binding = 2, std430) uniform Packed { float weights[4]; };
buffer float loose;

void main() {}
