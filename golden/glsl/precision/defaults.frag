#version 310 es
precision mediump float;

layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in highp vec2 coordinate;
layout(location = 0) out vec4 color;

void main() {
  vec4 texel = texture(picture, coordinate);
  {
    precision highp float;
    float distance = coordinate.x * 100.0;
    texel.a = distance;
  }
  float gain = texel.r * 2.0;
  color = texel * gain;
}
