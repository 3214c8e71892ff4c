// flags: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadInEXT vec4 color;
layout(location = 1) rayPayloadEXT float shade;

void main() {
  traceRayEXT(scene, gl_RayFlagsOpaqueEXT, 0xff, 0, 0, 0, gl_WorldRayOriginEXT, gl_HitTEXT, vec3(1), gl_RayTmaxEXT, 1);
  rayQueryEXT query;
  rayQueryInitializeEXT(query, scene, 0, 0xff, vec3(0), 0.0, vec3(1), 9.0);
  rayQueryProceedEXT(query);
  color = gl_ObjectToWorld3x4EXT[0] * shade * rayQueryGetIntersectionTEXT(query, true);
}
