#version 450

layout(row_major) uniform;

layout(set = 1, binding = 2) uniform Camera {
  mat3x4 view;
  layout(column_major) mat2 skew;
  layout(offset = 112) float near;
  layout(align = 64) vec2 jitter;
} camera;

layout(binding = 0) readonly buffer Points {
  uint count;
  vec3 points[];
};

layout(push_constant) uniform Draw { layout(offset = 8) vec2 shift; } draw;

void main() {
  vec3 point = points[gl_VertexIndex % points.length()];
  gl_Position = camera.view * point + vec4(camera.skew * draw.shift + camera.jitter, camera.near, 0);
}
