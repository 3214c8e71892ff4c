#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#define MATRIX(use) coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUse##use>(1)
void main() { coopMatMulAdd(MATRIX(A), MATRIX(B), MATRIX(Accumulator), 32); }
// f@
