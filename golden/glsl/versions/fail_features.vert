#version 330

sample out vec4 color;
layout(location = 1) out vec4 tint;
layout(location = 0) in int64_t wide_index;
dmat2 wide;
float grid[2][2];

void main() {
  int class = 1 << 2;
  vec2 pair = {1, 2};
}
