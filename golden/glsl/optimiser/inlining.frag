// flags: -O --dump-ir
#version 450
layout(location = 0) in float depth;
layout(location = 1) flat in int count;
layout(location = 0) out vec2 result;

// Guards become selections.
float Band(float x) {
  if (x < 0.25) return 0.0;
  if (x > 0.75) return 1.0;
  return x;
}

// A return from a loop needs a flag.
int FirstAbove(float x) {
  for (int i = 0; i < count; ++i) {
    if (float(i) > x) return i;
  }
  return -1;
}

void main() { result = vec2(Band(depth), FirstAbove(depth)); }
