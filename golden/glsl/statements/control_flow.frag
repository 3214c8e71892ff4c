#version 450
#extension GL_EXT_control_flow_attributes : require

layout(location = 0) flat in int mode;
layout(location = 0) out float level;

void main() {
  level = 0;
  [[unroll]] for (int i = 0; i < 3; ++i) level += i;
  while (bool more = level < 8) level *= 2;
  [[dont_flatten]] switch (mode) {
    case 0:
      level = -level;
    case 1:
      break;
    default:
      discard;
  }
}
