#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { float total; uint flag; };

void main() {
  uint local = 0u;
  atomicAdd(local, 1u);
  atomicAdd(total, 1.0);
  atomicLoad(flag, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  atomicLoad(flag, int(flag), 0, 0);
  memoryBarrier(gl_ScopeDevice, 0, gl_SemanticsAcquire);
}
