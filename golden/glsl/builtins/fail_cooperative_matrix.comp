// flags: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require

void main() {
  coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
  coopmat<bool, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> bools;
  coopmat<float, gl_ScopeSubgroup, 16> incomplete;
  float local[128];
  coopMatLoad(a, local, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
  coopMatMulAdd(a, a, a);
  coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA>(a);
}
