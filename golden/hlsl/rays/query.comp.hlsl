// flags: dxc -spirv -T cs_6_5 -fspv-target-env=vulkan1.2
RaytracingAccelerationStructure world;
RWStructuredBuffer<float> distances;

void Finish(RayQuery<RAY_FLAG_CULL_OPAQUE> query) {
  while (query.Proceed()) query.CommitNonOpaqueTriangleHit();
}

[numthreads(1, 1, 1)]
void main() {
  RayDesc ray = {float3(0, 0, 0), 0, float3(0, 0, 1), 100};
  RayQuery<RAY_FLAG_CULL_OPAQUE> query;
  query.TraceRayInline(world, RAY_FLAG_NONE, 0xff, ray);
  Finish(query);
  if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT) distances[0] = query.CommittedRayT();
}
