// flags: --target-env=vulkan1.3
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(constant_id = 0) const uint kRows = 16;
layout(binding = 0) buffer Data { float16_t halves[]; };

float16_t Larger(const in float16_t a, const in float16_t b) { return max(a, b); }

void main() {
  coopmat<float16_t, gl_ScopeSubgroup, kRows, 8, gl_MatrixUseA> a;
  coopmat<float16_t, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> b;
  coopMatLoad(a, halves, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
  coopMatLoadTensorNV(b, halves, 128, setTensorLayoutDimensionNV(createTensorLayoutNV(2), 8, 8));
  coopmat<float16_t, gl_ScopeSubgroup, kRows, 8, gl_MatrixUseAccumulator> sum =
      coopMatMulAdd(a, b, coopmat<float16_t, gl_ScopeSubgroup, kRows, 8, gl_MatrixUseAccumulator>(0));
  coopMatReduceNV(sum, sum, gl_CooperativeMatrixReduceRowNV, Larger);
  coopMatStore(sum, halves, sum.length(), 8, gl_CooperativeMatrixLayoutRowMajor);
}
