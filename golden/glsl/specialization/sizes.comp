#version 450

layout(local_size_x = 8, local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 1) const int kRadius = 3;
const int kTaps = 2 * kRadius + 1;

shared float window[kTaps];
layout(binding = 0) buffer Output { uint result; };

void main() {
  window[kRadius] = 1;
  result = gl_WorkGroupSize.x * window.length();
}
