#version 450
// A stage without derivatives samples level 0.
layout(binding = 0) uniform sampler2D heights;

void main() { gl_Position = texture(heights, vec2(gl_VertexIndex, gl_InstanceIndex)); }
