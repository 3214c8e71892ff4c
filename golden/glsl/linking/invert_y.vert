// flags: -finvert-y
#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out float height;
void main() {
  gl_Position = position;
  height = gl_Position.y;
  if (height < 0.0) return;
  gl_Position.y += 1.0;
}
