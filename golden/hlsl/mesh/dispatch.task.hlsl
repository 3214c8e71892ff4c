// flags: dxc -spirv -T as_6_5 -fspv-target-env=vulkan1.3
// A payload that is not `groupshared` is copied to the task's memory.
struct Task {
  uint first;
};

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
  Task task = {group * 4};
  DispatchMesh(4, 1, 1, task);
}
