// flags: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) buffer Data { vec2 f; int i; uint u; bool b; };

void main() {
  f = subgroupExclusiveAdd(f);
  i = subgroupClusteredMax(i, 4);
  u = subgroupBroadcast(subgroupMin(u), 1) + gl_SubgroupLtMask.x;
  b = subgroupInclusiveXor(b);
}
