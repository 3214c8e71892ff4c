#version 450

layout(location = 0) in Vertex { vec3 normal; } vertices[];
layout(points, invocations = 2) in;
layout(line_strip, max_vertices = 2) out;

layout(location = 0, xfb_buffer = 1, xfb_stride = 32, xfb_offset = 4) out Captured {
  float side;
  vec3 normal;
};

void main() {
  side = vertices.length();
  normal = vertices[0].normal;
  EmitVertex();
}
