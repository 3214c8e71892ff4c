#version 450

layout(location = 0) in int material;
layout(location = 1) flat in bool lit;
layout(location = 2, component = 2) in vec3 normal;
layout(location = 0) out mat2 frame;
layout(location = 4) centroid out vec4 color;
layout(locaton = 5) out vec4 other;

void main() { material = 1; }
