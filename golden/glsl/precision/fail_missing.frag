#version 310 es

layout(binding = 0) uniform sampler3D volume;
precision highp vec2;
mediump bool lit;

void main() { float a, b; }
