// flags: dxc -spirv -T lib_6_3 -fspv-target-env=vulkan1.2
struct Payload {
  float distance;
};
RaytracingAccelerationStructure world;
RWTexture2D<float> depths;

[shader("raygeneration")]
void Cast() {
  RayDesc ray = {float3(0, 0, 0), 0, float3(0, 0, 1), 100};
  Payload payload = {-1};
  TraceRay(world, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
  depths[DispatchRaysIndex().xy] = payload.distance;
}

[shader("anyhit")]
void Test(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  payload.distance = RayTCurrent();
  if (hit.barycentrics.x > 0.5) AcceptHitAndEndSearch();
}
