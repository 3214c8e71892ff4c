#version 450

layout(location = 0) in vec3 single;
layout(location = 1) in vec3 pair[2];
layout(triangles) in;
layout(lines) in;
layout(max_vertices = 1000) out;
layout(quads) in;
layout(location = 0, points) out vec4 color;

void main() {}
