// flags: -O --dump-ir
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) in vec3 position;
layout(location = 1) in int corner;

struct Sample {
  vec3 at;
  float weights[3];
};
const float kSigns[2] = float[](-1.0, 1.0);
float total = 0.0;

void main() {
  Sample s;
  s.at = position.zyx;
  [[unroll]] for (int i = 0; i < 3; ++i) s.weights[i] = s.at[i] * kSigns[i % 2];
  [[unroll]] for (int i = 0; i < 3; ++i) total += s.weights[i];
  vec4 p;
  p.xy = s.at.zy;
  p.z = position.z;
  p.w = 1.0;
  gl_Position = p * (total + kSigns[corner]);
}
