// flags: --target-env=vulkan1.3
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_vector : require
#extension GL_QCOM_cooperative_matrix_conversion : require
layout(binding = 0) buffer Data { uint64_t offset; mat2 matrices[2]; float values[]; };
coopmat<float, gl_ScopeDevice, 8, 8, gl_MatrixUseA> too_wide;
coopmat<float, gl_ScopeSubgroup, 0, 8, gl_MatrixUseA> empty;

void main() {
  coopmat<int8_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> bytes;
  bytes = bytes & bytes;
  coopMatLoad(bytes, matrices, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  coopMatLoad(bytes, values, offset, 16, gl_CooperativeMatrixLayoutRowMajor);
  coopMatLoad(bytes, values, 0, 16, 7);
  uint line[8];
  vectorToCoopmatQCOM(line, bytes);
  coopvecNV<float, 4> four;
  coopVecMatMulNV(four, four, gl_ComponentTypeFloat16NV, values, 0, gl_ComponentTypeFloat16NV, 8, 4, 0, false, 16);
  four = sin(four);
  coopVecLoadNV(four, matrices, 0);
  coopMatLoad(bytes, values, 0, 2, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM);
  coopvecNV<double, 4> wide;
  coopVecMatMulNV(wide, four, gl_ComponentTypeFloat16NV, values, 0, gl_ComponentTypeFloat16NV, 4, 4, 0, false, 16);
}
