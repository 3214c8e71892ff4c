#version 450

layout(constant_id = 0) const int kCount = 2;
layout(constant_id = 0) const int kAgain = 3;
layout(constant_id = 1) const vec2 kVector = vec2(0);
layout(constant_id = 2) const int kDerived = kCount + 1;

void main() {
  float a[kCount], b[kCount];
  a = b;
}
