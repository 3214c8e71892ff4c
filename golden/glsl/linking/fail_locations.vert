#version 460
layout(location = 0) out mat2 frame;
layout(location = 1) out float inside_frame;
layout(location = 2) out vec2 uv;
layout(location = 2, component = 2) out int other_type;
out float unplaced;
void main() {}
