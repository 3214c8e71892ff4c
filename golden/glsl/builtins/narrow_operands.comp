// flags: --target-env=vulkan1.2
#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#extension GL_EXT_bfloat16 : require
// Each of these is computed in 32 bits, or while compiling.
layout(binding = 0) buffer Data { float sum; bfloat16_t term; float16_t zero; uint16_t bits; };

void main() {
  sum += term;
  zero = float16_t(0);
  bits = uint16_t(bitCount(bits) + bitfieldExtract(bits, 3, 2));
}
