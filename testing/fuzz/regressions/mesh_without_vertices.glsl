// flags: --target-env=vulkan1.3 -O
#version 460
#extension GL_EXT_mesh_shader : require
layout(points, max_vertices = 0, max_primitives = 4) out;

void main() {
  uint vertices = 5;
  SetMeshOutputsEXT(vertices, 4);
}
// h@
