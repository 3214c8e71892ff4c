#version 450
#extension GL_EXT_shader_16bit_storage : require

layout(binding = 0) buffer Data { float16_t a, b; };

void main() {
  a = float16_t(float(b) * 2);
  a = a * b;
  float16_t copy;
}
