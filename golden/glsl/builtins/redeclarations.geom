#version 450
layout(triangles) in;
layout(points, max_vertices = 1) out;
in gl_PerVertex { vec4 gl_Position; } gl_in[];
out gl_PerVertex { invariant vec4 gl_Position; float gl_ClipDistance[2]; };

void main() {
  gl_Position = gl_in[gl_in.length() - 1].gl_Position;
  gl_ClipDistance[1] = gl_MaxClipDistances;
  EmitVertex();
}
