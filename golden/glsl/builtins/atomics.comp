#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
layout(binding = 0) buffer Data { float total; uint flag; };
layout(binding = 1, r32i) uniform iimage2D counts;
shared int least;

void main() {
  atomicMin(least, imageAtomicAdd(counts, ivec2(0), 1));
  barrier();
  atomicAdd(total, 1);
  atomicStore(flag, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}
