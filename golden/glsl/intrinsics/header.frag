#version 450
#extension GL_EXT_spirv_intrinsics : require

spirv_execution_mode(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 5027);
spirv_decorate(11, 5014) out int gl_StencilOut;

spirv_instruction(set = "GLSL.std.450", id = 35) float Split(float value, spirv_by_reference float whole);
spirv_instruction(id = 81) float Extract(vec2 value, spirv_literal int index);

layout(location = 0) in vec2 coordinate;

void main() {
  float whole;
  Split(Extract(coordinate, 1), whole);
  gl_StencilOut = int(whole);
}
