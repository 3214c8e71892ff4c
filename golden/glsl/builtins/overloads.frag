#version 450
// Exact matches, scalars that are spread, ranked conversions, outputs, and folding.
layout(location = 0) in vec3 v;
layout(location = 1) flat in uint u;
layout(location = 0) out vec4 color;

const float kFolded = pow(2, 3) + length(vec2(3, 4));

void main() {
  int exponent;
  uint carry;
  color.rgb = mix(clamp(v, 0, 1), mod(v, 2.0), lessThan(v, vec3(kFolded)));
  color.a = frexp(v.x, exponent) + max(exponent, u) + uaddCarry(u, 1u, carry) + dot(v.x, v.y);
}
