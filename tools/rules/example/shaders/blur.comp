#version 450
#include <weights.h>

layout(local_size_x = GROUP_SIZE) in;
layout(binding = 0) readonly buffer Source { float source[]; };
layout(binding = 1) writeonly buffer Blurred { float blurred[]; };

void main() {
  int center = int(gl_GlobalInvocationID.x);
  float sum = 0.0;
  for (int i = -RADIUS; i <= RADIUS; ++i) {
    sum += Weight(i) * source[clamp(center + i, 0, source.length() - 1)];
  }
  blurred[center] = sum / float((RADIUS + 1) * (RADIUS + 1));
}
