RaytracingAccelerationStructure scene;
void main(RayDesc ray : RAY) {
  RayQuery<RAY_FLAG_NONE> query;
  query.TraceRayInline(scene, 0x400, 1, ray);
}
// a@
