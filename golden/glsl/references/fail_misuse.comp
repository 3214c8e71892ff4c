#version 450
#extension GL_EXT_buffer_reference : require

layout(buffer_reference, buffer_reference_align = 2) buffer Wide { float value; };
layout(push_constant) uniform Arguments { Wide first, second; };

void main() {
  bool same = first == second;
  Wide next = first + 1;
  Wide made = Wide(uvec2(0));
}
