#version 450
#extension GL_AMD_gpu_shader_half_float_fetch : enable
uniform f16sampler2D sky;
void main() { textureQueryLevels(sky); }
// e@
