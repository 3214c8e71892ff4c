#version 450

layout(location = 0) in vec2 corner[];
layout(location = 0) out vec2 control[];
layout(location = 1) patch out float bulge;
layout(vertices = 4) out;

void main() {
  control[gl_InvocationID] = corner[gl_InvocationID];
  bulge = control.length();
}
