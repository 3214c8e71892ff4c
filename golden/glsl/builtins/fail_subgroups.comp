// flags: --target-env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require

void main() {
  subgroupClusteredAdd(1.0, 3);
  subgroupBroadcast(1.0, gl_SubgroupID);
  subgroupBroadcastFirst(int8_t(1));
  subgroupAdd(1.0);
}
